// Whatever is read as an amount keeps every digit, invents no sign, and survives being written and read
// again.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "batch/formats/amount.h"
#include "batch/formats/text.h"

namespace lazaret::formats {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

// The digits of a text without the zeros at either end, which no choice of marks can change.
std::string significant_digits(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char c) { return !is_digit(c); });
  digits.erase(0, digits.find_first_not_of('0'));
  digits.erase(digits.find_last_not_of('0') + 1);
  return digits;
}

void check_amount(std::string_view text, DecimalMark mark) {
  const auto amount = read_amount(text, mark);
  if (!amount) return;
  const Decimal value = amount->value;
  std::string plain = value.text();
  require(significant_digits(plain) == significant_digits(text));
  require(value.whole_digits() <= Decimal::kMaxWholeDigits);
  require(amount->has_decimal_mark || value.scale() == 0);
  require(amount->symbol.empty() || is_currency(amount->symbol));
  // Every dash but the hyphen starts with the byte E2.
  if (value.sign() < 0) require(amount->side == Side::kNone && text.find_first_of("-(\xE2") != text.npos);
  require(Decimal::parse(plain) == value);
  require(value + value - value == value && (value + -value).sign() == 0);

  if (mark == DecimalMark::kComma) std::ranges::replace(plain, '.', ',');
  const auto again = read_amount(plain, mark);
  require(again && again->value == value);
}

void check_text(std::string_view text) {
  require(trim(trim(text)) == trim(text));
  const std::string quoted = excerpt(text, 20);
  require(count_characters(quoted) <= 21 && excerpt(quoted, 21) == quoted);
  if (const auto uuid = read_uuid(text)) require(read_uuid(*uuid) == uuid);
  if (lost_its_digits(text)) require(!read_amount(text, DecimalMark::kPoint));
}

}  // namespace
}  // namespace lazaret::formats

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lazaret::formats;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  check_text(text);
  check_amount(trim(text), DecimalMark::kPoint);
  check_amount(trim(text), DecimalMark::kComma);
  return 0;
}
