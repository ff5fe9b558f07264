#include "batch/formats/decimal.h"

#include <algorithm>
#include <array>
#include <limits>

#include "batch/formats/text.h"

namespace lazaret::formats {
namespace {

constexpr std::size_t kMaxSumDigits = 37;
constexpr std::size_t kDecimals = Decimal::kMaxScale;

constexpr auto kPowersOfTen = [] {
  std::array<std::int64_t, kDecimals + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

std::int64_t power_of_ten(int exponent) { return kPowersOfTen[static_cast<std::size_t>(exponent)]; }

template <typename Integer>
bool accumulate(std::string_view digits, Integer& value) {
  for (const char c : digits) {
    if (!is_digit(c)) return false;
    value = value * 10 + (c - '0');
  }
  return true;
}

// A fraction without its trailing zeros: .050 is the digits 5 at scale 2.
struct Decimals {
  std::uint64_t digits;
  int scale;
};

template <int kZeros>
void drop_zeros(Decimals& decimals) {
  constexpr auto kDivisor = static_cast<std::uint64_t>(kPowersOfTen[kZeros]);
  if (decimals.digits % kDivisor != 0) return;
  decimals.digits /= kDivisor;
  decimals.scale -= kZeros;
}

// A binary search with constant divisors, which compile to multiplications.
Decimals significant(std::int64_t fraction) {
  if (fraction == 0) return {0, 0};
  Decimals decimals{static_cast<std::uint64_t>(fraction), Decimal::kMaxScale};
  drop_zeros<16>(decimals);
  drop_zeros<8>(decimals);
  drop_zeros<4>(decimals);
  drop_zeros<2>(decimals);
  drop_zeros<1>(decimals);
  return decimals;
}

// Room for a sign, the 39 digits of the largest whole part, a point and the decimals.
using Buffer = std::array<char, 64>;

// Writes at least `min_digits` so that they end at `end`, and returns where they begin.
char* write_before(char* end, std::uint64_t value, int min_digits) {
  for (; value != 0 || min_digits > 0; value /= 10, --min_digits) {
    *--end = static_cast<char>('0' + value % 10);
  }
  return end;
}

char* write_whole_before(char* end, __int128_t whole, int min_digits) {
  // Dividing 128 bits is a library call, so it is kept for the values that need it.
  while (whole > std::numeric_limits<std::uint64_t>::max()) {
    end = write_before(end, static_cast<std::uint64_t>(whole % kPowersOfTen.back()), Decimal::kMaxScale);
    whole /= kPowersOfTen.back();
  }
  return write_before(end, static_cast<std::uint64_t>(whole), min_digits);
}

}  // namespace

std::optional<Decimal> Decimal::parse(std::string_view plain) {
  const bool negative = take(plain, '-');
  const std::string_view whole = take_digits(plain);
  if (whole.empty()) return std::nullopt;
  if (!plain.empty() && (!take(plain, '.') || plain.empty())) return std::nullopt;
  const auto value = from_digits(whole, plain);
  return value && negative ? -*value : value;
}

std::optional<Decimal> Decimal::from_digits(std::string_view whole, std::string_view fraction) {
  while (whole.size() > kMaxSumDigits && whole.front() == '0') whole.remove_prefix(1);
  while (fraction.size() > kDecimals && fraction.back() == '0') fraction.remove_suffix(1);
  if (whole.size() > kMaxSumDigits || fraction.size() > kDecimals) return std::nullopt;
  Decimal value;
  if (!accumulate(whole, value.whole_) || !accumulate(fraction, value.fraction_)) return std::nullopt;
  value.fraction_ *= kPowersOfTen[kDecimals - fraction.size()];
  return value;
}

int Decimal::scale() const { return significant(fraction_).scale; }

int Decimal::whole_digits() const {
  const __int128_t whole = magnitude().whole_;
  if (whole < kPowersOfTen.back()) {
    return static_cast<int>(std::ranges::upper_bound(kPowersOfTen, static_cast<std::int64_t>(whole)) -
                            kPowersOfTen.begin());
  }
  Buffer buffer;
  char* const end = buffer.data() + buffer.size();
  return static_cast<int>(end - write_whole_before(end, whole, 0));
}

void Decimal::append_to(std::string& out, int min_scale) const {
  const Decimal size = magnitude();
  const Decimals decimals = significant(size.fraction_);
  Buffer buffer;
  char* const end = buffer.data() + buffer.size();
  char* begin = write_before(end, decimals.digits, decimals.scale);
  if (decimals.scale > 0 || min_scale > 0) *--begin = '.';
  begin = write_whole_before(begin, size.whole_, 1);
  if (whole_ < 0) *--begin = '-';
  out.append(begin, static_cast<std::size_t>(end - begin));
  for (int written = decimals.scale; written < min_scale; ++written) out.push_back('0');
}

std::string Decimal::text(int min_scale) const {
  std::string out;
  append_to(out, min_scale);
  return out;
}

std::optional<Decimal> Decimal::shifted(int places) const {
  if (places < 0) return std::nullopt;
  Decimal size = magnitude();
  while (places > 0 && size.sign() != 0) {
    const int step = std::min(places, kMaxScale);
    const std::int64_t divisor = power_of_ten(step);
    if (size.fraction_ % divisor != 0) return std::nullopt;
    const auto moved = static_cast<std::int64_t>(size.whole_ % divisor);
    size = Decimal(size.whole_ / divisor, moved * power_of_ten(kMaxScale - step) + size.fraction_ / divisor);
    places -= step;
  }
  return whole_ < 0 ? -size : size;
}

std::optional<Decimal> Decimal::snapped(int scale) const {
  constexpr int kToleranceScale = 6;
  if (scale < 0) return std::nullopt;
  if (scale >= kMaxScale) return *this;
  const std::int64_t last_place = power_of_ten(kMaxScale - scale);
  const std::int64_t tolerance =
      scale < kToleranceScale ? power_of_ten(kMaxScale - kToleranceScale) : last_place / 1000;
  const std::int64_t excess = fraction_ % last_place;
  if (excess <= tolerance) return Decimal(whole_, fraction_ - excess);
  if (last_place - excess <= tolerance) return *this + Decimal(0, last_place - excess);
  return std::nullopt;
}

}  // namespace lazaret::formats
