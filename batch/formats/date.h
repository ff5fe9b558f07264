// Dates and times as files spell them. No result depends on the machine's locale or time zone.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lazaret::formats {

// A date that exists, in the years 1 to 9999, with its time of day and its offset if it was given one.
struct Moment {
  int year = 1;
  int month = 1;
  int day = 1;
  std::int64_t microseconds = 0;  // since midnight
  std::optional<int> offset_seconds;

  // Days and times on the moment's own clock, whatever its offset.
  static Moment at(std::chrono::local_time<std::chrono::microseconds> time);
  std::chrono::local_days date() const;

  void append_date(std::string& out) const;       // 2026-01-31
  void append_timestamp(std::string& out) const;  // 2026-01-31 09:30:00, then any fraction; never the offset

  friend bool operator==(const Moment&, const Moment&) = default;
};

// How a column orders an all-numeric date that does not begin with a four-digit year.
enum class DateOrder {
  kNone,  // it has no such dates
  kDayFirst,
  kMonthFirst,
  kYearFirst,  // only the spelling 26-01-31
};

// Reads the spellings that need no stated format: 2026-01-31, 2026/1/31, 20260131 (years 1900 to 2199),
// dates with an English month name, and, by `order`, 31/01/2026, 31.1.26 and 31-01-2026. A time of day, and
// then an offset, may follow. Two-digit years are 1969 to 2068. `text` is already trimmed.
std::optional<Moment> read_moment(std::string_view text, DateOrder order);

// A stated format: a strptime-like pattern, or "excel" for day numbers in the years 1970 to 2100.
class DateFormat {
 public:
  // Throws FormatError, naming the directives there are, if `pattern` cannot spell a whole date.
  explicit DateFormat(std::string pattern);

  // A time of day may follow a pattern that has none. `days_from_1904` is a workbook's other date system.
  std::optional<Moment> read(std::string_view text, bool days_from_1904 = false) const;

  const std::string& pattern() const { return pattern_; }

 private:
  std::string pattern_;
};

// The moment that a spreadsheet's day number stands for, to the nearest millisecond. Empty below 1, which is
// a time with no date, and for the 29 February 1900 that only spreadsheets have.
std::optional<Moment> from_day_number(double days, bool days_from_1904);

// The pieces that read_moment and DateFormat share, so that both agree on what a month or a time is. A `take`
// removes what it reads from the front of `text`; after a failure `text` is good for nothing.
namespace date_parts {

bool take_spaces(std::string_view& text);
std::optional<int> take_number(std::string_view& text, std::size_t min_digits, std::size_t max_digits);
std::optional<int> take_month_name(std::string_view& text);    // January is 1
std::optional<int> take_weekday_name(std::string_view& text);  // Monday is 1
std::optional<int> take_microseconds(std::string_view& text);  // the digits after the seconds' mark
std::optional<int> take_meridiem(std::string_view& text);      // 0 for AM, 12 for PM
std::optional<int> take_offset(std::string_view& text);        // in seconds
int full_year(int two_digits);

// Keeps what a `take` read, and says whether there was anything.
template <typename Value>
bool store(std::optional<int> value, Value& field) {
  if (!value) return false;
  const int number = *value;
  field = number;
  return true;
}

// A moment as written, before anyone has asked whether it exists.
struct Fields {
  int year = 0, month = 0, day = 0;
  int hour = 0, minute = 0, second = 0, microsecond = 0;
  std::optional<int> weekday, meridiem, offset_seconds;
};

// Reads all of `text`, which follows a date: nothing, or a time of day with an optional offset.
bool read_time(std::string_view text, Fields& fields);

// Empty unless the date and the time exist and the weekday agrees.
std::optional<Moment> to_moment(const Fields& fields);

}  // namespace date_parts

}  // namespace lazaret::formats
