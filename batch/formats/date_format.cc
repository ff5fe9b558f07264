// Dates in a format that a definition states: a pattern, or a spreadsheet's day numbers.
#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "batch/formats/date.h"
#include "batch/formats/format_error.h"
#include "batch/formats/text.h"

namespace lazaret::formats {
namespace {

using namespace date_parts;
namespace chrono = std::chrono;

constexpr std::string_view kExcel = "excel";

// What a directive gives, as a bit, so that a pattern can be checked for gaps and repeats.
enum Part : unsigned {
  kYear = 1,
  kMonth = 2,
  kDay = 4,
  kWeekday = 8,
  kHour = 16,
  kMinute = 32,
  kSecond = 64,
  kFraction = 128,
  kMeridiem = 256,
  kOffset = 512,
};

unsigned parts_of(char directive) {
  switch (directive) {
    case 'Y':
    case 'y': return kYear;
    case 'm':
    case 'b':
    case 'B': return kMonth;
    case 'd': return kDay;
    case 'j': return kMonth | kDay;
    case 'a':
    case 'A': return kWeekday;
    case 'H':
    case 'I': return kHour;
    case 'M': return kMinute;
    case 'S': return kSecond;
    case 'f': return kFraction;
    case 'p': return kMeridiem;
    case 'z': return kOffset;
    default: return 0;
  }
}

// What is wrong with a pattern, or nothing.
std::string_view fault_in(std::string_view pattern) {
  unsigned parts = 0;
  bool twelve_hours = false;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '%') continue;
    const char directive = ++i < pattern.size() ? pattern[i] : '\0';
    if (directive == '%') continue;
    if (parts_of(directive) == 0) return "has a directive that is not known";
    if ((parts & parts_of(directive)) != 0) return "gives one part of the date twice";
    parts |= parts_of(directive);
    twelve_hours = twelve_hours || directive == 'I';
  }
  const auto has = [&](Part part) { return (parts & part) != 0; };
  if (!has(kYear) || !has(kMonth) || !has(kDay)) return "needs a year, a month and a day";
  if (twelve_hours && !has(kMeridiem)) return "needs %p to tell morning from afternoon";
  if (((has(kMinute) || has(kMeridiem)) && !has(kHour)) || (has(kSecond) && !has(kMinute)) ||
      (has(kFraction) && !has(kSecond))) {
    return "leaves out part of the time";
  }
  return {};
}

// Whether what `pattern` spells first is digits.
bool spells_digits(std::string_view pattern) {
  if (take(pattern, '%')) {
    return std::string_view("YymdjHIMSf").find(pattern.front()) != std::string_view::npos;
  }
  return !pattern.empty() && is_digit(pattern.front());
}

// Matches one text against a pattern that has no fault.
class PatternReader {
 public:
  explicit PatternReader(std::string_view text) : text_(text) {}

  std::optional<Moment> read(std::string_view pattern) {
    bool after_digits = false;
    while (!pattern.empty()) {
      const bool digits = spells_digits(pattern);
      if (!take_next(pattern, after_digits)) return std::nullopt;
      after_digits = digits;
    }
    if (has_time_ ? !text_.empty() : !read_time(text_, fields_)) return std::nullopt;
    if (day_of_year_ && !resolve_day_of_year()) return std::nullopt;
    return to_moment(fields_);
  }

 private:
  bool take_next(std::string_view& pattern, bool after_digits) {
    if (take_spaces(pattern)) return take_spaces(text_);
    const bool is_directive = take(pattern, '%');
    const char c = pattern.front();
    pattern.remove_prefix(1);
    if (!is_directive || c == '%') return take(text_, c);
    has_time_ = has_time_ || (parts_of(c) & (kHour | kOffset)) != 0;
    // Among other digits a number must be full width: 2026111 could be January or November.
    return take_directive(c, !after_digits && !spells_digits(pattern));
  }

