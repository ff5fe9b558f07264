#include "batch/import/sample.h"

#include <fmt/format.h>

#include <algorithm>

#include "batch/formats/text.h"
#include "batch/import/field_reader.h"
#include "batch/import/layout.h"

namespace lazaret::imports {
namespace {

// Enough to see that an id repeats, in bounded memory.
constexpr std::int64_t kMaxCellsProfiled = 2'000'000;

}  // namespace

bool Sample::Field::could_be_amount() const {
  return column.kind == Column::kDecimal && !from->is_a_balance() &&
         !from->is_called({"original", "rate", "limit", "unit"});
}

Sample::Sample(formats::ByteSource& text, const FileRules& rules, const v1::Layout& opening_layout)
    : header(find_header(text, opening_dialect(text, rules, opening_layout), rules, {})) {
  profile(text, rules);
  name_fields();
  choose_amount();
}

void Sample::profile(formats::ByteSource& text, const FileRules& rules) {
  const std::vector<formats::DateFormat> formats(rules.spelling.date_formats.begin(),
                                                 rules.spelling.date_formats.end());
  for (const auto& name : header.names) columns.emplace_back(name, formats);
  const auto reader = formats::open_reader(text, header.dialect, header.data);
  formats::Record record;
  std::int64_t undecodable = 0;
  std::int64_t first_undecodable = 0;
  for (std::int64_t cells = 0; cells < kMaxCellsProfiled && reader->next(record);
       cells += std::ssize(columns)) {
    if (is_blank(record) || record.flaw == formats::Flaw::kBrokenQuote) continue;
    ++records;
    if (record.flaw == formats::Flaw::kUndecodable && undecodable++ == 0) first_undecodable = record.line;
    if (header.line == 0 && columns.empty()) columns.resize(record.cells.size(), {"", formats});
    // A totals row or a stray note would make a full column look as if it had gaps.
    const auto filled = std::ranges::count_if(
        record.cells, [](const auto& cell) { return !formats::trim(cell.text).empty(); });
    if (filled * 2 <= std::ranges::count_if(header.names, [](const auto& name) { return !name.empty(); }) &&
        filled <= 2) {
      continue;
    }
    // With a separator too many, its cells are under the wrong headers.
    if (!cell_at(record, static_cast<int>(columns.size()) + 1).text.empty()) continue;
    for (std::size_t index = 0; index < columns.size(); ++index) {
      columns[index].observe(cell_at(record, static_cast<int>(index) + 1));
    }
  }
  // With every £ unreadable, the amounts would be drafted as text.
  if (undecodable * 3 > records) refuse_undecodable(first_undecodable, header.dialect.encoding);
}

std::string Sample::take_name(const std::string& wish) {
  std::string name = wish;
  for (int number = 2; !names_.insert(name).second; ++number) name = fmt::format("{}_{}", wish, number);
  return name;
}

void Sample::name_fields() {
  for (const auto& profile : columns) {
    if (profile.header().empty() && profile.is_empty()) continue;
    const auto wish = to_identifier(profile.header());
    const auto name =
        take_name(wish.empty() ? fmt::format("column_{}", &profile - columns.data() + 1) : wish);
    fields.emplace_back(Field{profile.column(), &profile}).column.name = name;
    if (key.empty() && profile.could_be_key()) key = name;
    if (likely_key.empty() && profile.looks_like_key()) likely_key = name;
    if (currency.empty() && profile.holds_currencies() && !profile.is_called({"original"})) currency = name;
  }
}

Sample::Field* Sample::find_decimal(std::initializer_list<std::string_view> words) {
  const auto found = std::ranges::find_if(fields, [&](const Field& field) {
    const ColumnProfile& profile = *field.from;
    const bool is_only_tax = profile.is_called({"vat", "tax", "fee"}) &&
                             !profile.is_called({"ex", "excl", "excluding", "inc", "incl", "including", "net",
                                                 "gross", "before", "after"});
    return field.could_be_amount() && (words.size() == 0 || (profile.is_called(words) && !is_only_tax));
  });
  return found != fields.end() ? &*found : nullptr;
}

void Sample::choose_amount() {
  const Field* debit = find_decimal({"debit", "debits", "débit", "withdrawal", "withdrawals", "out",
                                     "outflow", "spent", "soll", "belastung", "debet", "debe"});
  const Field* credit = find_decimal({"credit", "credits", "crédit", "deposit", "deposits", "in", "inflow",
                                      "received", "haben", "gutschrift", "haber"});
  if (debit != nullptr && credit != nullptr && debit != credit) {
    Field net{credit->column, credit->from, debit->from};
    std::erase_if(fields,
                  [&](const Field& field) { return field.from == net.from || field.from == net.debit; });
    net.column.name = amount = take_name("amount");
    fields.push_back(std::move(net));
    return;
  }
  Field* single = find_decimal({"amount", "amt", "betrag", "montant", "bedrag", "importe"});
  if (single == nullptr) single = find_decimal({"total", "value", "gross", "net"});
  if (single == nullptr) single = find_decimal({});
  if (single == nullptr) return;
  amount = single->column.name;
  const auto marks = std::ranges::find_if(columns, &ColumnProfile::holds_sign_marks);
  if (marks != columns.end() && !single->from->is_signed_like(*marks)) single->sign = &*marks;
}

}  // namespace lazaret::imports
