#include "batch/import/value_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "batch/formats/text.h"
#include "batch/import/row.h"

namespace lazaret::imports {
namespace {

using formats::Decimal;
using formats::DecimalMark;

bool is_error_cell(const formats::Cell& cell) { return cell.native && cell.text.starts_with('#'); }

Fault error_cell(const char* code) { return {code, "is an error in the spreadsheet, not a value."}; }

// The digits after the last point or comma, which is the decimal mark where there is one.
int written_decimals(std::string_view text) {
  auto rest = text.substr(0, text.find_last_of("0123456789") + 1);
  return static_cast<int>(rest.size() - rest.find_last_of(".,") - 1);
}

bool is_scientific(std::string_view text) {
  double ignored = 0;
  return text.find_first_of("eE") != std::string_view::npos &&
         std::from_chars(text.begin(), text.end(), ignored, std::chars_format::scientific).ptr == text.end();
}

bool fits_integer(std::string_view digits, int bytes) {
  std::int64_t value = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc()) return false;
  return bytes == 8 || (bytes == 4 ? std::in_range<std::int32_t>(value) : std::in_range<std::int16_t>(value));
}

// Whether PostgreSQL will show this number again as it is now.
template <class Float>
bool survives_as(const Decimal& value, const std::string& text) {
  Float stored = 0;
  std::from_chars(text.data(), text.data() + text.size(), stored);
  std::array<char, 128> shown{};
  const auto end =
      std::to_chars(shown.data(), shown.data() + shown.size(), stored, std::chars_format::fixed).ptr;
  return Decimal::parse({shown.data(), end}) == value;
}

}  // namespace

formats::DateOrder date_order_of(v1::FieldLayout::DateOrder order) {
  switch (order) {
    case v1::FieldLayout::DAY_FIRST: return formats::DateOrder::kDayFirst;
    case v1::FieldLayout::MONTH_FIRST: return formats::DateOrder::kMonthFirst;
    case v1::FieldLayout::YEAR_FIRST: return formats::DateOrder::kYearFirst;
    default: return formats::DateOrder::kNone;
  }
}

ValueReader::ValueReader(Column column, const FieldRules& rules, const v1::FieldLayout& layout,
                         bool days_from_1904)
    : column_(std::move(column)),
      implied_decimals_(rules.implied_decimals),
      order_(date_order_of(layout.date_order())),
      formats_(rules.spelling.date_formats.begin(), rules.spelling.date_formats.end()),
      days_from_1904_(days_from_1904),
      example_(layout.example()) {
  if (!layout.decimal_mark().empty()) {
    mark_ = layout.decimal_mark() == "," ? DecimalMark::kComma : DecimalMark::kPoint;
  }
  if (!layout.negative_mark().empty()) {
    negative_side_ = layout.negative_mark() == "CR" ? formats::Side::kCredit : formats::Side::kDebit;
  }
  if (!rules.spelling.time_zone.empty()) zone_.emplace(rules.spelling.time_zone);
}

ValueReader ValueReader::for_typing(Column column, const FieldRules& rules) {
  ValueReader reader(std::move(column), {.spelling = {.time_zone = rules.spelling.time_zone}}, {}, false);
  reader.is_typed_ = true;
  return reader;
}

Fault ValueReader::not_a_number() const {
  const bool is_amount = column_.kind == Column::kDecimal;
  std::string why = is_amount                          ? "is not an amount."
                    : column_.kind == Column::kInteger ? "is not a whole number."
                                                       : "is not a number.";
  if (is_typed_) why += is_amount ? " Type it plainly, as in -1234.50." : " Type it plainly, as in -1234.";
  if (!example_.empty()) why += fmt::format(" This file writes them as {}.", example_);
  return {is_amount ? code::kInvalidAmount : code::kInvalidValue, std::move(why)};
}

// Where the column has given no sign of its decimal mark, a value must not depend on it.
std::optional<formats::Amount> ValueReader::read_amount(std::string_view text, Fault& fault) const {
  if (mark_) return formats::read_amount(text, *mark_);
  const auto with_point = formats::read_amount(text, DecimalMark::kPoint);
  if (with_point && text.find_first_of(".,") == std::string_view::npos) return with_point;
  const auto with_comma = formats::read_amount(text, DecimalMark::kComma);
  if (with_point && with_comma && with_point->value != with_comma->value) {
    fault = {not_a_number().code, "could be read two ways. Set `decimal_mark` to say which."};
  }
  return with_point ? with_point : with_comma;
}