  bool take_directive(char directive, bool delimited) {
    const auto take_up_to = [&](std::size_t width) {
      return take_number(text_, delimited ? 1 : width, width);
    };
    switch (directive) {
      case 'Y': return store(take_number(text_, 4, 4), fields_.year);
      case 'y': return take_short_year();
      case 'm': return store(take_up_to(2), fields_.month);
      case 'b':
      case 'B': return store(take_month_name(text_), fields_.month);
      case 'd': return store(take_up_to(2), fields_.day);
      case 'j': return store(take_up_to(3), day_of_year_);
      case 'a':
      case 'A': return store(take_weekday_name(text_), fields_.weekday);
      case 'H':
      case 'I': return store(take_up_to(2), fields_.hour);
      case 'M': return store(take_number(text_, 2, 2), fields_.minute);
      case 'S': return store(take_number(text_, 2, 2), fields_.second);
      case 'f': return store(take_microseconds(text_), fields_.microsecond);
      case 'p': return store(take_meridiem(text_), fields_.meridiem);
      case 'z': return store(take_offset(text_), fields_.offset_seconds);
      default: return false;
    }
  }

  bool take_short_year() {
    const auto digits = take_number(text_, 2, 2);
    if (digits) fields_.year = full_year(*digits);
    return digits.has_value();
  }

  bool resolve_day_of_year() {
    const chrono::local_days new_year(chrono::year(fields_.year) / 1 / 1);
    const Moment date = Moment::at(new_year + chrono::days(*day_of_year_ - 1));
    fields_.month = date.month;
    fields_.day = date.day;
    return date.year == fields_.year;
  }

  std::string_view text_;  // what is still to be read
  Fields fields_;
  std::optional<int> day_of_year_;
  bool has_time_ = false;
};

std::optional<Moment> read_day_number(std::string_view text, bool days_from_1904) {
  const auto whole = take_number(text, 5, 5);
  if (!whole) return std::nullopt;
  double fraction = 0;
  if (take(text, '.') || take(text, ',')) {
    const std::string_view digits = take_digits(text);
    if (digits.empty()) return std::nullopt;
    for (std::size_t i = digits.size(); i-- > 0;) fraction = (fraction + (digits[i] - '0')) / 10;
  }
  if (!text.empty()) return std::nullopt;
  const auto moment = from_day_number(*whole + fraction, days_from_1904);
  return moment && moment->year >= 1970 && moment->year <= 2100 ? moment : std::nullopt;
}

}  // namespace

DateFormat::DateFormat(std::string pattern) : pattern_(std::move(pattern)) {
  if (pattern_ == kExcel) return;
  const std::string_view fault = fault_in(pattern_);
  if (fault.empty()) return;
  throw FormatError(
      fmt::format("The date format \"{}\" {}. Write it like \"%d/%m/%Y\", from %d %m %Y %y %b %B %a %A %j %H "
                  "%I %M %S %f %p %z and %%, or write \"excel\" for day numbers.",
                  excerpt(pattern_), fault));
}

std::optional<Moment> DateFormat::read(std::string_view text, bool days_from_1904) const {
  return pattern_ == kExcel ? read_day_number(text, days_from_1904) : PatternReader(text).read(pattern_);
}

std::optional<Moment> from_day_number(double days, bool days_from_1904) {
  using namespace std::chrono_literals;
  constexpr double kPastYear9999 = 3'000'000;
  if (std::isnan(days) || days < 1 || days > kPastYear9999) return std::nullopt;
  chrono::milliseconds elapsed(std::llround(days * 86'400'000));
  if (!days_from_1904) {
    // Spreadsheets count a 29 February 1900 as day 60, so earlier days start from one day later.
    const auto day = chrono::floor<chrono::days>(elapsed).count();
    if (day == 60) return std::nullopt;
    if (day < 60) elapsed += chrono::days(1);
  }
  const Moment moment =
      Moment::at(chrono::local_days(days_from_1904 ? 1904y / 1 / 1 : 1899y / 12 / 30) + elapsed);
  if (moment.year > 9999) return std::nullopt;
  return moment;
}

}  // namespace lazaret::formats
