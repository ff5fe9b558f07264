// A workbook keeps dates, times and codes as plain numbers, and only a cell's number format tells them apart.
// This reads that much of a format, and spells a number accordingly, as workbook.h lists.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lazaret::formats {

struct NumberFormat {
  enum class Kind : std::uint8_t { kNumber, kDate, kTimeOfDay, kElapsedTime };

  Kind kind = Kind::kNumber;
  std::uint8_t zero_padded_width = 0;
};

// A format that a workbook may use by its number alone.
NumberFormat built_in_format(std::uint64_t id);

// From a code such as dd/mm/yyyy or #,##0.00;[Red]-#,##0.00.
NumberFormat read_format_code(std::string_view code);

// Each appends the spelling of a cell's stored value, or appends nothing and returns false if it is
// malformed.
bool append_number_cell(std::string& out, std::string_view stored, NumberFormat format, bool days_from_1904);
bool append_date_cell(std::string& out, std::string_view stored, NumberFormat format);

}  // namespace lazaret::formats
