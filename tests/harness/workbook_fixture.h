// Builds xlsx, zip and gzip files in memory, so that a test shows its input instead of pointing at a binary.
//
//   make_workbook({{text_cell("Date"), text_cell("Amount")}, {date_cell("46053"), number_cell("120.5")}})
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lazaret::harness {

// A cell is its XML, and takes the column after the one before it.
using SheetRow = std::vector<std::string>;

std::string text_cell(std::string_view text);
std::string number_cell(std::string_view stored);  // as the file holds it: "76912.070000000007"
std::string date_cell(std::string_view day_number);
std::string empty_cell();

// What goes inside <sheetData>, from row 1.
std::string rows_xml(const std::vector<SheetRow>& rows);

// Contents by name.
using ZipParts = std::map<std::string, std::string>;

struct WorkbookFixture {
  struct Sheet {
    std::string name;
    std::string rows;  // what goes inside <sheetData>
  };

  std::vector<Sheet> sheets{};              // kept as xl/worksheets/sheet1.xml and so on
  std::string shared_strings{};             // what goes inside <sst>
  std::vector<std::string> format_codes{};  // of styles 2 and up. Style 0 is General, and 1 is a date.
  bool days_from_1904 = false;

  // For a test that changes a part before it calls make_zip().
  ZipParts parts() const;
  std::string bytes() const;
};

// A workbook with one sheet, named Sheet1.
std::string make_workbook(const std::vector<SheetRow>& rows);

enum class Packing { kDeflated, kStored };
std::string make_zip(const ZipParts& parts, Packing packing = Packing::kDeflated);

std::string make_gzip(std::string_view bytes);

}  // namespace lazaret::harness