Fault ValueReader::read_native_number(std::string_view text, Number& number) const {
  // Decimals this far down are the noise of binary arithmetic.
  const auto point = text.find('.');
  if (column_.scale && point != std::string_view::npos && !formats::lost_its_digits(text)) {
    text = text.substr(0, point + 1 + Decimal::kMaxScale);
  }
  auto value = Decimal::parse(text);
  if (!value && formats::lost_its_digits(text)) {
    return {code::kLostDigits, "has more digits than a spreadsheet keeps."};
  }
  if (value) value = value->shifted(implied_decimals_);
  if (!value) return not_a_number();
  number = {column_.scale ? value->snapped(*column_.scale).value_or(*value) : *value};
  return {};
}

Fault ValueReader::read(const formats::Cell& cell, Number& number) const {
  if (is_error_cell(cell)) return error_cell(not_a_number().code);
  if (cell.native) return read_native_number(cell.text, number);
  if (is_typed_ && !Decimal::parse(cell.text.substr(cell.text.starts_with('+') ? 1 : 0))) {
    return not_a_number();
  }

  Fault fault;
  const auto amount =
      is_typed_ ? formats::read_amount(cell.text, DecimalMark::kPoint) : read_amount(cell.text, fault);
  if (!amount && column_.kind == Column::kInteger && formats::lost_its_digits(cell.text)) {
    return {code::kLostDigits, "is what a spreadsheet leaves of a long number. Its digits are lost."};
  }
  if (!amount && is_scientific(cell.text)) {
    return {not_a_number().code,
            "is in scientific notation, which may have dropped digits. Write it out in full."};
  }
  if (!amount && formats::read_dash(cell.text)) {
    return {not_a_number().code, "is a dash, which could mean zero or no value."};
  }
  if (!amount || fault) return fault ? fault : not_a_number();
  number = {amount->value, amount->has_decimal_mark && !column_.scale ? written_decimals(cell.text) : 0,
            amount->symbol};
  if (amount->side != formats::Side::kNone) {
    if (negative_side_ == formats::Side::kNone) {
      return {not_a_number().code, "is marked CR or DR. Set `negative_mark` to the one that is negative."};
    }
    if (amount->side == negative_side_) number.value = -number.value;
  }
  if (implied_decimals_ > 0) {
    const auto shifted = number.value.shifted(implied_decimals_);
    if (amount->has_decimal_mark || !shifted) {
      return {not_a_number().code, "has a decimal mark, but this field's decimals are implied."};
    }
    number = {*shifted, implied_decimals_, number.symbol};
  }
  return {};
}

Fault ValueReader::write(const Number& number, std::string& text) const {
  text.clear();
  number.value.append_to(text, std::min(column_.scale.value_or(number.decimals), +Decimal::kMaxScale));
  if (column_.kind == Column::kFloat) {
    if (column_.size == 4 ? survives_as<float>(number.value, text)
                          : survives_as<double>(number.value, text)) {
      return {};
    }
    return {code::kInvalidValue, "has more digits than its floating-point column keeps."};
  }
  if (column_.scale && number.value.scale() > *column_.scale) {
    if (column_.kind == Column::kInteger) return not_a_number();
    return {code::kInvalidAmount,
            fmt::format("has more than {} decimals, and would be rounded.", *column_.scale)};
  }
  const bool fits = column_.kind == Column::kInteger
                        ? fits_integer(text, *column_.size)
                        : number.value.whole_digits() <=
                              std::min(column_.size.value_or(INT32_MAX), +Decimal::kMaxWholeDigits);
  return fits ? Fault() : Fault{not_a_number().code, "is too large for its column."};
}

