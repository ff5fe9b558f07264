#include "batch/import/field_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "batch/formats/format_error.h"
#include "batch/formats/text.h"
#include "batch/import/row.h"

namespace lazaret::imports {
namespace {

using formats::Cell;
using formats::Decimal;

bool lists(const std::vector<std::string>& marks, std::string_view text) {
  return std::ranges::any_of(marks, [&](const auto& mark) {
    if (formats::equals_ignoring_case(mark, text)) return true;
    const auto folded = formats::fold_name(mark);  // empty for + and -
    return !folded.empty() && folded == formats::fold_name(text);
  });
}

bool is_marked(std::string_view text) {
  if (std::ranges::none_of(text, formats::is_ascii_letter)) return false;
  return std::ranges::any_of(
      std::array{formats::DecimalMark::kPoint, formats::DecimalMark::kComma}, [&](auto mark) {
        return read_amount(text, mark).value_or(formats::Amount()).side != formats::Side::kNone;
      });
}

// In one of a pair of debit and credit columns, a dash is how a spreadsheet shows nothing.
Cell side_at(const formats::Record& record, int column) {
  const Cell cell = cell_at(record, column);
  return formats::read_dash(cell.text) ? Cell() : cell;
}

}  // namespace

FieldReader::FieldReader(const Column& column, FieldRules rules, v1::FieldLayout layout, bool days_from_1904)
    : rules_(std::move(rules)),
      layout_(std::move(layout)),
      days_from_1904_(days_from_1904),
      in_file_(column, rules_, layout_, days_from_1904),
      typed_(ValueReader::for_typing(column, rules_)) {
  const auto refuse_unless = [&](bool holds, std::string_view what) {
    if (!holds) {
      refuse_definition(fmt::format("fields.{}: {}, and this column is {}.", column.name, what, column.type));
    }
  };
  refuse_unless(column.is_number() || !(rules_.credit || rules_.sign || rules_.implied_decimals > 0),
                "`credit`, `debit`, `sign` and `implied_decimals` are for numbers");
  refuse_unless(column.is_number() || column.is_time() || !(rules_.min || rules_.max),
                "`min` and `max` are for numbers and dates");

  // The rules' own values are put in the form that values are compared in, before any rule is switched on.
  if (rules_.min) rules_.min = canonical("min", *rules_.min);
  if (rules_.max) rules_.max = canonical("max", *rules_.max);
  for (auto& option : rules_.one_of) option = canonical("one_of", option);
  if (rules_.pattern) pattern_.emplace(*rules_.pattern);
  has_rules_ = rules_.min || rules_.max || rules_.pattern || !rules_.one_of.empty();
  if (rules_.fallback && !rules_.fallback->empty()) canonical("default", *rules_.fallback);
}

std::string FieldReader::canonical(const std::string& setting, const std::string& text) {
  const Reading& reading = read_typed(text);
  if (reading.fault || reading.is_null) {
    refuse_definition(fmt::format(R"(fields.{}.{}: "{}" {})", rules_.name, setting, formats::excerpt(text),
                                  reading.fault ? reading.fault.why : "is empty."));
  }
  return std::string(reading.text);
}

// Assigning a new Reading instead would cost as much as reading the field.
void FieldReader::begin_reading() {
  reading_.source = {};
  reading_.text = {};
  reading_.column = layout_.column();
  reading_.number.reset();
  reading_.is_null = false;
  reading_.is_readable = true;
  if (reading_.fault) reading_.fault = {};
}

const Reading& FieldReader::read(const formats::Record& record) {
  begin_reading();
  if (layout_.debit_column() > 0) {
    read_debit_and_credit(record);
  } else {
    read_value(in_file_, cell_at(record, layout_.column()));
    if (reading_.number && layout_.sign_column() > 0) apply_sign(record);
  }
  if (reading_.is_null && rules_.fallback) {
    reading_.is_null = false;
    read_value(typed_, {formats::trim(*rules_.fallback)});
  }
  return finish();
}

const Reading& FieldReader::read_typed(std::string_view text, const formats::Record& record) {
  begin_reading();
  if (layout_.debit_column() > 0) reading_.column = 0;  // it is typed for neither of the two
  read_value(typed_, {formats::trim(text)});
  if (reading_.number && reading_.number->value.sign() > 0 && !reading_.source.starts_with('+') &&
      is_negative_by_column(record)) {
    reading_.fault = {code::kInvalidAmount,
                      fmt::format("has no sign, but the file has this record on its negative side. Type "
                                  "-{0}, or +{0} if it belongs on the other.",
                                  reading_.source)};
  }
  return finish();
}

bool FieldReader::is_negative_by_column(const formats::Record& record) const {
  if (layout_.sign_column() > 0) {
    return !record.cells.empty() && lists(rules_.sign->negative, cell_at(record, layout_.sign_column()).text);
  }
  return !side_at(record, layout_.debit_column()).text.empty() &&
         side_at(record, layout_.column()).text.empty();
}

void FieldReader::read_value(const ValueReader& reader, const Cell& cell) {
  reading_.source = cell.text;
  if (cell.text.empty()) {
    reading_.is_null = true;
  } else if (!column().is_number()) {
    if (Fault fault = reader.read(cell, scratch_, reading_.text)) reading_.fault = std::move(fault);
  } else if (!read_number(reader, cell, reading_.column, reading_.number.emplace())) {
    reading_.number.reset();
  }
}

// Leaves `number` alone if the cell is empty.
bool FieldReader::read_number(const ValueReader& reader, const Cell& cell, int column, Number& number) {
  if (cell.text.empty()) return true;
  reading_.source = cell.text;
  reading_.column = column;
  Fault fault = reader.read(cell, number);
  if (!fault) return true;
  reading_.fault = std::move(fault);
  return false;
}

void FieldReader::read_debit_and_credit(const formats::Record& record) {
  Number credit;
  Number debit;
  if (!read_number(in_file_, side_at(record, layout_.column()), layout_.column(), credit) ||
      !read_number(in_file_, side_at(record, layout_.debit_column()), layout_.debit_column(), debit)) {
    return;
  }
  reading_.is_null = reading_.source.empty();
  if (reading_.is_null) return;
  // A DR or CR has given the value its sign already, whichever column it is in.
  const bool is_signed =
      layout_.debits_are_negative() || is_marked(cell_at(record, layout_.debit_column()).text);
  reading_.number = {is_signed ? credit.value + debit.value : credit.value - debit.value,
                     std::max(credit.decimals, debit.decimals),
                     credit.symbol.empty() ? debit.symbol : credit.symbol};
}

void FieldReader::apply_sign(const formats::Record& record) {
  const auto mark = cell_at(record, layout_.sign_column()).text;
  const bool is_negative = lists(rules_.sign->negative, mark);
  if (!is_negative && !lists(rules_.sign->positive, mark)) {
    reading_.source = mark;
    reading_.column = layout_.sign_column();
    reading_.fault = {code::kInvalidAmount, fmt::format(R"(is not a sign: that is "{}" or "{}".)",
                                                        fmt::join(rules_.sign->negative, R"(", ")"),
                                                        fmt::join(rules_.sign->positive, R"(", ")"))};
  } else if (reading_.number->value.sign() < 0 && !mark.empty()) {
    reading_.fault = {
        code::kInvalidAmount,
        fmt::format(R"(has a minus as well as the sign "{}", so it could go either way.)", mark)};
  } else if (is_negative) {
    reading_.number->value = -reading_.number->value;
  }
}

const Reading& FieldReader::finish() {
  if (reading_.number && !reading_.fault) {
    if (Fault fault = in_file_.write(*reading_.number, scratch_)) reading_.fault = std::move(fault);
    reading_.text = scratch_;
  }
  if (reading_.fault) {
    reading_.is_readable = false;
    reading_.number.reset();
  } else if (reading_.is_null && (rules_.required || column().not_null)) {
    reading_.fault = {code::kRequired, "is empty, and must have a value."};
  } else if (has_rules_ && !reading_.is_null) {
    check_rules();
  }
  return reading_;
}

void FieldReader::check_rules() {
  // ISO dates sort as text.
  const auto compare = [&](const std::string& other) {
    return reading_.number ? reading_.number->value <=> *Decimal::parse(other) : reading_.text <=> other;
  };
  std::string why;
  if (rules_.min && compare(*rules_.min) < 0) why = fmt::format("is below the minimum of {}.", *rules_.min);
  if (rules_.max && compare(*rules_.max) > 0) why = fmt::format("is above the maximum of {}.", *rules_.max);
  if (pattern_ && !pattern_->matches(reading_.text)) {
    why = fmt::format("does not fit the pattern {}.", formats::excerpt(*rules_.pattern));
  }
  if (!rules_.one_of.empty() &&
      std::ranges::none_of(rules_.one_of, [&](const auto& option) { return compare(option) == 0; })) {
    why = formats::excerpt(fmt::format("is not one of {}.", fmt::join(rules_.one_of, ", ")));
  }
  if (!why.empty()) reading_.fault = {code::kRuleBroken, std::move(why)};
}

FieldReader FieldReader::with_format(const std::string& format) const {
  FieldRules rules = rules_;
  v1::FieldLayout layout = layout_;
  layout.clear_example();
  if (column().is_time()) {
    rules.spelling.date_formats = {format};
  } else if (column().is_number() && (format == "." || format == ",")) {
    layout.set_decimal_mark(format);
  } else {
    throw Refusal(
        Refusal::kInvalidRequest,
        fmt::format(
            R"({} cannot be read as "{}". A date takes a pattern such as %d/%m/%Y, or excel, and a number takes its decimal mark.)",
            rules_.name, formats::excerpt(format)));
  }
  try {
    return {column(), std::move(rules), std::move(layout), days_from_1904_};
  } catch (const formats::FormatError& error) {
    throw Refusal(Refusal::kInvalidRequest, error.what());
  }
}

std::string FieldReader::text_in(const formats::Record& record) const {
  std::string text(cell_at(record, layout_.column()).text);
  if (const auto debit = cell_at(record, layout_.debit_column()).text; !debit.empty()) {
    text += fmt::format("{}debit {}", text.empty() ? "" : ", ", debit);
  }
  if (const auto sign = cell_at(record, layout_.sign_column()).text; !sign.empty()) {
    text += fmt::format(" {}", sign);
  }
  return text;
}

}  // namespace lazaret::imports
