#include "batch/import/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "batch/formats/text.h"
#include "batch/import/column_profile.h"
#include "batch/import/field_reader.h"
#include "batch/import/layout.h"
#include "batch/import/row_processor.h"
#include "batch/import/spelling.h"
#include "batch/import/totals_row.h"
#include "batch/import/unpacking.h"

namespace lazaret::imports {
namespace {

// Enough to see that an id repeats, in bounded memory.
constexpr std::int64_t kMaxCellsProfiled = 2'000'000;

// Shares of the records, in percent.
constexpr int kNearlyAll = 90;
constexpr int kMost = 51;

struct Drafted {
  const ColumnProfile* profile;
  Column column;
  std::string sources;  // its lines of TOML that say where it comes from
};

// Fit for a comment, which ends at a line break.
std::string one_line(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return text;
}

std::string toml_list(const std::vector<std::string>& texts) {
  std::vector<std::string> quoted;
  std::ranges::transform(texts, std::back_inserter(quoted), toml_string);
  return fmt::format("[{}]", fmt::join(quoted, ", "));
}

bool is_balance(const ColumnProfile& profile) { return profile.is_called({"balance", "solde", "saldo"}); }

bool could_be_amount(const Drafted& field) {
  return field.column.kind == Column::kDecimal && !is_balance(*field.profile) &&
         !field.profile->is_called({"original", "rate", "limit", "unit"});
}

class Drafter {
 public:
  Drafter(formats::ByteSource& text, const v1::DraftRequest& request, const FileRules& rules,
          v1::Layout layout)
      : text_(text),
        request_(request),
        opening_layout_(std::move(layout)),
        header_(find_header(text, opening_dialect(text, rules, opening_layout_), rules, {})) {
    profile(rules);
    name_columns();
    choose_amount();
  }

  // The draft is settled against the sample as any definition would be, and then written out with what was
  // found.
  std::string write() const {
    Recipe recipe{.layout = opening_layout_};
    for (const auto& field : fields_) recipe.target.columns.push_back(field.column);
    const std::vector<std::string> settings(request_.settings().begin(), request_.settings().end());
    recipe.definition = parse_definition(render(nullptr), settings);
    settle_layout(text_, recipe);
    return render(&recipe);
  }

 private:
  void profile(const FileRules& rules) {
    const std::vector<formats::DateFormat> formats(rules.spelling.date_formats.begin(),
                                                   rules.spelling.date_formats.end());
    for (const auto& name : header_.names) profiles_.emplace_back(name, formats);
    const auto reader = formats::open_reader(text_, header_.dialect, header_.data);
    formats::Record record;
    std::int64_t undecodable = 0;
    std::int64_t first_undecodable = 0;
    for (std::int64_t cells = 0; cells < kMaxCellsProfiled && reader->next(record);
         cells += std::ssize(profiles_)) {
      if (is_blank(record) || record.flaw == formats::Flaw::kBrokenQuote) continue;
      ++records_;
      if (record.flaw == formats::Flaw::kUndecodable && undecodable++ == 0) first_undecodable = record.line;
      if (header_.line == 0 && profiles_.empty()) profiles_.resize(record.cells.size(), {"", formats});
      // A totals row or a stray note would make a full column look as if it had gaps.
      const auto filled = std::ranges::count_if(
          record.cells, [](const auto& cell) { return !formats::trim(cell.text).empty(); });
      if (filled * 2 <=
              std::ranges::count_if(header_.names, [](const auto& name) { return !name.empty(); }) &&
          filled <= 2) {
        continue;
      }
      // With a separator too many, its cells are under the wrong headers.
      if (!cell_at(record, static_cast<int>(profiles_.size()) + 1).text.empty()) continue;
      for (std::size_t index = 0; index < profiles_.size(); ++index) {
        profiles_[index].observe(cell_at(record, static_cast<int>(index) + 1));
      }
    }
    // With every £ unreadable, the amounts would be drafted as text.
    if (undecodable * 3 > records_) refuse_undecodable(first_undecodable, header_.dialect.encoding);
  }

