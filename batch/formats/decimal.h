// An exact decimal number. It never rounds and never passes through floating point.
//
// A value has no scale of its own: 12.5 and 12.500 are the same. Readers of files accept up to
// kMaxWholeDigits before the mark, which leaves room to add a billion of them without overflow.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lazaret::formats {

class Decimal {
 public:
  static constexpr int kMaxWholeDigits = 28;
  static constexpr int kMaxScale = 18;

  Decimal() = default;

  // Reads plain notation only: an optional minus, up to 37 digits, then optionally a point and digits.
  // Empty for anything else, and where a digit past kMaxScale is not zero.
  static std::optional<Decimal> parse(std::string_view plain);

  // The same from the digits on each side of the mark, either of which may be empty. Leading zeros do not
  // count toward the 37.
  static std::optional<Decimal> from_digits(std::string_view whole, std::string_view fraction);

  int sign() const;          // -1, 0 or 1
  int scale() const;         // digits after the point, without trailing zeros
  int whole_digits() const;  // digits before the point; 0 for a value between -1 and 1

  // Plain notation, padded with zeros to at least `min_scale` decimals.
  void append_to(std::string& out, int min_scale) const;
  std::string text(int min_scale = 0) const;

  // This value divided by 10^places. Empty if that needs more than kMaxScale decimals, or `places` < 0.
  std::optional<Decimal> shifted(int places) const;

  // The value with at most `scale` decimals that lies within 1e-6 of this one, if there is one. From six
  // decimals on every value has such a neighbour, so there it must lie within a thousandth of the last place.
  std::optional<Decimal> snapped(int scale) const;

  Decimal operator-() const;
  Decimal& operator+=(const Decimal& other);
  Decimal& operator-=(const Decimal& other) { return *this += -other; }
  friend Decimal operator+(Decimal left, const Decimal& right) { return left += right; }
  friend Decimal operator-(Decimal left, const Decimal& right) { return left -= right; }
  friend auto operator<=>(const Decimal&, const Decimal&) = default;

 private:
  static constexpr std::int64_t kOne = 1'000'000'000'000'000'000;

  Decimal(__int128_t whole, std::int64_t fraction) : whole_(whole), fraction_(fraction) {}
  Decimal magnitude() const { return whole_ < 0 ? -*this : *this; }

  // The value is whole_ + fraction_ / 10^18, with 0 <= fraction_ < 10^18.
  __int128_t whole_ = 0;
  std::int64_t fraction_ = 0;
};

inline int Decimal::sign() const {
  if (whole_ < 0) return -1;
  return whole_ != 0 || fraction_ != 0 ? 1 : 0;
}

inline Decimal Decimal::operator-() const {
  return fraction_ == 0 ? Decimal(-whole_, 0) : Decimal(-whole_ - 1, kOne - fraction_);
}

inline Decimal& Decimal::operator+=(const Decimal& other) {
  const std::int64_t fraction = fraction_ + other.fraction_;
  const bool carry = fraction >= kOne;
  whole_ += other.whole_ + (carry ? 1 : 0);
  fraction_ = carry ? fraction - kOne : fraction;
  return *this;
}

}  // namespace lazaret::formats
