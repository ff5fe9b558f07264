#include "batch/formats/number_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "batch/formats/byte_values.h"
#include "batch/formats/date.h"

namespace lazaret::formats {
namespace {

using Kind = NumberFormat::Kind;

constexpr int kSignificantDigits = 15;
constexpr std::size_t kMaxZeroPaddedWidth = 64;
constexpr double kMaxElapsedDays = 3e6;  // about as far as dates go

bool contains_any(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

// What the first section of a code asks for, without the text that it merely prints.
struct Directives {
  std::string letters;  // in lower case
  bool elapsed = false;
  bool prints_text = false;
};

Directives read_directives(std::string_view code) {
  Directives found;
  for (std::size_t i = 0; i < code.size() && code[i] != ';'; ++i) {
    const char c = ascii_lower(code[i]);
    if (c == '"') {
      i = std::min(code.find('"', i + 1), code.size());
      found.prints_text = true;
    } else if (c == '\\' || c == '_' || c == '*') {
      ++i;
      found.prints_text |= c == '\\';
    } else if (c == '[') {  // a colour, a condition, a locale, or a unit of elapsed time
      const std::string_view inside = code.substr(i + 1, code.find(']', i) - i - 1);
      found.elapsed |= !inside.empty() && inside.find_first_not_of("hHmMsS") == std::string_view::npos;
      i += inside.size() + 1;
    } else if (c != ' ') {
      found.letters += c;
    }
  }
  return found;
}

// Programs write 0.00 USD without quotes, and its letters are no date. Only seconds have digits of their own.
bool has_digit_placeholders(std::string_view letters) {
  return contains_any(letters.substr(0, std::min(letters.find("s.0"), letters.find("s,0"))), "0#?");
}

struct Digits {
  std::string significant;  // without trailing zeros
  int exponent = 0;         // of the first
};

Digits round_to_digits(double magnitude) {
  std::array<char, 32> buffer{};
  const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), magnitude,
                                  std::chars_format::scientific, kSignificantDigits - 1)
                        .ptr;
  // d.dddddddddddddde+dd: moving the first digit onto the point joins the digits.
  buffer[1] = buffer[0];
  const std::string_view all(&buffer[1], kSignificantDigits);
  const char* sign = &buffer[kSignificantDigits + 2];
  Digits digits{std::string(all.substr(0, all.find_last_not_of('0') + 1))};
  std::from_chars(*sign == '+' ? sign + 1 : sign, end, digits.exponent);
  return digits;
}

void append_number(std::string& out, double value, std::size_t zero_padded_width) {
  if (value < 0) out += '-';
  const auto [digits, exponent] = round_to_digits(std::abs(value));
  if (exponent >= kSignificantDigits) {
    out += fmt::format("{}{}{}E+{}", digits[0], digits.size() > 1 ? "." : "", digits.substr(1), exponent);
  } else if (exponent < 0) {
    out.append("0.").append(static_cast<std::size_t>(-exponent) - 1, '0').append(digits);
  } else if (const auto whole = static_cast<std::size_t>(exponent) + 1; whole < digits.size()) {
    out.append(digits, 0, whole).append(".").append(digits, whole);
  } else {
    out.append(std::max(whole, zero_padded_width) - whole, '0')
        .append(digits)
        .append(whole - digits.size(), '0');
  }
}

void append_time(std::string& out, std::int64_t milliseconds) {
  const std::int64_t seconds = milliseconds / 1000;
  out += fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
  if (milliseconds % 1000 != 0) out += fmt::format(".{:03}", milliseconds % 1000);
}

void append_moment(std::string& out, const Moment& moment) {
  if (moment.microseconds == 0) {
    moment.append_date(out);
  } else {
    moment.append_timestamp(out);
  }
}

// False for a number that stands for no date or time, which a sheet shows as ####.
bool append_days(std::string& out, double days, Kind kind, bool days_from_1904) {
  if (days < 0) return false;
  // A time format may hide a date, which is still part of the value.
  if ((kind == Kind::kElapsedTime && days < kMaxElapsedDays) || (kind == Kind::kTimeOfDay && days < 1)) {
    append_time(out, std::llround(days * 86'400'000));
    return true;
  }
  const std::optional<Moment> moment = from_day_number(days, days_from_1904);
  if (moment) append_moment(out, *moment);
  return moment.has_value();
}

}  // namespace

// ECMA-376 part 1, 18.8.30. Numbers 27 to 36 and 50 to 58 are East Asian, and 71 to 81 are Thai.
NumberFormat built_in_format(std::uint64_t id) {
  const auto within = [id](std::uint64_t first, std::uint64_t last) { return id >= first && id <= last; };
  if (id == 46 || id == 79) return {Kind::kElapsedTime};
  if (within(18, 21) || within(32, 35) || within(45, 47) || within(75, 76) || within(78, 80)) {
    return {Kind::kTimeOfDay};
  }
  if (within(14, 22) || within(27, 36) || within(50, 58) || within(71, 81)) return {Kind::kDate};
  return {};
}

NumberFormat read_format_code(std::string_view code) {
  const auto [letters, elapsed, prints_text] = read_directives(code);
  if (elapsed) return {Kind::kElapsedTime};
  if (letters.find_first_not_of('0') == std::string::npos) {
    const bool pads = !prints_text && letters.size() <= kMaxZeroPaddedWidth;
    return {Kind::kNumber, static_cast<std::uint8_t>(pads ? letters.size() : 0)};
  }
  const auto has = [text = std::string_view(letters)](std::string_view word) {
    return text.find(word) != std::string_view::npos;
  };
  if (has_digit_placeholders(letters) || has("general") || has("standard")) return {};
  if (contains_any(letters, "yd") || has("mmm")) return {Kind::kDate};
  if (contains_any(letters, "hs")) return {Kind::kTimeOfDay};
  return {has("m") ? Kind::kDate : Kind::kNumber};
}

bool append_number_cell(std::string& out, std::string_view stored, NumberFormat format, bool days_from_1904) {
  if (stored.starts_with('+') && !stored.starts_with("+-")) stored.remove_prefix(1);
  double value = 0;
  const auto [stop, error] = std::from_chars(stored.data(), stored.data() + stored.size(), value);
  if (error != std::errc() || stop != stored.data() + stored.size() || !std::isfinite(value)) return false;
  if (format.kind == Kind::kNumber || !append_days(out, value, format.kind, days_from_1904)) {
    append_number(out, value, format.zero_padded_width);
  }
  return true;
}

bool append_date_cell(std::string& out, std::string_view stored, NumberFormat format) {
  // A sheet's times have no zone. Some writers add a Z all the same, and Excel ignores it.
  if (stored.ends_with('Z')) stored.remove_suffix(1);
  if (stored.starts_with('T')) stored.remove_prefix(1);
  const bool time_only = stored.size() > 2 && stored[2] == ':';
  const std::optional<Moment> moment =
      read_moment(time_only ? fmt::format("1899-12-30T{}", stored) : std::string(stored), DateOrder::kNone);
  if (!moment || moment->offset_seconds) return false;
  if (time_only || (format.kind == Kind::kTimeOfDay && moment->year < 1900)) {
    append_time(out, (moment->microseconds + 500) / 1000);
  } else {
    append_moment(out, *moment);
  }
  return true;
}

}  // namespace lazaret::formats
