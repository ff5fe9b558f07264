// Turns the XML of one worksheet into the text that workbook.h describes.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "batch/formats/byte_source.h"
#include "batch/formats/number_format.h"
#include "batch/formats/shared_strings.h"
#include "batch/formats/zip_archive.h"

namespace lazaret::formats {

// What a cell's stored value means depends on these, which all sheets share.
struct CellTables {
  SharedStrings strings;
  std::vector<NumberFormat> formats;
  bool days_from_1904 = false;
};

void write_sheet_text(ZipArchive& archive, std::string_view part, const CellTables& tables,
                      const ByteSink& sink, std::int64_t max_rows);

}  // namespace lazaret::formats