  std::string source_of(const ColumnProfile& profile) const {
    const auto& header = profile.header();
    const bool is_distinct = !header.empty() && std::ranges::count(header_.names, header) == 1;
    return is_distinct ? toml_string(header) : std::to_string(&profile - profiles_.data() + 1);
  }

  std::string unique_name(const std::string& wish) {
    std::string name = wish;
    for (int number = 2; !names_.insert(name).second; ++number) name = fmt::format("{}_{}", wish, number);
    return name;
  }

  void name_columns() {
    for (const auto& profile : profiles_) {
      if (profile.header().empty() && profile.is_empty()) continue;
      Drafted& field = fields_.emplace_back(
          Drafted{&profile, profile.column(), fmt::format("from = {}\n", source_of(profile))});
      const auto name = to_identifier(profile.header());
      field.column.name =
          unique_name(name.empty() ? fmt::format("column_{}", &profile - profiles_.data() + 1) : name);
      if (key_.empty() && profile.could_be_key()) key_ = field.column.name;
      if (likely_key_.empty() && profile.looks_like_key()) likely_key_ = field.column.name;
      if (currency_.empty() && profile.holds_currencies() && !profile.is_called({"original"})) {
        currency_ = field.column.name;
      }
    }
  }

  const Drafted* find_decimal(std::initializer_list<std::string_view> words) const {
    const auto found = std::ranges::find_if(fields_, [&](const Drafted& field) {
      const ColumnProfile& profile = *field.profile;
      const bool is_only_tax = profile.is_called({"vat", "tax", "fee"}) &&
                               !profile.is_called({"ex", "excl", "excluding", "inc", "incl", "including",
                                                   "net", "gross", "before", "after"});
      return could_be_amount(field) && (words.size() == 0 || (profile.is_called(words) && !is_only_tax));
    });
    return found != fields_.end() ? &*found : nullptr;
  }

  void choose_amount() {
    const Drafted* debit = find_decimal({"debit", "debits", "débit", "withdrawal", "withdrawals", "out",
                                         "outflow", "spent", "soll", "belastung", "debet", "debe"});
    const Drafted* credit = find_decimal({"credit", "credits", "crédit", "deposit", "deposits", "in",
                                          "inflow", "received", "haben", "gutschrift", "haber"});
    if (debit != nullptr && credit != nullptr && debit != credit) {
      Drafted net{
          credit->profile, credit->column,
          fmt::format("credit = {}\ndebit = {}\n", source_of(*credit->profile), source_of(*debit->profile))};
      net.column.name = amount_ = unique_name("amount");
      const std::array halves = {debit->profile, credit->profile};
      std::erase_if(fields_,
                    [&](const Drafted& field) { return std::ranges::count(halves, field.profile) > 0; });
      fields_.push_back(std::move(net));
      return;
    }
    const Drafted* amount = find_decimal({"amount", "amt", "betrag", "montant", "bedrag", "importe"});
    if (amount == nullptr) amount = find_decimal({"total", "value", "gross", "net"});
    if (amount == nullptr) amount = find_decimal({});
    if (amount == nullptr) return;
    amount_ = amount->column.name;
    fields_[amount - fields_.data()].sources += sign_of(*amount->profile);
  }

  std::string sign_of(const ColumnProfile& amount) const {
    const auto marks = std::ranges::find_if(profiles_, &ColumnProfile::holds_sign_marks);
    if (marks != profiles_.end() && !amount.is_signed_like(*marks)) {
      return fmt::format(
          "# CHECK: this makes debits negative, as on a bank statement. For a ledger, swap the two lists.\n"
          "sign = {{ from = {}, negative = {}, positive = {} }}\n",
          source_of(*marks), toml_list(marks->marks_for(formats::Side::kDebit)),
          toml_list(marks->marks_for(formats::Side::kCredit)));
    }
    return amount.is_filled(kNearlyAll)
               ? ""
               : "# CHECK: it is often empty. If money in and money out have a column each, name those as\n"
                 "# `credit` and `debit`, in place of `from`.\n";
  }

