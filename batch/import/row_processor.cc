#include "batch/import/row_processor.h"

#include <fmt/format.h>

#include <algorithm>

#include "batch/formats/text.h"
#include "batch/import/header.h"

namespace lazaret::imports {
namespace {

using batch::Fate;
using formats::Flaw;
using formats::Record;
using ledger::Mark;

constexpr std::string_view kReplacementCharacter = "\uFFFD";
constexpr std::string_view kByteOrderMark = "\uFEFF";

// One long record must not leave its buffers behind in every slot of a chunk in turn.
constexpr std::size_t kMaxKeptCapacity = 4096;

void start(const Record& record, Item& item) {
  if (item.value.copy.capacity() + item.value.raw.capacity() > kMaxKeptCapacity) {
    std::exchange(item.value, {});
  }
  Row& row = item.value;
  clear_problems(item);
  row.line = record.line;
  row.raw.clear();
  row.raw += record.raw;
  row.copy.clear();
  row.ends.clear();
  row.key.clear();
  row.amount.reset();
  row.currency.clear();
  row.currency_is_readable = true;
  row.mark = Mark::kAccepted;
  row.journal = 0;
  row.written_ahead = false;
}

bool is_undecoded(const Record& record) {
  return record.flaw == Flaw::kUndecodable || record.flaw == Flaw::kNul;
}

std::optional<formats::Decimal> read_without_sign(const Recipe& recipe, std::size_t field,
                                                  const Record& record) {
  v1::FieldLayout placed = recipe.layout.fields(static_cast<int>(field));
  placed.clear_sign_column();
  FieldReader reader(recipe.column_of(field), recipe.definition.rules_for(placed.name()), placed, false);
  const auto& number = reader.read(record).number;
  return number ? std::optional(number->value) : std::nullopt;
}

std::string encoding_advice(const Record& record, const v1::Layout& layout) {
  if (record.flaw == Flaw::kNul) {
    return "holds a NUL byte, which is not text. If the whole file does, set `encoding`.";
  }
  return fmt::format(
      "holds bytes that are not {} text. If the file is in another encoding, such as windows-1252, set "
      "`encoding`.",
      layout.encoding());
}

}  // namespace

std::vector<std::string> copy_columns(const Recipe& recipe) {
  std::vector<std::string> columns;
  for (const auto& field : recipe.layout.fields()) columns.push_back(store::quote_name(field.name()));
  for (const char* origin : {kManifestColumn, kLineColumn}) {
    if (recipe.target.find(origin) != nullptr) columns.emplace_back(origin);
  }
  return columns;
}

RowProcessor::RowProcessor(const Recipe& recipe, std::int64_t manifest_id)
    : recipe_(recipe),
      totals_(recipe),
      amount_(recipe.find_field(recipe.layout.amount())),
      currency_(recipe.find_field(recipe.layout.currency())),
      group_(recipe.find_field(recipe.definition.group_by)),
      manifest_value_(recipe.target.find(kManifestColumn) != nullptr ? fmt::format("{}\t", manifest_id) : ""),
      writes_line_(recipe.target.find(kLineColumn) != nullptr) {
  const auto& layout = recipe.layout;
  for (const auto& placed : layout.fields()) {
    FieldRules rules = recipe.definition.rules_for(placed.name());
    rules.required |= std::ranges::count(layout.key(), placed.name()) > 0;
    fields_.emplace_back(recipe.column_of(fields_.size()), std::move(rules), placed, layout.days_from_1904());
  }
  for (const auto& name : layout.key()) key_.push_back(recipe.find_field(name).value());
  for (const auto& filter : recipe.definition.filters) {
    const int column = layout.filter_columns(static_cast<int>(filters_.size()));
    const auto field = column == 0 ? recipe.find_field(filter.field.headers[0]) : std::nullopt;
    filters_.push_back(
        {&filter, field, column, filter.matches ? std::optional(Pattern(*filter.matches)) : std::nullopt});
  }
}

void RowProcessor::resume_after(std::int64_t records, const formats::Decimal& sum) {
  records_so_far_ = records;
  sum_so_far_ = sum;
}

void RowProcessor::process(const Record& record, Item& item) {
  start(record, item);
  if (is_blank(record)) return set_aside(item, Mark::kBlank);
  if (repeats_header(record)) return set_aside(item, Mark::kHeader);
  read_fields(record, nullptr, item);
  Row& row = item.value;

  if (const Filter* filter = matching_filter(record, nullptr)) {
    set_aside(item, filter->not_data ? Mark::kExcluded : Mark::kFiltered);
  } else {
    using Verdict = TotalsRowDetector::Verdict;
    Verdict verdict = totals_.judge(record, row, records_so_far_ > 1 && row.amount == sum_so_far_);
    if (verdict == Verdict::kTotals && amount_ && !row.amount && !row.is_null(*amount_) &&
        !is_misaligned(record)) {
      // A total has no mark in the sign column. One that is unreadable even so must not pass as no control at
      // all.
      row.amount = read_without_sign(recipe_, *amount_, record);
      if (!row.amount && recipe_.layout.totals_row_is_control()) verdict = Verdict::kDoubtful;
    }
    if (verdict == Verdict::kTotals || verdict == Verdict::kSubtotal) {
      if (currency_ && (row.currency.empty() || !formats::is_currency(row.currency))) {
        row.currency = TotalsRowDetector::currency_in_label(record);
      }
      if (is_misaligned(record)) row.amount.reset();
      return set_aside(item, verdict == Verdict::kTotals ? Mark::kTotals : Mark::kSubtotal);
    }
    if (verdict == Verdict::kDoubtful) {
      reject(
          item,
          {code::kPossibleTotal,
           "this may be a totals row. If it is, write it off. If it is a payment, propose it as it stands."});
    }
    check_form(record, nullptr, item);
  }
  if (item.fate == Fate::kIgnore) return;
  ++records_so_far_;
  if (row.amount) sum_so_far_ += *row.amount;
}

void RowProcessor::process_amended(const Record& record, const Amendment& amendment, Item& item) {
  start(record, item);
  // A mark that is corrected in a field of its own is the amount's sign too.
  Record remarked = record;
  for (const auto& [field, typed] : amendment.values) {
    const int column = fields_[field].layout().column();
    const auto takes_sign_from_it = [&](const FieldReader& other) {
      return other.layout().sign_column() == column;
    };
    if (column > 0 && std::cmp_less_equal(column, record.cells.size()) &&
        std::ranges::any_of(fields_, takes_sign_from_it)) {
      remarked.cells[column - 1] = {typed};
    }
  }
  read_fields(remarked, &amendment, item);
  check_form(record, &amendment, item);
  if (matching_filter(record, &amendment) != nullptr) {
    reject(item, {code::kRuleBroken,
                  "one of the definition's filters would leave this record out. Write it off instead."});
  }
}

void RowProcessor::set_aside(Item& item, Mark mark) const {
  item.value.problems.clear();
  item.value.mark = mark;
  item.fate = ledger::is_data(mark) ? Fate::kFilter : Fate::kIgnore;
  if (!ledger::is_data(mark)) item.value.key.clear();
}

bool RowProcessor::repeats_header(const Record& record) const {
  const auto& headers = recipe_.layout.headers();
  for (int column = 1; column <= headers.size(); ++column) {
    auto text = cell_at(record, column).text;
    // Files that were joined end to end each bring their mark, and it keeps a quote from opening.
    if (text.starts_with(kByteOrderMark)) {
      if (formats::fold_name(text) != formats::fold_name(headers[column - 1])) return false;
    } else if (!formats::equals_ignoring_case(text, headers[column - 1])) {
      return false;
    }
  }
  return !headers.empty();
}

const Reading& RowProcessor::read_field(const Record& record, const Amendment* amendment, std::size_t field) {
  if (amendment == nullptr) return fields_[field].read(record);
  if (const auto typed = amendment->values.find(field); typed != amendment->values.end()) {
    return fields_[field].read_typed(typed->second, record);
  }
  const auto format = amendment->formats.find(field);
  if (format == amendment->formats.end()) return fields_[field].read(record);
  if (!reformatted_.contains(*format)) {
    reformatted_.emplace(*format, fields_[field].with_format(format->second));
  }
  return reformatted_.at(*format).read(record);
}

void RowProcessor::read_fields(const Record& record, const Amendment* amendment, Item& item) {
  Row& row = item.value;
  symbols_.clear();
  findings_.clear();
  for (std::size_t field = 0; field < fields_.size(); ++field) {
    const Reading& reading = read_field(record, amendment, field);
    const bool is_garbled =
        is_undecoded(record) && reading.source.find(kReplacementCharacter) != std::string_view::npos;
    const bool is_readable = reading.is_readable && !is_garbled;
    if (reading.is_null) {
      row.copy += store::kCopyNull;
    } else {
      if (!is_readable) row.copy += Row::kUnreadable;
      store::append_copy_text(row.copy, is_readable ? reading.text : reading.source);
    }
    row.ends.push_back(static_cast<std::uint32_t>(row.copy.size()));
    row.copy += '\t';

    if (key_.size() == 1 && field == key_[0] && is_readable && !reading.is_null) row.key += reading.text;
    if (reading.number && field == amount_) row.amount = reading.number->value;
    if (reading.number && !reading.number->symbol.empty()) {
      symbols_.push_back({field, reading.number->symbol, reading.source});
    }
    if (field == currency_) {
      row.currency_is_readable = !reading.fault && !is_garbled;
      if (row.currency_is_readable && !reading.is_null) row.currency += reading.text;
    }
    if (!reading.fault && !is_garbled) continue;
    const Fault fault =
        is_garbled ? Fault{code::kInvalidEncoding, encoding_advice(record, recipe_.layout)} : reading.fault;
    const auto& name = fields_[field].column().name;
    const bool has_shape =
        !is_garbled && !reading.is_readable && fault.code != std::string_view(code::kTooLong);
    findings_.push_back({fault.code,
                         reading.is_null
                             ? "it " + fault.why
                             : fmt::format(R"("{}" {})", formats::excerpt(reading.source), fault.why),
                         name, recipe_.label(reading.column, name), std::string(reading.source),
                         has_shape ? shape_of(reading.source) : ""});
  }
  row.copy += manifest_value_;
  if (writes_line_) row.copy.append(std::to_string(row.line)) += '\t';
  row.copy.back() = '\n';

  const auto has_value = [&](std::size_t field) { return row.is_readable(field) && !row.is_null(field); };
  if (key_.size() > 1 && std::ranges::all_of(key_, has_value)) {
    for (const auto field : key_) append_key_part(row.key, row.value(field));
  }
  if (group_) {
    row.group = row.value(*group_);
    row.group_is_doubtful = !row.is_readable(*group_) || is_misaligned(record);
  }
  for (auto& finding : findings_) reject(item, std::move(finding));
  if (!symbols_.empty()) check_symbols(item);
}

void RowProcessor::check_symbols(Item& item) {
  Row& row = item.value;
  for (const auto& [field, symbol, source] : symbols_) {
    const bool follows_row = field == amount_ && formats::is_currency(row.currency);
    const auto& expected = follows_row ? row.currency : fields_[field].layout().symbol();
    if (!expected.empty() && formats::same_currency(symbol, expected)) continue;
    const auto against =
        expected.empty()
            ? std::string("the rest of this column has no currency")
            : fmt::format("{} is in {}", follows_row ? "this record" : "the rest of this column", expected);
    reject(item,
           {code::kInvalidAmount,
            fmt::format(R"("{}" is in {}, but {}.)", formats::excerpt(source), symbol, against),
            fields_[field].column().name, recipe_.label_of(field), std::string(source), std::string(symbol)});
    if (field == amount_) row.amount.reset();
  }
}

bool RowProcessor::is_misaligned(const Record& record) const {
  const auto& layout = recipe_.layout;
  const auto cells = static_cast<int>(record.cells.size());
  if (!recipe_.definition.file.widths.empty()) return !cell_at(record, layout.max_cells() + 1).text.empty();
  if (!layout.sheet().empty()) return false;
  // Past the header there may be a separator at the end of the line, but no value.
  for (int column = layout.headers_size() + 1; layout.header_line() > 0 && column <= cells; ++column) {
    if (!cell_at(record, column).text.empty()) return true;
  }
  return cells < layout.min_cells() || cells > layout.max_cells();
}

void RowProcessor::check_form(const Record& record, const Amendment* amendment, Item& item) {
  const bool misaligned = is_misaligned(record);
  if (record.flaw == Flaw::kNone && !misaligned) return;
  Row& row = item.value;
  const auto cells = static_cast<int>(record.cells.size());
  const bool has_too_few = cells < recipe_.layout.min_cells();

  // A correction mends a damaged record by giving every value that is in doubt.
  std::vector<std::string_view> in_doubt;
  for (std::size_t field = 0; amendment != nullptr && misaligned && field < fields_.size(); ++field) {
    const auto& placed = fields_[field].layout();
    const int last_column = std::max({placed.column(), placed.debit_column(), placed.sign_column()});
    if (!amendment->values.contains(field) && last_column > (has_too_few ? cells : 0)) {
      in_doubt.push_back(placed.name());
    }
  }
  if (amendment != nullptr && !amendment->values.empty() && in_doubt.empty()) return;

  if (misaligned || record.flaw == Flaw::kBrokenQuote) {
    // What its fields seem to say is beside the point, and its amount may be another column's.
    clear_problems(item);
    if (misaligned) row.amount.reset();
    if (misaligned && currency_) row.currency.clear(), row.currency_is_readable = false;
    const auto count =
        recipe_.definition.file.widths.empty()
            ? fmt::format("it has {} field{}, where the file has {}.", cells, cells == 1 ? "" : "s",
                          has_too_few ? recipe_.layout.min_cells()
                                      : std::max(recipe_.layout.min_cells(), recipe_.layout.headers_size()))
            : std::string("it is longer than `widths` adds up to.");
    const bool is_quote = record.flaw == Flaw::kBrokenQuote;
    const auto advice =
        amendment == nullptr ? std::string()
        : in_doubt.empty()
            ? " Set the fields that are wrong, or replace the record."
            : fmt::format(" Set the fields that are still in doubt ({}), or replace the record.",
                          formats::excerpt(fmt::to_string(fmt::join(in_doubt, ", "))));
    reject(item, {.code = code::kMalformedRecord,
                  .message = (is_quote ? "it has a quote that is not closed, or text after a closing quote."
                                       : count) +
                             advice,
                  .shape = is_quote      ? "quote"
                           : has_too_few ? "too few fields"
                                         : "too many fields"});
  }
  const auto names_encoding = [](const v1::Problem& problem) {
    return problem.code() == code::kInvalidEncoding;
  };
  if (is_undecoded(record) && amendment == nullptr && std::ranges::none_of(row.problems, names_encoding)) {
    reject(item, {code::kInvalidEncoding, "it " + encoding_advice(record, recipe_.layout)});
  }
}

const Filter* RowProcessor::matching_filter(const Record& record, const Amendment* amendment) const {
  // With cells out of place, a filter could take a payment for what it is meant to leave out.
  if (filters_.empty() || record.flaw == Flaw::kBrokenQuote) return nullptr;
  if (is_misaligned(record) && std::cmp_greater_equal(record.cells.size(), recipe_.layout.min_cells())) {
    return nullptr;
  }
  for (const auto& [rules, field, column, pattern] : filters_) {
    const bool is_typed = amendment != nullptr && field && amendment->values.contains(*field);
    const std::string text = is_typed ? std::string(formats::trim(amendment->values.at(*field)))
                             : field  ? fields_[*field].text_in(record)
                                      : std::string(cell_at(record, column).text);
    if (rules->empty ? *rules->empty == text.empty()
        : pattern    ? pattern->matches(text)
                     : std::ranges::count(rules->equals, text) > 0) {
      return rules;
    }
  }
  return nullptr;
}

}  // namespace lazaret::imports
