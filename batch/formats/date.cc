#include "batch/formats/date.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "batch/formats/text.h"

namespace lazaret::formats {
namespace {

using namespace date_parts;
namespace chrono = std::chrono;

constexpr std::array<std::string_view, 12> kMonths = {"january",   "february", "march",    "april",
                                                      "may",       "june",     "july",     "august",
                                                      "september", "october",  "november", "december"};
constexpr std::array<std::string_view, 7> kWeekdays = {"monday", "tuesday",  "wednesday", "thursday",
                                                       "friday", "saturday", "sunday"};

chrono::year_month_day calendar_date(int year, int month, int day) {
  return chrono::year(year) / month / day;
}

void write_digits(char* at, int width, std::int64_t value) {
  for (; width > 0; value /= 10) at[--width] = static_cast<char>('0' + value % 10);
}

bool take_word(std::string_view& text, std::string_view lower_case) {
  if (!equals_ignoring_case(text.substr(0, lower_case.size()), lower_case)) return false;
  text.remove_prefix(lower_case.size());
  return true;
}

// A name or its first three or more letters, which covers Sept, Tues and Thurs. Leaves any other text alone.
std::optional<int> take_name(std::string_view& text, std::span<const std::string_view> names) {
  const auto size = static_cast<std::size_t>(std::ranges::find_if_not(text, is_ascii_letter) - text.begin());
  for (std::size_t i = 0; size >= 3 && i < names.size(); ++i) {
    if (size <= names[i].size() && take_word(text, names[i].substr(0, size))) return static_cast<int>(i) + 1;
  }
  return std::nullopt;
}

bool starts_with_letter(std::string_view text) { return !text.empty() && is_ascii_letter(text.front()); }
std::size_t count_digits(std::string_view text) { return take_digits(text).size(); }

// What stands between two parts of a date.
struct Separator {
  char mark = 0;  // a hyphen, slash, point or comma
  bool spaced = false;