  std::string render_spelling(const Drafted& field, const Recipe& recipe) const;
  std::string render_key() const;
  std::string render_amount() const;
  std::string render_balance_filter() const;
  std::string render_undated_filter() const;
  std::string render_file(const Recipe* recipe) const;
  std::string render(const Recipe* recipe) const;

  formats::ByteSource& text_;
  const v1::DraftRequest& request_;
  const v1::Layout opening_layout_;
  const Header header_;
  std::int64_t records_ = 0;
  std::vector<ColumnProfile> profiles_;
  std::vector<Drafted> fields_;
  std::set<std::string> names_ = {kManifestColumn, kLineColumn, "xmin", "xmax",
                                  "cmin",          "cmax",      "ctid", "tableoid"};
  std::string key_;
  std::string likely_key_;
  std::string amount_;
  std::string currency_;
};

std::string Drafter::render_spelling(const Drafted& field, const Recipe& recipe) const {
  const auto& placed = recipe.layout.fields(static_cast<int>(*recipe.find_field(field.column.name)));
  const Spelling stated = recipe.definition.rules_for(field.column.name).spelling;
  std::string text;
  const auto state = [&](std::string_view setting, const std::string& value) {
    if (!value.empty()) text += fmt::format("{} = {}\n", setting, toml_string(value));
  };
  if (field.column.is_number()) {
    state("decimal_mark", placed.decimal_mark());
    state("negative_mark", placed.debit_column() > 0 ? "" : placed.negative_mark());
    state("debit_sign", stated.debit_sign);  // otherwise each file shows its own
  }
  if (!field.column.is_time()) return text;
  state("time_zone", stated.time_zone);
  auto formats = stated.date_formats;
  if (formats.empty() && placed.date_order() != v1::FieldLayout::DATE_ORDER_UNSPECIFIED) {
    // A stated format is all that is read, so those that could not be mistaken for it are stated too.
    auto twin = date_pattern_for(placed.example(), placed.date_order());
    formats = {twin, "%Y-%m-%d", "%d-%b-%Y", "%d-%b-%y"};
    char& year = twin[twin.find_first_of("yY")];
    year = year == 'y' ? 'Y' : 'y';
    if (twin != formats[1]) formats.insert(formats.begin() + 1, twin);
    if (field.profile->has_day_numbers()) formats.emplace_back("excel");
  }
  return formats.empty() ? text : text + fmt::format("date_formats = {}\n", toml_list(formats));
}

std::string Drafter::render_key() const {
  if (!key_.empty()) return fmt::format("key = [{}]  # unique in the sample\n", toml_string(key_));
  if (likely_key_.empty()) {
    return "# No column looks like a unique id, so repeats are caught by comparing whole rows.\n";
  }
  return fmt::format(
      "# With no key, repeats are caught by comparing whole rows. If this names one record in all files, set "
      "it:\n"
      "# key = [{}]\n",
      toml_string(likely_key_));
}

std::string Drafter::render_amount() const {
  std::vector<std::string> others;
  for (const Drafted& field : fields_) {
    if (could_be_amount(field) && field.column.name != amount_) others.push_back(field.column.name);
  }
  return fmt::format("amount = {}  # the field that totals add up{}{}\n", toml_string(amount_),
                     others.empty() ? "" : ". CHECK: or is it ", fmt::join(others, ", or "));
}

// In a ledger an opening balance is an entry like any other. Only a running balance shows that this is a
// statement.
std::string Drafter::render_balance_filter() const {
  const auto labelled = std::ranges::find_if(profiles_, &ColumnProfile::holds_balance_labels);
  if (labelled == profiles_.end()) return "";
  return fmt::format(
      "\n# CHECK: this leaves out lines that give a balance, which on a statement are no payments.\n"
      "{0}[[filters]]\n{0}field = {1}\n{0}matches = {2}\n",
      std::ranges::any_of(profiles_, is_balance) ? "" : "# ", source_of(*labelled),
      toml_string(kBalanceLabel));
}

// One or two such lines are more likely totals, or mistakes.
std::string Drafter::render_undated_filter() const {
  const auto date =
      std::ranges::find_if(fields_, [](const Drafted& field) { return field.column.is_time(); });
  if (date == fields_.end() || records_ - date->profile->values() <= 2) return "";
  return fmt::format(
      "\n# CHECK: {} lines of the sample have no date. If they are subtotals or notes, this leaves them "
      "out:\n"
      "# [[filters]]\n# field = {}\n# empty = true\n# as = \"not_data\"\n",
      records_ - date->profile->values(), toml_string(date->column.name));
}

std::string Drafter::render_file(const Recipe* recipe) const {
  std::string text = "\n[file]\n";
  if (header_.line == 0) text += "header = false\n";
  if (recipe == nullptr) return text;
  const FileRules& rules = recipe->definition.file;
  const v1::Layout& layout = recipe->layout;
  if (rules.header_line > 0) text += fmt::format("header_line = {}\n", rules.header_line);
  if (rules.header == true) text += "header = true\n";
  if (!rules.totals_row_is_control) text += "totals_row = \"ignore\"\n";
  if (!layout.sheet().empty()) {
    return text + fmt::format("{}sheet = {}\n", rules.sheet ? "" : "# ", toml_string(layout.sheet()));
  }
  text += fmt::format("encoding = {}\n", toml_string(rules.encoding));
  if (rules.widths.empty()) return text + fmt::format("delimiter = {}\n", toml_string(layout.delimiter()));
  text += fmt::format("widths = [{}]\n", fmt::join(rules.widths, ", "));
  return rules.record_length > 0 ? text + fmt::format("record_length = {}\n", rules.record_length) : text;
}

std::string Drafter::render(const Recipe* recipe) const {
  const auto table = to_identifier(request_.name());
  std::string text = fmt::format(
      "# Drafted from a sample. Check the types and the amount before you create the table from it.\n"
      "# The table also gets {} and {}, which say where each row came from.\n"
      "name = {}\ntable = {}\n",
      kManifestColumn, kLineColumn, toml_string(request_.name()),
      toml_string(recipe != nullptr ? recipe->definition.table : "public." + table));
  text += render_key();
  text += render_amount();
  if (!currency_.empty()) text += fmt::format("currency = {}\n", toml_string(currency_));
  text += render_file(recipe);
  // A line with no date is seldom a payment, so the first date is required even where some lines lack it.
  int share_to_require_date = kMost;
  for (const Drafted& field : fields_) {
    const auto& example = field.profile->example();
    text += fmt::format("\n[fields.{}]{}\n{}type = \"{}\"\n", toml_key(field.column.name),
                        example.empty() ? "" : "  # such as " + one_line(example), field.sources,
                        field.column.type);
    if (field.column.name == amount_ || (field.column.is_time() && field.profile->is_filled(std::exchange(
                                                                       share_to_require_date, kNearlyAll)))) {
      text += "required = true\n";
    }
    if (recipe != nullptr) text += render_spelling(field, *recipe);
  }
  return text + render_balance_filter() + render_undated_filter();
}

}  // namespace

std::string draft(store::Database& database, const v1::DraftRequest& request, const Input& upload,
                  const std::string& owner) {
  if (to_identifier(request.name()).empty()) {
    throw Refusal(Refusal::kInvalidRequest, "A draft needs a name with a letter or a digit in it.");
  }
  const std::vector<std::string> settings(request.settings().begin(), request.settings().end());
  for (const auto& setting : settings) {
    if (!setting.starts_with("table=")) check_overridable(setting);
  }
  const FileRules rules = parse_definition(bare_definition("sample"), settings).file;
  const Unpacked unpacked(database, owner, upload, rules, {});
  StoredInput text(database, unpacked.text().id);
  return Drafter(text, request, rules, unpacked.layout()).write();
}

}  // namespace lazaret::imports
