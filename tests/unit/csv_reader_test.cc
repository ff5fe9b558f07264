#include <gmock/gmock.h>
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "batch/formats/limits.h"
#include "tests/harness/reading.h"

namespace lazaret::formats {
namespace {

using namespace harness;
using namespace std::string_literals;
using testing::HasSubstr;

constexpr Flaw kBroken = Flaw::kBrokenQuote;

Dialect with(char delimiter, std::size_t columns = 0) {
  Dialect dialect;
  dialect.delimiter = delimiter;
  dialect.columns = columns;
  return dialect;
}

Cells cells_of(std::string_view line, char delimiter = ',') {
  return read_records(line, with(delimiter)).at(0).cells;
}

std::string repeated(std::string_view piece, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += piece;
  return text;
}

TEST(CsvReader, KeepsExactBytesAndPhysicalLinesUnderMixedLineEnds) {
  EXPECT_EQ(read_records("a,b\r\n\"x\r\ny\rz\",\"q\"\"r\"\r\r#1,\nlast"),
            (Records{{1, "a,b", {"a", "b"}},
                     {2, "\"x\r\ny\rz\",\"q\"\"r\"", {"x\r\ny\rz", "q\"r"}},
                     {5, "", {""}},
                     {6, "#1,", {"#1", ""}},
                     {7, "last", {"last"}}}));
}

TEST(CsvReader, FindsNoRecordInAnEmptyFileOrAfterTheLastLineEnd) {
  EXPECT_EQ(read_records(""), Records{});
  EXPECT_EQ(read_records("\xEF\xBB\xBF"), Records{});
  EXPECT_EQ(read_records("a\r\n"), (Records{{1, "a", {"a"}}}));
}

TEST(CsvReader, SkipsTheByteOrderMarkOfEachJoinedFile) {
  EXPECT_EQ(read_records("\xEF\xBB\xBF\"id\",x\n\xEF\xBB\xBF\"id\",y"),
            (Records{{1, "\"id\",x", {"id", "x"}}, {2, "\"id\",y", {"id", "y"}}}));
}

TEST(CsvReader, IgnoresCtrlZOnlyAfterARecord) {
  EXPECT_EQ(read_records("1,2\r\n\x1A"), (Records{{1, "1,2", {"1", "2"}}}));
  EXPECT_EQ(read_records("1,\"2\"\x1A"), (Records{{1, "1,\"2\"", {"1", "2"}}}));
  EXPECT_EQ(cells_of("x\x1Ay,\"2\"\x1A\n"), (Cells{"x\x1Ay", "2"}));
}

TEST(CsvReader, TakesSpacesAroundQuotesAsPaddingAndKeepsOthers) {
  EXPECT_EQ(cells_of(" \"a,b\"\t , c ,\" d \""), (Cells{"a,b", " c ", " d "}));
  EXPECT_EQ(cells_of("\t \"a\" \t\t\"b\"", '\t'), (Cells{"", "a", "", "b"}));
  EXPECT_EQ(cells_of("\"a\"  \"b c\"", ' '), (Cells{"a", "", "b c"}));
}

TEST(CsvReader, TakesAQuoteInsideAnUnquotedFieldAsText) {
  EXPECT_EQ(read_records("12\" pipe,3\n6\" pipe,4"),
            (Records{{1, "12\" pipe,3", {"12\" pipe", "3"}}, {2, "6\" pipe,4", {"6\" pipe", "4"}}}));
}

TEST(CsvReader, FlawsOnlyTheRecordWithTextAfterItsClosingQuote) {
  EXPECT_EQ(read_records("1,\"ab\"c,\"5\"\n2,d,6"),
            (Records{{1, "1,\"ab\"c,\"5\"", {"1", "\"ab\"c", "5"}, kBroken}, {2, "2,d,6", {"2", "d", "6"}}}));
}

TEST(CsvReader, KeepsTheOtherCellsOfABrokenRecordInTheirColumns) {
  EXPECT_EQ(cells_of(R"(1,"The "Big" Shop, Ltd",5)"), (Cells{"1", R"("The "Big" Shop, Ltd")", "5"}));
  EXPECT_EQ(cells_of(R"(1,"abc,10,"x, y",5)"), (Cells{"1", "\"abc", "10", "x, y", "5"}));
  EXPECT_EQ(cells_of(R"(1,"12" pipe",5)"), (Cells{"1", R"("12" pipe")", "5"}));
}

TEST(CsvReader, CutsAnUnclosedQuoteAtTheEndOfItsLine) {
  EXPECT_EQ(read_records("1,\"ab,5\r\n2,c,6\r\n3,\"d\",7"),
            (Records{{1, "1,\"ab,5", {"1", "\"ab", "5"}, kBroken},
                     {2, "2,c,6", {"2", "c", "6"}},
                     {3, "3,\"d\",7", {"3", "d", "7"}}}));
}

