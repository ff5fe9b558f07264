// An xlsx workbook, streamed. Memory holds its shared strings and one row.
//
// A sheet is turned into text once, and read from there like any delimited file (Dialect::sheet), so that an
// import can resume in the middle of it. The text is UTF-8 CSV with one record for each row from row 1, empty
// rows too. Text cells are always quoted, and other cells never: "Acme",120.5,2026-01-31,TRUE,#N/A
// Numbers have 15 significant digits, as Excel shows them. Hidden rows and columns are included.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "batch/formats/byte_source.h"

namespace lazaret::formats {

// Every member throws FormatError for a workbook that is damaged or past a limit.
class Workbook {
 public:
  // `source` must outlive the workbook.
  explicit Workbook(ByteSource& source);
  ~Workbook();

  // The names of its worksheets, in order. Chart sheets are left out.
  const std::vector<std::string>& sheets() const;

  bool days_from_1904() const;

  // A zip's checksum fails only after the last cell, so the text can be trusted only once this has returned,
  // and only if `max_rows` did not cut it short.
  void write_sheet(std::size_t index, const ByteSink& sink,
                   std::int64_t max_rows = std::numeric_limits<std::int64_t>::max());

 private:
  class Package;
  std::unique_ptr<Package> package_;
};

}  // namespace lazaret::formats
