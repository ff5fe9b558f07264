// Dates and times as files spell them. No result depends on the machine's locale or time zone.
#pragma once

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

// The moment that a spreadsheet's day number stands for, to the nearest millisecond.
std::optional<Moment> from_day_number(double days, bool days_from_1904);

}  // namespace lazaret::formats