TEST(CsvReader, KeepsAnHonestLineBreakThatComesBeforeTheBrokenQuote) {
  EXPECT_EQ(read_records("\"a\nb\",\"c\nd,e"),
            (Records{{1, "\"a\nb\",\"c", {"a\nb", "\"c"}, kBroken}, {3, "d,e", {"d", "e"}}}));
}

TEST(CsvReader, TakesAQuoteStillOpenAtTheRecordLimitAsBroken) {
  const std::string line = std::string(1023, 'x') + "\n";
  const Records records = read_records("\"open\n" + repeated(line, 1100) + "end\"");
  ASSERT_EQ(records.size(), 1102U);
  EXPECT_EQ(records.front(), (KeptRecord{1, "\"open", {"\"open"}, kBroken}));
  EXPECT_EQ(records.back(), (KeptRecord{1102, "end\"", {"end\""}}));
}

TEST(CsvReader, SeesRecordsBetweenTwoStrayQuotesByTheirColumnOfNumbers) {
  const std::string file = "2,\"abc,10\n3,foo,5\n\n4,bar\",7";
  EXPECT_EQ(read_records(file, with(',', 3)), (Records{{1, "2,\"abc,10", {"2", "\"abc", "10"}, kBroken},
                                                       {2, "3,foo,5", {"3", "foo", "5"}},
                                                       {3, "", {""}},
                                                       {4, "4,bar\",7", {"4", "bar\"", "7"}}}));
  EXPECT_EQ(read_records(file).size(), 1U);
}

TEST(CsvReader, SeesRecordsBetweenTwoStrayQuotesByTheWrongNumberOfCells) {
  EXPECT_EQ(read_records("a,\"b,c\nd,e,f\"", with(',', 3)),
            (Records{{1, "a,\"b,c", {"a", "\"b", "c"}, kBroken}, {2, "d,e,f\"", {"d", "e", "f\""}}}));
}

TEST(CsvReader, KeepsHonestMultilineCellsWhole) {
  for (const std::string record : {"7,\"ACME\nLIMITED\",9.50", "7,\"1 High St, Leeds\nYorkshire, UK\",9.50",
                                   "7,\"too\nfew\"", "\"a\nb\",\"c\nd\",\"e\nf\""}) {
    const Records records = read_records(record, with(',', 3));
    ASSERT_EQ(records.size(), 1U) << record;
    EXPECT_EQ(records[0].raw, record);
    EXPECT_EQ(records[0].flaw, Flaw::kNone);
  }
}

