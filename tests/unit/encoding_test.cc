#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unicode/ucnv.h>

#include <array>

#include "tests/harness/reading.h"

namespace lazaret::formats {
namespace {

using namespace harness;
using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;

Dialect in(const std::string& encoding, char delimiter = ',') {
  Dialect dialect;
  dialect.encoding = encoding;
  dialect.delimiter = delimiter;
  return dialect;
}

std::string encoded(std::string_view text, const std::string& encoding) {
  std::string bytes(text.size() * 4 + 8, '\0');
  UErrorCode status = U_ZERO_ERROR;
  const int length = ucnv_convert(encoding.c_str(), "utf-8", bytes.data(), static_cast<int>(bytes.size()),
                                  text.data(), static_cast<int>(text.size()), &status);
  EXPECT_TRUE(U_SUCCESS(status)) << u_errorName(status);
  bytes.resize(static_cast<std::size_t>(length));
  return bytes;
}

std::string resolved(const std::string& stated, std::string_view bytes) {
  MemorySource source(bytes);
  return resolve_encoding(stated, source);
}

TEST(Encoding, GivesUtf8CellsAndTheSourcesOwnBytes) {
  EXPECT_EQ(read_records("\x80 5,Caf\xE9\r\n\xA3,x", in("windows-1252")),
            (Records{{1, "\x80 5,Caf\xE9", {"€ 5", "Café"}}, {2, "\xA3,x", {"£", "x"}}}));
}

TEST(Encoding, DoesNotSplitOnADelimiterThatIsPartOfACharacter) {
  EXPECT_EQ(read_records("\x83||\x95\\\n", in("Shift_JIS", '|')),
            (Records{{1, "\x83||\x95\\", {"ポ", "表"}}}));
  // The bytes of these three are those of a line end, a comma and a quote.
  EXPECT_EQ(read_records(encoded("\u0A0D\u2C22\u222C", "utf-16le"), in("utf-16le")).at(0).cells,
            Cells{"\u0A0D\u2C22\u222C"});
}

TEST(Encoding, ReadsUtf16AndUtf32WithOrWithoutAMark) {
  for (const std::string encoding : {"utf-16le", "utf-16be", "utf-32le", "utf-32be"}) {
    for (const std::string mark : {"", "\uFEFF"}) {
      SCOPED_TRACE(encoding + mark);
      const std::string file = encoded(mark + "\"é\",💶\r\nb", encoding);
      EXPECT_EQ(
          read_records(file, in(resolved(encoding, file))),
          (Records{{1, encoded("\"é\",💶", encoding), {"é", "💶"}}, {2, encoded("b", encoding), {"b"}}}));
    }
  }
}

TEST(Encoding, ReportsPositionsInTheSourcesBytes) {
  const std::string file = encoded("\uFEFFé,💶\r\nb", "utf-16be");
  MemorySource source(file);
  const auto reader = open_reader(source, in("utf-16be"));
  Record record;
  ASSERT_TRUE(reader->next(record));
  EXPECT_EQ(reader->position(), (Position{14, 2}));
}

TEST(Encoding, FlawsOnlyTheRecordThatDoesNotDecode) {
  constexpr Flaw kBad = Flaw::kUndecodable;
  EXPECT_EQ(read_records("a\x83,1\x83\nb", in("Shift_JIS")),
            (Records{{1, "a\x83,1\x83", {"a\uFFFD", "1\uFFFD"}, kBad}, {2, "b", {"b"}}}));
  EXPECT_EQ(read_records("\x3D\xD8\n\0x\0\n\0y"s, in("utf-16le")),
            (Records{{1, "\x3D\xD8", {"\uFFFD"}, kBad}, {2, "x\0"s, {"x"}}, {3, "y", {"\uFFFD"}, kBad}}));
  EXPECT_EQ(read_records("\xE9\nb", in("us-ascii")),
            (Records{{1, "\xE9", {"\uFFFD"}, kBad}, {2, "b", {"b"}}}));
}

TEST(Encoding, NeverFallsBackToAnotherEncoding) {
  EXPECT_EQ(resolved("utf-8", "a\0,\0b\0"s), "utf-8");
  EXPECT_EQ(read_records("a\0,\0b\0"s).at(0).flaw, Flaw::kNul);
  EXPECT_EQ(read_records("é", in("windows-1252")).at(0).cells, Cells{"Ã©"});
}

TEST(Encoding, IgnoresTheCtrlZThatEndsADosFile) {
  for (const std::string encoding : {"cp850", "Shift_JIS", "windows-1252"}) {
    EXPECT_EQ(read_records("a\r\n\x1A", in(encoding)), (Records{{1, "a", {"a"}}})) << encoding;
  }
}

TEST(Encoding, TakesOnlyAMissingByteOrderFromTheMark) {
  EXPECT_EQ(resolved("UTF-16", "\xFF\xFEx\0"s), "utf-16le");
  EXPECT_EQ(resolved("utf16", "\xFE\xFF\0x"s), "utf-16be");
  EXPECT_EQ(resolved("utf-32", "\xFF\xFE\0\0"s), "utf-32le");
  EXPECT_EQ(resolved("UTF8", "\xEF\xBB\xBFx"), "UTF8");
  EXPECT_THAT(refusal_of([] { resolved("utf-16", "x\0"s); }), HasSubstr("Set `encoding` to utf-16le"));
}

TEST(Encoding, RefusesTheMarkOfAnotherEncoding) {
  EXPECT_THAT(refusal_of([] { resolved("utf-8", "\xFF\xFEx\0"s); }), HasSubstr("Set `encoding` to utf-16le"));
  EXPECT_THAT(refusal_of([] { resolved("utf-16le", "\xFE\xFF"); }), HasSubstr("Set `encoding` to utf-16be"));
  EXPECT_THAT(refusal_of([] { resolved("latin1", "\xEF\xBB\xBF"); }), HasSubstr("Set `encoding` to utf-8"));
}

TEST(Encoding, RefusesUnknownNames) {
  for (const std::string name : {"klingon", "", "tables/latin1", ",swaplfnl"}) {
    EXPECT_THAT(refusal_of([&] { resolved(name, "a"); }), HasSubstr("not a known encoding. Set `encoding`"));
  }
}

TEST(Encoding, RefusesEncodingsWithShiftStatesByName) {
  for (const std::string name : {"ISO-2022-JP", "UTF-7", "HZ", "ibm-930", "SCSU"}) {
    EXPECT_THAT(refusal_of([&] { resolved(name, "a"); }), AllOf(HasSubstr(name), HasSubstr("`encoding`")));
    EXPECT_THROW(read_records("a", in(name)), FormatError);
  }
}

std::string damaged_file(const std::string& encoding, std::mt19937& random, std::size_t count) {
  const std::array<std::string, 13> pieces{"a", "7",  "|", "|",  "\"",  "\n",   "\r\n",
                                           " ", "ポ", "é", "💶", "|\"", "1|2\n"};
  std::string text;
  for (; count > 0; --count) text += pieces[random() % pieces.size()];
  std::string file = encoded(text, encoding);
  for (std::size_t hits = file.size() / 30; hits > 0; --hits) {
    file[random() % file.size()] = static_cast<char>(random());
  }
  if (!file.empty() && random() % 4 == 0) file.pop_back();
  return file;
}

TEST(Encoding, ReadsDamagedFilesTheSameInAnyBlocksAndFromAnyRecord) {
  for (const std::string encoding : {"windows-1252", "Shift_JIS", "gb18030", "EUC-JP", "Big5", "ibm-37",
                                     "utf-16le", "utf-16be", "utf-32le"}) {
    for (unsigned seed = 1; seed <= 200; ++seed) {
      std::mt19937 random(seed);
      const bool spans_blocks = seed == 1;
      const std::string file = damaged_file(encoding, random, spans_blocks ? 50'000 : random() % 60);
      Dialect dialect = in(encoding, '|');
      dialect.columns = seed % 3;
      ASSERT_EQ(find_broken_promise(file, dialect, seed, spans_blocks ? 500 : 1), "")
          << encoding << " seed " << seed;
    }
  }
}

TEST(Encoding, DecodesACharacterThatStraddlesTwoBlocks) {
  for (const std::string encoding : {"gb18030", "utf-16le"}) {
    const std::size_t letters_a_block = (64 << 10) / encoded("x", encoding).size();
    for (std::size_t shift = 0; shift < 14; ++shift) {
      const std::string cell = std::string(letters_a_block - shift, 'x') + "💶💶💶💶";
      ASSERT_TRUE(read_records(encoded(cell, encoding), in(encoding)).at(0).cells == Cells{cell}) << shift;
    }
  }
}

}  // namespace
}  // namespace lazaret::formats
