// Questions about the text of one cell. All text is UTF-8.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace lazaret::formats {

// Without the white space around it, no-break spaces included.
std::string_view trim(std::string_view text);

// A name as it is compared: letters and digits only, case-folded and in one normal form.
std::string fold_name(std::string_view name);

// The length in code points, which is how PostgreSQL measures varchar(n).
std::size_t count_characters(std::string_view text);

// Any bytes made fit to quote in a message: valid UTF-8 with U+FFFD for NULs and bytes that do not decode,
// cut to `max_characters` with an ellipsis.
std::string excerpt(std::string_view bytes, std::size_t max_characters = 200);

// Whether this is what a spreadsheet leaves of a long number, such as 1.00E+11 or 4,5E+15.
bool lost_its_digits(std::string_view text);

// true, t, yes, y, on, 1 and their opposites, in any letter case.
std::optional<bool> read_boolean(std::string_view text);

// A UUID in its canonical form, from any letter case, with or without hyphens and braces.
std::optional<std::string> read_uuid(std::string_view text);

}  // namespace lazaret::formats