// Each line both closes a quote and opens one. Cutting after every line would scan the rest again each time.
TEST(CsvReader, LeavesALongChainOfMultilineFieldsAsOneRecord) {
  const Records records = read_records(repeated("a\",\"b\n", 10'000) + "c\"\nnext,1", with(',', 2));
  ASSERT_EQ(records.size(), 2U);
  EXPECT_EQ(records[1], (KeptRecord{10'002, "next,1", {"next", "1"}}));
}

TEST(CsvReader, GivesEveryLineWithAnOpenQuoteARecordOfItsOwn) {
  const Records records = read_records(repeated("1,\"a\n", 50'000), with(',', 2));
  ASSERT_EQ(records.size(), 50'000U);
  EXPECT_EQ(records.back(), (KeptRecord{50'000, "1,\"a", {"1", "\"a"}, kBroken}));
}

TEST(CsvReader, FlawsOnlyTheRecordsWithANulOrBytesThatAreNotUtf8) {
  EXPECT_EQ(read_records("1,a\0b\n2,é\n3,CAF\xC9 X\n4,\xED\xA0\x80\n5,\uFFFD"s),
            (Records{{1, "1,a\0b"s, {"1", "a\uFFFDb"}, Flaw::kNul},
                     {2, "2,é", {"2", "é"}},
                     {3, "3,CAF\xC9 X", {"3", "CAF\uFFFD X"}, Flaw::kUndecodable},
                     {4, "4,\xED\xA0\x80", {"4", "\uFFFD\uFFFD\uFFFD"}, Flaw::kUndecodable},
                     {5, "5,\uFFFD", {"5", "\uFFFD"}}}));
}

TEST(CsvReader, FindsABadByteWhereverItIs) {
  for (std::size_t length = 1; length < 36; ++length) {
    for (std::size_t at = 0; at < length; ++at) {
      std::string line(length, 'x');
      line[at] = '\0';
      ASSERT_EQ(read_records(line).at(0).flaw, Flaw::kNul);
      line[at] = '\x80';
      ASSERT_EQ(read_records(line).at(0).flaw, Flaw::kUndecodable);
    }
  }
}

TEST(CsvReader, ReadsARecordAtTheLimitAndRefusesALongerOne) {
  const std::string cell(kMaxRecordBytes - 2, 'x');
  EXPECT_TRUE(read_records("a\n\"" + cell + "\"\r\nb").at(1).cells == Cells{cell});
  EXPECT_THAT(refusal_of([&] { read_records("a\n" + cell + "xxx\nb"); }),
              HasSubstr("line 2 is longer than the limit of 1 MiB"));
}

TEST(CsvReader, ReadsTheMostColumnsAndRefusesOneMore) {
  EXPECT_EQ(cells_of(std::string(kMaxColumns - 1, ',')).size(), kMaxColumns);
  EXPECT_THAT(refusal_of([] { read_records(std::string(kMaxColumns, ',')); }),
              HasSubstr("limit of 16384 columns"));
}

TEST(CsvReader, RefusesADelimiterThatCannotBeOne) {
  for (const char delimiter : {'"', '\n', '\xA7'}) {
    EXPECT_THAT(refusal_of([&] { read_records("a", with(delimiter)); }), HasSubstr("`delimiter`"));
  }
}

TEST(CsvReader, PassesOnAFailureOfTheSourceAndGoesOnAfterIt) {
  FailingSource source("a,b");
  const auto reader = open_reader(source, {});
  Record record;
  source.failing = true;
  EXPECT_THROW(reader->next(record), SourceFailure);
  source.failing = false;
  ASSERT_TRUE(reader->next(record));
  EXPECT_EQ(keep(record), (KeptRecord{1, "a,b", {"a", "b"}}));
}

TEST(CsvReader, ReadsTheSameWhereverABlockEnds) {
  const std::string tail = "\"a\"\"é\" ,\"b\r\nc\"\r\n\xEF\xBB\xBF\"d\"e,\"f\r\n\x1A";
  for (std::size_t shift = 0; shift <= tail.size(); ++shift) {
    const std::string file = std::string((64 << 10) - shift, 'x') + "\n" + tail;
    ASSERT_EQ(find_broken_promise(file, {}, 1), "") << shift;
  }
}

TEST(CsvReader, ReadsBackRandomCellsThatWereWrittenCorrectly) {
  const std::array<std::string, 8> pieces{"a", "12.50", "é", ",", "\"", "\n", "\r", " "};
  std::mt19937 random(1);
  std::vector<Cells> rows(8000);
  std::string file;
  for (Cells& row : rows) {
    row.resize(1 + random() % 5);
    for (std::string& cell : row) {
      for (auto count = random() % 5; count > 0; --count) cell += pieces[random() % pieces.size()];
      std::ostringstream quoted;
      quoted << std::quoted(cell, '"', '"');
      file += cell.find_first_of(",\"\r\n") == std::string::npos ? cell : quoted.str();
      file += &cell == &row.back() ? "\r\n" : ",";
    }
  }
  const Records records = read_records(file);
  ASSERT_EQ(records.size(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) ASSERT_EQ(records[i].cells, rows[i]) << records[i];
}

TEST(CsvReader, ReadsDamagedFilesTheSameInAnyBlocksAndFromAnyRecord) {
  const std::array<std::string, 18> pieces{"a",  "7",    ",",   ",",    ",\"",          "\",",
                                           "\"", "\"\"", "\n",  "\r",   "\r\n",         " ",
                                           "é",  "\xC9", "\0"s, "\x1A", "\xEF\xBB\xBF", "1,2,3\n"};
  for (unsigned seed = 1; seed <= 2000; ++seed) {
    std::mt19937 random(seed);
    const bool spans_blocks = seed % 500 == 0;
    std::string file;
    for (auto count = spans_blocks ? 100'000 : random() % 50; count > 0; --count) {
      file += pieces[random() % pieces.size()];
    }
    ASSERT_EQ(find_broken_promise(file, with(',', seed % 3 == 0 ? 0 : 1 + seed % 3), seed), "")
        << "seed " << seed;
  }
}

std::string load(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

void expect_rows_of_json(const Records& records, const std::string& json) {
  google::protobuf::ListValue rows;
  ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(json, &rows).ok());
  ASSERT_EQ(records.size(), static_cast<std::size_t>(rows.values_size()) + 1);
  for (std::size_t index = 1; const google::protobuf::Value& row : rows.values()) {
    Cells expected;
    for (const std::string& name : records[0].cells) {
      expected.push_back(row.struct_value().fields().at(name).string_value());
    }
    EXPECT_EQ(records[index].flaw, Flaw::kNone);
    EXPECT_EQ(records[index++].cells, expected);
  }
}

TEST(CsvReader, ReadsTheCsvSpectrumCases) {
  const char* data = std::getenv("LAZARET_OUTSIDE_DATA");
  const std::filesystem::path folder = std::filesystem::path(data == nullptr ? "" : data) / "csv-spectrum";
  if (data == nullptr || !is_directory(folder)) GTEST_SKIP() << "LAZARET_OUTSIDE_DATA has no csv-spectrum";
  int cases = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder / "csvs")) {
    SCOPED_TRACE(entry.path().filename());
    const std::string csv = load(entry.path());
    expect_rows_of_json(read_records(csv, with(',', cells_of(csv).size())),
                        load(folder / "json" / entry.path().filename().replace_extension("json")));
    ++cases;
  }
  EXPECT_GT(cases, 0);
}

}  // namespace
}  // namespace lazaret::formats
