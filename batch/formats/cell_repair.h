// Finds what PostgreSQL would refuse in text (bytes that are not UTF-8, and NUL) and puts U+FFFD in its
// place.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "batch/formats/record_reader.h"

namespace lazaret::formats {

// kUndecodable, kNul or kNone. ASCII costs one test for every eight bytes.
Flaw find_text_flaw(std::string_view text);

// Points the cells at repaired copies of their text, which `storage` holds.
void repair_cells(std::vector<Cell>& cells, std::string& storage);

}  // namespace lazaret::formats
