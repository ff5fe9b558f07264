#include "batch/formats/workbook.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "batch/formats/limits.h"
#include "tests/harness/reading.h"
#include "tests/harness/workbook_fixture.h"

namespace lazaret::formats {
namespace {

using namespace harness;
using namespace std::string_literals;
using testing::HasSubstr;

const char* const kSheet = "xl/worksheets/sheet1.xml";

std::string text_of(std::string_view bytes, std::size_t sheet = 0, std::int64_t max_rows = INT64_MAX) {
  MemorySource source(bytes);
  std::string text;
  Workbook(source).write_sheet(sheet, [&](std::string_view piece) { text += piece; }, max_rows);
  return text;
}

std::string refusal_for(std::string_view bytes) {
  MemorySource source(bytes);
  return refusal_of([&] { Workbook(source).write_sheet(0, [](std::string_view) {}); });
}

WorkbookFixture book(const std::string& rows, const std::string& shared_strings = "") {
  return {.sheets = {{"Sheet1", rows}}, .shared_strings = shared_strings};
}

std::string row_of(const std::string& cells, const std::string& shared_strings = "") {
  return text_of(book("<row>" + cells + "</row>", shared_strings).bytes());
}

std::string shown(const std::string& stored, const std::string& format_code = "General") {
  WorkbookFixture fixture = book(R"(<row><c s="2"><v>)" + stored + "</v></c></row>");
  fixture.format_codes = {format_code};
  const std::string text = text_of(fixture.bytes());
  return text.substr(0, text.size() - 1);
}

void replace_all(ZipParts& parts, const std::string& from, const std::string& to) {
  for (auto& [name, xml] : parts) {
    for (auto at = xml.find(from); at != std::string::npos; at = xml.find(from, at + to.size())) {
      xml.replace(at, from.size(), to);
    }
  }
}

// A workbook whose one cell is a date, with one change to its XML.
std::string changed(const std::string& from, const std::string& to) {
  ZipParts parts = book(rows_xml({{date_cell("46053")}})).parts();
  replace_all(parts, from, to);
  return make_zip(parts);
}

std::string repeated(std::string_view piece, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += piece;
  return text;
}

TEST(Workbook, ReadsBackAsRecordsNumberedByRowWithNativeCells) {
  const std::string text =
      text_of(make_workbook({{text_cell("a,\"b\"\r\nc")},
                             {},
                             {text_cell("0139"), number_cell("100245"), empty_cell(), date_cell("46053")}}));
  Dialect dialect;
  dialect.sheet = true;
  EXPECT_EQ(read_records(text, dialect),
            (Records{{1, "\"a,\"\"b\"\"\r\nc\"", {"a,\"b\"\r\nc"}},
                     {2, "", {""}},
                     {3, "\"0139\",100245,,2026-01-31", {"0139", "100245", "", "2026-01-31"}}}));
  MemorySource source(text);
  const auto reader = open_reader(source, dialect);
  Record record;
  for (int row = 1; row <= 3; ++row) ASSERT_TRUE(reader->next(record));
  std::string kinds;
  for (const Cell& cell : record.cells) kinds += cell.native ? "native " : "text ";
  EXPECT_EQ(kinds, "text native text native ");
}

TEST(Workbook, ListsItsWorksheetsInOrderWithoutCharts) {
  ZipParts parts =
      WorkbookFixture{.sheets = {{"Zoo & Co ", ""}, {"Chart", ""}, {"April", rows_xml({{number_cell("4")}})}}}
          .parts();
  replace_all(parts, R"(worksheet" Target="worksheets/sheet2)", R"(chartsheet" Target="worksheets/sheet2)");
  const std::string bytes = make_zip(parts);
  TricklingSource source(bytes, 1);
  EXPECT_EQ(Workbook(source).sheets(), (Cells{"Zoo & Co ", "April"}));
  EXPECT_EQ(text_of(bytes, 0), "");
  EXPECT_EQ(text_of(bytes, 1), "4\n");
}

TEST(Workbook, FindsPartsThroughTheirRelationships) {
  for (const std::string target : {"/Data/My%20Rows.xml", "../data/./my rows.xml", "..\\Data\\My Rows.xml"}) {
    ZipParts parts = book(rows_xml({{number_cell("1")}})).parts();
    parts["Data/My Rows.xml"] = book(rows_xml({{number_cell("2")}})).parts().at(kSheet);
    replace_all(parts, "worksheets/sheet1.xml", target);
    EXPECT_EQ(text_of(make_zip(parts)), "2\n") << target;
  }
}

TEST(Workbook, ReadsStrictAndPrefixedXmlAndSkipsExtensions) {
  ZipParts parts = book("").parts();
  parts[kSheet] =
      R"(<x:worksheet xmlns:x="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns="urn:other">
      <x:sheetData><x:row><x:c s="1"><x:v>46053</x:v><v>9</v></x:c><c><x:v>9</x:v></c></x:row></x:sheetData></x:worksheet>)";
  EXPECT_EQ(text_of(make_zip(parts)), "2026-01-31\n");
  replace_all(parts, "schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml");
  replace_all(parts, "schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument");
  EXPECT_EQ(text_of(make_zip(parts)), "2026-01-31\n");
}

TEST(Workbook, CountsOnlyCellStylesAndOneOfTheirAlternatives) {
  EXPECT_EQ(text_of(changed("<cellXfs>", R"(<cellStyleXfs><xf numFmtId="0"/></cellStyleXfs><cellXfs>)")),
            "2026-01-31\n");
  EXPECT_EQ(text_of(changed("</cellXfs>",
                            R"(</cellXfs><dxfs><dxf><numFmt numFmtId="14" formatCode="0"/></dxf></dxfs>)")),
            "2026-01-31\n");
  EXPECT_EQ(text_of(changed(
                R"(<xf numFmtId="0"/>)",
                R"(<m:AlternateContent xmlns:m="http://schemas.openxmlformats.org/markup-compatibility/2006">
                               <m:Choice><xf/></m:Choice><m:Fallback><xf/></m:Fallback></m:AlternateContent>)")),
            "2026-01-31\n");
}

TEST(Workbook, JoinsRichTextAndLeavesOutPhoneticGuides) {
  EXPECT_EQ(row_of(R"(<c t="s"><v>2</v></c><c t="s"><v>1</v></c><c t="s"><v>0</v></c>
                      <c t="inlineStr"><is> <r><t>in</t></r> <r><t>line</t></r> </is></c>)",
                   "<si><r><rPr><b/></rPr><t>Acme </t></r>\n<r><t>Ltd</t></r></si><si/>"
                   "<si><t>東京</t><rPh><t>トウキョウ</t></rPh></si>"),
            "\"東京\",,\"Acme Ltd\",\"inline\"\n");
}

TEST(Workbook, UndoesEscapesOnce) {
  EXPECT_EQ(row_of(text_cell("a_x000D_b _x005F_x0041_ _xD83D__xDCB6_ _xD83D_ _xyz_ __x0041_ _x00")),
            "\"a\rb _x0041_ 💶 \uFFFD _xyz_ _A _x00\"\n");
}

TEST(Workbook, GivesCachedValuesBooleansAndErrors) {
  EXPECT_EQ(
      row_of(R"(<c><f>1+1</f><v>2</v></c><c t="str"><f>A1</f><v> x_x0009_</v></c><c t="str"><f>""</f><v/></c>
                      <c t="b"><v>1</v></c><c t="b"><v>0</v></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c>)"),
      "2,\" x\t\",,TRUE,FALSE,#DIV/0!\n");
}

TEST(Workbook, NeverTakesAFormulaWithNoValueForAnEmptyCell) {
  EXPECT_EQ(row_of(R"(<c><f>A2</f></c><c><f>A2</f><v/></c><c t="str"><f>A2</f></c>)"),
            "#NO-VALUE!,#NO-VALUE!,#NO-VALUE!\n");
}

TEST(Workbook, GivesAMalformedValueAsText) {
  EXPECT_EQ(
      row_of(
          R"(<c><v>1,5</v></c><c><v>NaN</v></c><c><v>1e400</v></c><c t="e"><v>#a,b</v></c><c t="d"><v>x</v></c>)"),
      "\"1,5\",\"NaN\",\"1e400\",\"#a,b\",\"x\"\n");
}

TEST(Workbook, GivesNumbersToFifteenDigitsInPlainNotation) {
  EXPECT_EQ(shown("76912.070000000007"), "76912.07");
  EXPECT_EQ(shown("-0.29999999999999999"), "-0.3");
  EXPECT_EQ(shown("99.999999999999986"), "100");
  EXPECT_EQ(shown("1.5E-7"), "0.00000015");
  EXPECT_EQ(shown("1.2E+11"), "120000000000");
  EXPECT_EQ(shown("-0"), "0");
  EXPECT_EQ(shown("999999999999999"), "999999999999999");
  EXPECT_EQ(shown("1234.567", "#,##0.00"), "1234.567");
}

TEST(Workbook, ShowsThatALongNumberHasLostDigits) {
  EXPECT_EQ(shown("123456789012345678", "0"), "1.23456789012346E+17");
  EXPECT_EQ(shown("-1000000000000000"), "-1E+15");
}

TEST(Workbook, PadsWholeNumbersUnderAnAllZerosFormat) {
  EXPECT_EQ(shown("139", "00000"), "00139");
  EXPECT_EQ(shown("0", "000"), "000");
  EXPECT_EQ(shown("123400", "00000"), "123400");
  EXPECT_EQ(shown("1.5", "00000"), "1.5");
  EXPECT_EQ(shown("7", "000.00"), "7");
}

TEST(Workbook, KnowsADateByItsFormat) {
  for (const char* code :
       {"dd/mm/yyyy", "[$-409]D\\-MMM\\-YY;@", "mmm", "yyyy\"年\"m\"月\"", "[Red]d/m/yy h:mm:ss.000"}) {
    EXPECT_EQ(shown("46053", code), "2026-01-31") << code;
  }
  for (const char* code : {"0\" days\"", "\\d0", "[Red]General", "[Magenta]#,##0", "#,##0.00 USD", "[$SEK] 0",
                           "0_m", "@", "0.00E+00", "\"day\"General"}) {
    EXPECT_EQ(shown("46053", code), "46053") << code;
  }
  EXPECT_EQ(shown("46053.395833333336", "dd/mm/yyyy"), "2026-01-31 09:30:00");
  EXPECT_EQ(shown("-5", "dd/mm/yyyy"), "-5");
}

TEST(Workbook, GivesTimesWithoutInventingOrHidingADate) {
  EXPECT_EQ(shown("0.39583333333333331", "h:mm AM/PM"), "09:30:00");
  EXPECT_EQ(shown("0", "mm:ss.0"), "00:00:00");
  EXPECT_EQ(shown("1.5", "[h]:mm"), "36:00:00");
  EXPECT_EQ(shown("46053.5", "hh:mm"), "2026-01-31 12:00:00");
}

TEST(Workbook, CountsDaysFrom1904WhenItSaysSo) {
  const std::string bytes = changed(R"(date1904="false")", R"(date1904="1")");
  MemorySource source(bytes);
  EXPECT_TRUE(Workbook(source).days_from_1904());
  EXPECT_EQ(text_of(bytes), "2030-02-01\n");
}

TEST(Workbook, ReadsDatesStoredAsIsoText) {
  EXPECT_EQ(row_of(R"(<c t="d"><v>2026-01-31T00:00:00.000Z</v></c><c t="d"><v>2026-01-31T09:30:00</v></c>
                      <c t="d"><v>09:30:00</v></c>)"),
            "2026-01-31,2026-01-31 09:30:00,09:30:00\n");
}

TEST(Workbook, PlacesCellsWithOrWithoutReferencesAndDropsTrailingEmptyOnes) {
  EXPECT_EQ(text_of(book(R"(<row r="2" hidden="1"><c r="C2"><v>1</v></c><c><v>2</v></c><c r="Z2" s="1"/></row>
                            <row><c><v>3</v></c></row><row><c r="B5"><v>4</v></c></row><row/>)")
                        .bytes()),
            "\n,,1,2\n3\n\n,4\n\n");
}

TEST(Workbook, RefusesRowsOrCellsOutOfOrder) {
  for (const char* rows : {R"(<row r="2"/><row r="1"/>)", R"(<row r="1"/><row r="1"/>)", R"(<row r="0"/>)",
                           R"(<row><c r="B1"/><c r="A1"/></row>)", R"(<row><c r="A1"/><c r="A1"/></row>)",
                           R"(<row r="1"><c r="A2"/></row>)", "<row><row/></row>", "<c/>"}) {
    EXPECT_THAT(refusal_for(book(rows).bytes()), HasSubstr("out of order")) << rows;
  }
}

TEST(Workbook, StopsAfterTheRowsAskedFor) {
  const std::string bytes =
      book(R"(<row><c><v>1</v></c></row><row r="9"><c><v>2</v></c></row><unclosed>)").bytes();
  EXPECT_EQ(text_of(bytes, 0, 0), "");
  EXPECT_EQ(text_of(bytes, 0, 1), "1\n");
  EXPECT_EQ(text_of(bytes, 0, 3), "1\n\n\n");
  EXPECT_THAT(refusal_for(bytes), HasSubstr("sheet1.xml cannot be read"));
}

TEST(Workbook, RefusesDamageInsteadOfReadingLess) {
  EXPECT_THAT(refusal_for(changed("</sheetData></worksheet>", "")), HasSubstr("cannot be read"));
  EXPECT_THAT(refusal_for(changed("<worksheet xmlns=\"http", "<worksheet xmlns=\"x")),
              HasSubstr("no table of cells"));
  EXPECT_THAT(refusal_for(changed("sheet1.xml", "gone.xml")), HasSubstr("gone.xml is missing"));
  EXPECT_THAT(refusal_for(changed("styles.xml", "gone.xml")), HasSubstr("gone.xml is missing"));
  EXPECT_THAT(refusal_for(changed("s=\"1\"", "t=\"s\"")), HasSubstr("text of a cell in row 1 is missing"));
  EXPECT_THAT(refusal_for(changed("<sheets>", R"(<sheets><sheet r:id="sheet1"/>)")),
              HasSubstr("the same part"));
  EXPECT_THAT(refusal_for(WorkbookFixture{}.bytes()), HasSubstr("no sheet"));
}

TEST(Workbook, RefusesAChangedDigitByTheChecksum) {
  std::string bytes = make_zip(book(rows_xml({{number_cell("120.5")}})).parts(), Packing::kStored);
  bytes[bytes.find("120.5")] = '9';
  EXPECT_THAT(refusal_for(bytes), HasSubstr("checksum"));
}

TEST(Workbook, RefusesADoctype) {
  EXPECT_THAT(refusal_for(changed("<sst", "<!DOCTYPE sst [<!ENTITY a \"b\">]><sst")), HasSubstr("DOCTYPE"));
}

TEST(Workbook, PassesOnWhatTheSourceAndTheSinkThrow) {
  const std::string bytes = book(R"(<row r="100000"/>)").bytes();
  FailingSource source(bytes);
  Workbook workbook(source);
  EXPECT_THROW(workbook.write_sheet(0, [](std::string_view) { throw std::domain_error("sink"); }),
               std::domain_error);
  source.failing = true;
  EXPECT_THROW(workbook.write_sheet(0, [](std::string_view) {}), SourceFailure);
  EXPECT_THROW(Workbook{source}, SourceFailure);
}

// The workbook with another unpacked size for its sheet in the zip's directory.
std::string claiming(std::string bytes, const std::string& four_bytes) {
  return bytes.replace(bytes.rfind(kSheet) - 22, 4, four_bytes);
}

TEST(WorkbookLimits, RefusesAZipThatUnpacksToGigabytesWhateverItClaims) {
  const std::string bytes = book(repeated("<row/>", 1000)).bytes();
  EXPECT_THAT(refusal_for(claiming(bytes, "\0\0\0\xF0"s)), HasSubstr("more than 256 MiB"));
  EXPECT_THAT(refusal_for(claiming(bytes, "\x10\0\0\0"s)), HasSubstr("The workbook is damaged"));
}

TEST(WorkbookLimits, RefusesASharedStringRepeatedIntoTooMuchText) {
  const std::string string = "<si><t>" + std::string(1'000'000, 'x') + "</t></si>";
  const std::string cell = R"(<c t="s"><v>0</v></c>)";
  EXPECT_THAT(refusal_for(book(repeated("<row>" + cell + "</row>", 5000), string).bytes()),
              HasSubstr("more than 256 MiB"));
  EXPECT_THAT(refusal_for(book("<row>" + cell + cell + "</row>", string).bytes()),
              HasSubstr("Row 1 is longer than the limit of 1 MiB"));
}

TEST(WorkbookLimits, RefusesTooManySharedStrings) {
  ZipParts parts =
      book("", repeated("<si><t>" + std::string(kMaxRecordBytes, 'x') + "</t></si>", 256)).parts();
  // Bytes that do not pack earn the file the right to unpack that far.
  std::minstd_rand random(1);
  for (int i = 0; i < 2'000'000; ++i) parts["noise"] += static_cast<char>(random());
  EXPECT_THAT(refusal_for(make_zip(parts)), HasSubstr("limit of 256 MiB of text"));
}

TEST(WorkbookLimits, RefusesAHugeCellOrTag) {
  EXPECT_THAT(refusal_for(changed("46053", std::string(kMaxRecordBytes + 1, '1'))),
              HasSubstr("limit of 1 MiB"));
  EXPECT_THAT(refusal_for(changed("s=\"1", "s=\"" + std::string(kMaxXmlParserBytes, '1'))),
              HasSubstr("limit of 8 MiB"));
}

TEST(WorkbookLimits, ReadsTheLastRowAndColumnAndRefusesLaterOnes) {
  EXPECT_TRUE(text_of(book(R"(<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>)").bytes()) ==
              std::string(kMaxSheetRows - 1, '\n') + std::string(kMaxColumns - 1, ',') + "1\n");
  for (const char* rows :
       {R"(<row r="1048577"/>)", R"(<row r="9999999999999"/>)", R"(<row r="1048576"/><row/>)"}) {
    EXPECT_THAT(refusal_for(book(rows).bytes()), HasSubstr("limit of 1048576 rows")) << rows;
  }
  for (const std::string cells :
       {R"(<c r="XFE1"/>)", R"(<c r="ZZZZZZZZZZZZZZZZ1"/>)", R"(<c r="XFD1"/><c/>)"}) {
    EXPECT_THAT(refusal_for(book("<row>" + cells + "</row>").bytes()), HasSubstr("limit of 16384 columns"))
        << cells;
  }
}

TEST(WorkbookLimits, RefusesDeepNesting) {
  const auto nested = [](std::size_t depth) {
    return book(repeated("<a>", depth) + repeated("</a>", depth)).bytes();
  };
  EXPECT_EQ(text_of(nested(kMaxXmlDepth - 2)), "");
  EXPECT_THAT(refusal_for(nested(kMaxXmlDepth - 1)), HasSubstr("limit of 64 levels"));
}

TEST(WorkbookLimits, RefusesTooManyStylesOrSheets) {
  EXPECT_THAT(refusal_for(changed("<cellXfs>", "<cellXfs>" + repeated("<xf/>", kMaxStyles))),
              HasSubstr("limit of 1048576 styles"));
  EXPECT_THAT(refusal_for(changed("<sheets>", "<sheets>" + repeated("<sheet/>", kMaxWorkbookParts))),
              HasSubstr("limit of 65535 entries"));
}

TEST(WorkbookLimits, RefusesAHugeListOfParts) {
  ZipParts parts;
  for (int i = 0; i < 300; ++i) parts[std::string(60'000, 'x') + std::to_string(i)] = "";
  EXPECT_THAT(refusal_for(make_zip(parts, Packing::kStored)), HasSubstr("65535 parts or 16 MiB"));

  const std::string zip64_end =
      "PK\6\6" + std::string(28, '\0') + "\0\0\0\1\0\0\0\0"s + std::string(16, '\0');
  EXPECT_THAT(refusal_for(zip64_end + "PK\6\7" + std::string(16, '\0') + make_zip({})),
              HasSubstr("65535 parts"));
}

}  // namespace
}  // namespace lazaret::formats
