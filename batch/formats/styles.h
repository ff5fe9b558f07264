// The number format of each of a workbook's cell styles. Fonts, fills and borders say nothing about a value.
#pragma once

#include <string_view>
#include <vector>

#include "batch/formats/number_format.h"
#include "batch/formats/zip_archive.h"

namespace lazaret::formats {

// By the index that cells give. Throws FormatError past kMaxStyles.
std::vector<NumberFormat> read_styles(ZipArchive& archive, std::string_view part);

}  // namespace lazaret::formats