  bool empty() const { return mark == 0 && !spaced; }
  bool is_prose() const { return mark == ',' || (spaced && (mark == 0 || mark == '.')); }
};

Separator take_separator(std::string_view& text) {
  if (take(text, '-')) return {'-', false};
  if (take(text, '/')) return {'/', false};
  if (take(text, '.')) return {'.', take_spaces(text)};
  if (take(text, ',')) return {',', take_spaces(text)};
  return {0, take_spaces(text)};
}

// Beside a month's name, punctuation varies as it does in a sentence: Jan. 31, 2026 and 31. January 2026.
bool agree(Separator first, Separator second, bool named_month) {
  if (named_month && first.is_prose() && second.is_prose()) return true;
  if (first.mark != second.mark || first.empty() != second.empty()) return false;
  return named_month || (!first.empty() && first.mark != ',');
}

bool take_ordinal(std::string_view& text, int day) {
  constexpr std::array<std::string_view, 4> kEndings = {"th", "st", "nd", "rd"};
  const int ending = day / 10 == 1 || day % 10 > 3 ? 0 : day % 10;
  return starts_with_letter(text) && take_word(text, kEndings[static_cast<std::size_t>(ending)]);
}

bool take_year(std::string_view& text, Fields& fields) {
  if (count_digits(text) != 2) return store(take_number(text, 4, 4), fields.year);
  fields.year = full_year(*take_number(text, 2, 2));
  return true;
}

// The month in the middle of a date, with the separators on both sides of it. Returns their mark.
std::optional<char> take_middle(std::string_view& text, int& month, bool& named) {
  const Separator first = take_separator(text);
  if (first.spaced && starts_with_letter(text)) take_word(text, "of ");
  named = starts_with_letter(text);
  if (!store(named ? take_month_name(text) : take_number(text, 1, 2), month)) return std::nullopt;
  if (!agree(first, take_separator(text), named)) return std::nullopt;
  return first.mark;
}

// Years outside these make eight digits more likely an id, or a date in another order.
bool take_compact_date(std::string_view& text, Fields& fields) {
  fields.year = *take_number(text, 4, 4);
  fields.month = *take_number(text, 2, 2);
  fields.day = *take_number(text, 2, 2);
  return fields.year >= 1900 && fields.year <= 2199;
}

bool take_date_from_year(std::string_view& text, Fields& fields) {
  bool named = false;
  fields.year = *take_number(text, 4, 4);
  const auto mark = take_middle(text, fields.month, named);
  if (!mark || !store(take_number(text, 1, 2), fields.day)) return false;
  if (mark == '.') take(text, '.');  // Hungarian closes the day with a point, as Croatian does the year
  return true;
}

bool take_date_from_month_name(std::string_view& text, Fields& fields) {
  if (!store(take_month_name(text), fields.month)) return false;
  const Separator first = take_separator(text);
  if (first.empty() || !store(take_number(text, 1, 2), fields.day)) return false;
  take_ordinal(text, fields.day);
  return agree(first, take_separator(text), true) && take_year(text, fields);
}

bool take_date_from_small_number(std::string_view& text, DateOrder order, Fields& fields) {
  const std::size_t size_before = text.size();
  if (!store(take_number(text, 1, 2), fields.day)) return false;
  const bool ordinal = take_ordinal(text, fields.day);
  bool named = false;
  const auto mark = take_middle(text, fields.month, named);
  const bool two_digit_year = count_digits(text) == 2;
  if (!mark || (ordinal && !named) || !take_year(text, fields)) return false;
  if (mark == '.') take(text, '.');
  if (named || order == DateOrder::kDayFirst) return true;
  if (order == DateOrder::kMonthFirst) {
    std::swap(fields.day, fields.month);
    return true;
  }
  if (order != DateOrder::kYearFirst || mark != '-' || !two_digit_year) return false;
  fields.day = std::exchange(fields.year, full_year(fields.day)) % 100;
  return size_before - text.size() == std::string_view("26-01-31").size();
}

bool take_date(std::string_view& text, DateOrder order, Fields& fields) {
  if (starts_with_letter(text) && store(take_weekday_name(text), fields.weekday)) {
    take(text, '.');
    take(text, ',');
    take_spaces(text);
  }
  switch (count_digits(text)) {
    case 0: return take_date_from_month_name(text, fields);
    case 1:
    case 2: return take_date_from_small_number(text, order, fields);
    case 4: return take_date_from_year(text, fields);
    case 8: return take_compact_date(text, fields);
    default: return false;
  }
}

bool take_seconds(std::string_view& text, Fields& fields) {
  if (!store(take_number(text, 2, 2), fields.second)) return false;
  return !(take(text, '.') || take(text, ',')) || store(take_microseconds(text), fields.microsecond);
}

// 9:30, 9:30:00 and Oracle's 09.30.00, but not 9.30, which may be an amount. After a T, also 093000.
bool take_clock(std::string_view& text, bool after_t, Fields& fields) {
  const bool compact = after_t && count_digits(text) == 6;
  if (!store(take_number(text, 1, 2), fields.hour)) return false;
  if (compact) return store(take_number(text, 2, 2), fields.minute) && take_seconds(text, fields);
  const char mark = text.starts_with('.') ? '.' : ':';
  if (!take(text, mark) || !store(take_number(text, 2, 2), fields.minute)) return false;
  return take(text, mark) ? take_seconds(text, fields) : mark == ':';
}

}  // namespace

namespace date_parts {

bool take_spaces(std::string_view& text) {
  bool any = false;
  while (take_space(text)) any = true;
  return any;
}

std::optional<int> take_number(std::string_view& text, std::size_t min_digits, std::size_t max_digits) {
  int value = 0;
  std::size_t count = 0;
  for (; count < max_digits && count < text.size() && is_digit(text[count]); ++count) {
    value = value * 10 + (text[count] - '0');
  }
  if (count < min_digits) return std::nullopt;
  text.remove_prefix(count);
  return value;
}

std::optional<int> take_month_name(std::string_view& text) { return take_name(text, kMonths); }
std::optional<int> take_weekday_name(std::string_view& text) { return take_name(text, kWeekdays); }

std::optional<int> take_microseconds(std::string_view& text) {
  std::string_view digits = take_digits(text);
  if (digits.find_first_not_of('0', 6) != std::string_view::npos) return std::nullopt;
  std::size_t places = digits.size();
  std::optional<int> value = take_number(digits, 1, 6);
  for (; value && places < 6; ++places) *value *= 10;
  return value;
}

std::optional<int> take_meridiem(std::string_view& text) {
  if (take_word(text, "am") || take_word(text, "a.m.")) return 0;
  if (take_word(text, "pm") || take_word(text, "p.m.")) return 12;
  return std::nullopt;
}

std::optional<int> take_offset(std::string_view& text) {
  if (take_word(text, "z")) return 0;
  const bool named = take_word(text, "utc") || take_word(text, "gmt");
  const bool behind = take(text, '-');
  if (!behind && !take(text, '+')) return named ? std::optional(0) : std::nullopt;
  const auto hours = take_number(text, named ? 1 : 2, 2);
  const auto minutes = take(text, ':') || count_digits(text) > 0 ? take_number(text, 2, 2) : 0;
  if (!hours || !minutes || *hours > 15 || *minutes > 59) return std::nullopt;  // PostgreSQL's limit
  return (behind ? -60 : 60) * (*hours * 60 + *minutes);
}

int full_year(int two_digits) { return two_digits + (two_digits < 69 ? 2000 : 1900); }

bool read_time(std::string_view text, Fields& fields) {
  if (text.empty()) return true;
  const bool after_t = take_word(text, "t");
  if (!after_t) take(text, ',');
  if (!(after_t || take_spaces(text)) || !take_clock(text, after_t, fields)) return false;
  take_spaces(text);
  if (!text.empty() && store(take_meridiem(text), fields.meridiem)) take_spaces(text);
  return text.empty() || (store(take_offset(text), fields.offset_seconds) && text.empty());
}

std::optional<Moment> to_moment(const Fields& fields) {
  const chrono::year_month_day date = calendar_date(fields.year, fields.month, fields.day);
  if (fields.year < 1 || !date.ok() || fields.hour > 23 || fields.minute > 59 || fields.second > 59) {
    return std::nullopt;
  }
  if (fields.weekday && chrono::weekday(date) != chrono::weekday(static_cast<unsigned>(*fields.weekday))) {
    return std::nullopt;
  }
  const int hour = fields.meridiem ? fields.hour % 12 + *fields.meridiem : fields.hour;
  // 00:30 AM and 13:00 PM say the same thing twice; 00:30 PM and 13:00 AM contradict themselves.
  if ((fields.hour == 0 || fields.hour > 12) && hour != fields.hour) return std::nullopt;
  const std::int64_t seconds = (hour * 60 + fields.minute) * 60 + fields.second;
  return Moment{fields.year, fields.month, fields.day, seconds * 1'000'000 + fields.microsecond,
                fields.offset_seconds};
}

}  // namespace date_parts

Moment Moment::at(chrono::local_time<chrono::microseconds> time) {
  const auto midnight = chrono::floor<chrono::days>(time);
  const chrono::year_month_day ymd(midnight);
  return {static_cast<int>(ymd.year()), static_cast<int>(static_cast<unsigned>(ymd.month())),
          static_cast<int>(static_cast<unsigned>(ymd.day())), (time - midnight).count(), std::nullopt};
}

chrono::local_days Moment::date() const { return chrono::local_days(calendar_date(year, month, day)); }

void Moment::append_date(std::string& out) const {
  char text[] = "0000-00-00";
  write_digits(text, 4, year);
  write_digits(text + 5, 2, month);
  write_digits(text + 8, 2, day);
  if (year > 9999) out += std::to_string(year / 10000);
  out.append(text, sizeof text - 1);
}

void Moment::append_timestamp(std::string& out) const {
  const std::int64_t seconds = microseconds / 1'000'000;
  char text[] = " 00:00:00.000000";
  write_digits(text + 1, 2, seconds / 3600);
  write_digits(text + 4, 2, seconds / 60 % 60);
  write_digits(text + 7, 2, seconds % 60);
  write_digits(text + 10, 6, microseconds % 1'000'000);
  std::string_view time(text, sizeof text - 1);
  while (time.ends_with('0')) time.remove_suffix(1);
  if (time.ends_with('.')) time.remove_suffix(1);
  append_date(out);
  out += time;
}

std::optional<Moment> read_moment(std::string_view text, DateOrder order) {
  Fields fields;
  if (!take_date(text, order, fields) || !read_time(text, fields)) return std::nullopt;
  return to_moment(fields);
}

}  // namespace lazaret::formats
