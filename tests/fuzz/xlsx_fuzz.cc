// Any bytes are either refused with a FormatError or give a sheet whose text reads back cleanly. Random bytes
// seldom get past a zip's checksum, so the input is also tried as each XML part of a sound workbook.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "batch/formats/container.h"
#include "batch/formats/workbook.h"
#include "tests/harness/reading.h"
#include "tests/harness/workbook_fixture.h"

namespace lazaret::formats {
namespace {

// One row number can stand for a million rows, which would slow the search and find nothing more.
constexpr std::int64_t kMaxRows = 200;

void require(bool holds, const char* otherwise) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", otherwise);
  std::abort();
}

std::string text_of(Workbook& workbook, std::size_t sheet, std::int64_t max_rows) {
  std::string text;
  workbook.write_sheet(sheet, [&](std::string_view piece) { text += piece; }, max_rows);
  return text;
}

void check_text(const std::string& text) {
  require(text.empty() || text.back() == '\n', "the last row has no line end");
  Dialect dialect;
  dialect.sheet = true;
  harness::Records rows;
  require(harness::refusal_of([&] { rows = harness::read_records(text, dialect); }) == "not refused",
          "the text of a sheet is past a limit of the reader");
  require(std::ssize(rows) <= kMaxRows, "there are more rows than were asked for");
  for (std::int64_t number = 0; const harness::KeptRecord& row : rows) {
    require(row.line == ++number, "rows are misnumbered");
    require(row.flaw == Flaw::kNone || row.flaw == Flaw::kNul, "a row is not well-formed CSV");
    require(row.cells.size() == 1 || !row.cells.back().empty(), "a row ends in an empty cell");
  }
}

void check_file(std::string_view bytes) {
  MemorySource source(bytes);
  harness::refusal_of([&] {
    const Container container = identify(source);
    if (container == Container::kGzip) gunzip(source, [](std::string_view) {});
    if (container != Container::kWorkbook) return;
    Workbook workbook(source);
    for (std::size_t sheet = 0; sheet < workbook.sheets().size(); ++sheet) {
      const std::string text = text_of(workbook, sheet, kMaxRows);
      check_text(text);
      require(text.starts_with(text_of(workbook, sheet, 1)), "the first row depends on how many are read");
    }
  });
}

void check_parts(const harness::ZipParts& parts) {
  check_file(harness::make_zip(parts, harness::Packing::kStored));
}

void check_as_parts(const std::string& input) {
  const harness::WorkbookFixture sound{
      .sheets = {{"Sheet1",
                  R"(<row><c t="s"><v>0</v></c><c s="1"><v>46053.5</v></c><c s="2"><v>7</v></c></row>)"}},
      .shared_strings = "<si><t>a</t></si>",
      .format_codes = {"00000", "h:mm", "[h]:mm"}};
  harness::WorkbookFixture book = sound;
  book.sheets[0].rows = input;
  check_parts(book.parts());

  book = sound;
  book.shared_strings = input;
  check_parts(book.parts());

  // As the values themselves, which needs no lucky markup.
  book = sound;
  book.format_codes[0] = input;
  book.sheets[0].rows +=
      harness::rows_xml({{harness::text_cell(input), harness::number_cell(input), harness::date_cell(input),
                          "<c t=\"d\"><v>" + input + "</v></c>"}});
  check_parts(book.parts());

  for (const char* name : {"xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"}) {
    harness::ZipParts parts = sound.parts();
    parts[name].insert(parts[name].find('>') + 1, input);
    check_parts(parts);
  }
}

}  // namespace
}  // namespace lazaret::formats

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string input(data, data + size);
  lazaret::formats::check_file(input);
  lazaret::formats::check_as_parts(input);
  return 0;
}
