// An xlsx workbook, streamed. Memory holds its shared strings and one row.
//
// A sheet is turned into text once, and read from there like any delimited file (Dialect::sheet), so that an
// import can resume in the middle of it. The text is UTF-8 CSV with one record for each row from row 1, empty
// rows too. Text cells are always quoted, and other cells never: "Acme",120.5,2026-01-31,TRUE,#N/A
// Hidden rows and columns are included. A row's trailing empty cells are left out.
//
//   number                        15 significant digits, as Excel shows them, in plain notation however small
//   number of 16 digits or more   1.23456789012346E+17, since its last digits are lost
//   whole number styled 00000     00139
//   number styled as a date       2026-01-31, or 2026-01-31 09:30:00 unless it is midnight
//   number styled as a time       09:30:00, or 36:00:00 for an elapsed time
//   formula                       its cached value, or #NO-VALUE! if it was never calculated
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
