// Questions about the text of one cell. All text is UTF-8.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace lazaret::formats {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// Whether the two are the same but for the case of their ASCII letters.
bool equals_ignoring_case(std::string_view one, std::string_view other);

// Parsers consume their text from the front. Each `take` removes what it names, or else leaves `text` alone.
inline bool take(std::string_view& text, char c) {
  if (!text.starts_with(c)) return false;
  text.remove_prefix(1);
  return true;
}

inline std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && is_digit(text[count])) ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

// One space of any width, breaking or not. Tabs and line ends are not spaces.
bool take_space(std::string_view& text);

// Without the white space around it, no-break spaces included.
std::string_view trim(std::string_view text);

// A name as it is compared: letters and digits only, case-folded and in one normal form.
std::string fold_name(std::string_view name);

// The length in code points, which is how PostgreSQL measures varchar(n).
std::size_t count_characters(std::string_view text);

// Any bytes made fit to quote in a message: valid UTF-8 with U+FFFD for NULs and bytes that do not decode,
// and an ellipsis in place of whatever follows the first `max_characters`.
std::string excerpt(std::string_view bytes, std::size_t max_characters = 200);

// A plain decimal with commas between its thousands, for people to read.
std::string with_thousands(std::string plain);

// Whether this is what a spreadsheet leaves of a long number, such as 1.00E+11 or 4,5E+15.
bool lost_its_digits(std::string_view text);

// true, t, yes, y, on, 1 and their opposites, in any letter case.
std::optional<bool> read_boolean(std::string_view text);

// A UUID in its canonical form, from any letter case, with or without hyphens and braces.
std::optional<std::string> read_uuid(std::string_view text);

}  // namespace lazaret::formats
