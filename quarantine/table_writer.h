// Writes tables for people, as CSV, xlsx or a printable page. In each of them text stays text: no cell
// becomes a formula or markup, and leading zeros stay.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "batch/formats/byte_source.h"

namespace lazaret::quarantine {

struct TableCell {
  enum Kind {
    kText,
    kValue,   // a plain decimal or an ISO date. In a workbook it is text, which no locale respells.
    kFigure,  // a plain decimal, to be added up
  };

  std::string text;
  Kind kind = kText;
  bool is_marked = false;
};

// Nothing is complete until finish().
class TableWriter {
 public:
  virtual ~TableWriter() = default;

  // In a workbook each table is a sheet. `name` is ours, not a user's.
  virtual void begin_table(const std::string& name, const std::vector<std::string>& headers) = 0;
  virtual void add_row(const std::vector<TableCell>& cells) = 0;
  virtual void finish() = 0;
};

std::unique_ptr<TableWriter> write_csv(formats::ByteSink sink);
std::unique_ptr<TableWriter> write_xlsx(formats::ByteSink sink);
std::unique_ptr<TableWriter> write_html(formats::ByteSink sink, const std::string& title);

// The longest text that a workbook's cell holds, with room to spare.
constexpr std::size_t kMaxCellCharacters = 16'000;

// A CSV has an apostrophe before text that a spreadsheet would take for something else. This takes it off.
std::string_view without_guard(std::string_view text);

}  // namespace lazaret::quarantine