std::optional<formats::Moment> ValueReader::read_moment(const formats::Cell& cell) const {
  // A workbook's own dates are ISO whatever the formats say. Its plain numbers are not dates.
  if (formats_.empty() || (cell.native && cell.text.find('-', 1) != std::string_view::npos)) {
    const auto moment = formats::read_moment(cell.text, order_);
    if (moment || order_ != formats::DateOrder::kNone || is_typed_) return moment;
    // The column has given no sign of its order, so a date must not depend on it, as 01/01/2026 does not.
    const auto day_first = formats::read_moment(cell.text, formats::DateOrder::kDayFirst);
    const auto month_first = formats::read_moment(cell.text, formats::DateOrder::kMonthFirst);
    return day_first == month_first ? day_first : std::nullopt;
  }
  for (const auto& format : formats_) {
    if (auto moment = format.read(cell.text, days_from_1904_)) return moment;
  }
  return std::nullopt;
}

Fault ValueReader::read_time(const formats::Cell& cell, std::string& text) const {
  auto moment = read_moment(cell);
  if (!moment) {
    std::string why = "is not a date.";
    if (is_typed_) why += " Type it as in 2026-01-31.";
    if (!example_.empty()) why += fmt::format(" This file writes dates as {}.", example_);
    if (example_.empty() && !formats_.empty()) {
      why += fmt::format(" `date_formats` expects {}.", formats_[0].pattern());
    }
    if (!is_typed_ && formats::DateFormat("excel").read(cell.text)) {
      why += R"( If it is a spreadsheet's day number, read it with the format "excel".)";
    }
    return {code::kInvalidDate, std::move(why)};
  }
  if (column_.kind == Column::kDate) {
    if (moment->microseconds != 0) {
      return {code::kInvalidDate, "has a time of day, which a date column would drop."};
    }
    moment->append_date(text);
    return {};
  }
  if (column_.scale && moment->microseconds % std::llround(std::pow(10, 6 - *column_.scale)) != 0) {
    return {code::kInvalidDate, "has a fraction of a second that its column would round."};
  }
  if (column_.kind == Column::kTimestamp) {
    if (moment->offset_seconds) return {code::kInvalidDate, "has a time zone, which its column would drop."};
    moment->append_timestamp(text);
    return {};
  }
  if (!moment->offset_seconds && !zone_) {
    return {code::kInvalidDate, "has no time zone. Set `time_zone` to the file's."};
  }
  if (!moment->offset_seconds) moment = zone_->locate(*moment);
  if (!moment) {
    return {code::kInvalidDate,
            "falls in a change of the clocks, so it is no single moment. Give its offset."};
  }
  formats::to_utc(*moment).append_timestamp(text);
  text += "+00";
  return {};
}

Fault ValueReader::check_text(std::string_view text) const {
  if (!is_typed_ && formats::lost_its_digits(text)) {
    return {code::kLostDigits, "is what a spreadsheet leaves of a long number. Its digits are lost."};
  }
  if (column_.size && std::cmp_greater(text.size(), *column_.size) &&
      std::cmp_greater(formats::count_characters(text), *column_.size)) {
    return {code::kTooLong,
            fmt::format("is longer than the {} characters that its column holds.", *column_.size)};
  }
  return {};
}

Fault ValueReader::read(const formats::Cell& cell, std::string& scratch, std::string_view& text) const {
  if (is_error_cell(cell)) return error_cell(column_.is_time() ? code::kInvalidDate : code::kInvalidValue);
  text = cell.text;
  if (column_.kind == Column::kText) return check_text(text);
  if (column_.kind == Column::kOther) return {};
  if (column_.kind == Column::kEnum) {
    if (std::ranges::find(column_.labels, text) != column_.labels.end()) return {};
    return {code::kInvalidValue,
            formats::excerpt(fmt::format("is not one of {}.", fmt::join(column_.labels, ", ")))};
  }
  if (column_.kind == Column::kBoolean) {
    const auto truth = formats::read_boolean(text);
    text = truth == true ? "true" : "false";
    return truth ? Fault() : Fault{code::kInvalidValue, "is neither yes nor no."};
  }
  Fault fault;
  scratch.clear();
  if (column_.is_time()) {
    fault = read_time(cell, scratch);
  } else if (const auto uuid = formats::read_uuid(text)) {
    scratch = *uuid;
  } else {
    fault = {code::kInvalidValue, "is not a UUID."};
  }
  text = scratch;
  return fault;
}

}  // namespace lazaret::imports
