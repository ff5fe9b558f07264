#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "batch/formats/limits.h"
#include "tests/harness/reading.h"

namespace lazaret::formats {
namespace {

using namespace harness;
using namespace std::string_literals;

Dialect fixed(std::vector<std::size_t> widths, std::size_t record_length = 0,
              std::string encoding = "utf-8") {
  return {.encoding = std::move(encoding), .widths = std::move(widths), .record_length = record_length};
}

TEST(FixedWidth, CountsCharactersNotBytes) {
  EXPECT_EQ(read_records("Müll💶 12\r\n\"a,b\"345", fixed({5, 3})),
            (Records{{1, "Müll💶 12", {"Müll💶", " 12"}}, {2, "\"a,b\"345", {"\"a,b\"", "345"}}}));
  EXPECT_EQ(read_records("\x83|x12", fixed({2, 2}, 0, "Shift_JIS")),
            (Records{{1, "\x83|x12", {"ポx", "12"}}}));
}

TEST(FixedWidth, GivesAShortLineEmptyCellsAndALongLineOneMore) {
  EXPECT_EQ(
      read_records("abc\n\nabcdefgh", fixed({2, 2, 2})),
      (Records{
          {1, "abc", {"ab", "c", ""}}, {2, "", {"", "", ""}}, {3, "abcdefgh", {"ab", "cd", "ef", "gh"}}}));
}

TEST(FixedWidth, NumbersTheRecordsOfAFileWithNoLineEnds) {
  EXPECT_EQ(read_records("\uFEFFé123b456c7\x1A", fixed({1, 3}, 4)),
            (Records{{1, "é123", {"é", "123"}}, {2, "b456", {"b", "456"}}, {3, "c7", {"c", "7"}}}));
}

TEST(FixedWidth, AcceptsLineEndsAfterRecordsOfAStatedLength) {
  EXPECT_EQ(read_records("a123\r\nb4\nc789\n", fixed({1, 3}, 4)),
            (Records{{1, "a123", {"a", "123"}}, {2, "b4", {"b", "4"}}, {3, "c789", {"c", "789"}}}));
}

TEST(FixedWidth, KeepsItsColumnsAfterABadByte) {
  EXPECT_EQ(read_records("\xC9x12\0y34az56"s, fixed({2, 2}, 4)),
            (Records{{1, "\xC9x12", {"\uFFFDx", "12"}, Flaw::kUndecodable},
                     {2, "\0y34"s, {"\uFFFDy", "34"}, Flaw::kNul},
                     {3, "az56", {"az", "56"}}}));
}

TEST(FixedWidth, RefusesALineLongerThanTheLimit) {
  const std::string file(kMaxRecordBytes + 1, 'x');
  EXPECT_THAT(refusal_of([&] { read_records(file, fixed({2})); }), testing::HasSubstr("limit of 1 MiB"));
  EXPECT_EQ(read_records(file, fixed({2}, 1024)).back(), (KeptRecord{1025, "x", {"x"}}));
}

TEST(FixedWidth, ReadsDamagedFilesTheSameInAnyBlocksAndFromAnyRecord) {
  const std::array<std::string, 11> pieces{"abc",  "12",       " ",   "é",    "💶",    "\n",
                                           "\r\n", "\xF0\x9F", "\0"s, "\x1A", "\uFEFF"};
  for (unsigned seed = 1; seed <= 600; ++seed) {
    std::mt19937 random(seed);
    const bool spans_blocks = seed <= 6;
    std::string file;
    for (auto count = spans_blocks ? 40'000 : random() % 40; count > 0; --count) {
      file += pieces[random() % pieces.size()];
    }
    const Dialect dialect = fixed({2, 3}, seed % 2 == 0 ? 0 : 6, seed % 3 == 0 ? "Shift_JIS" : "utf-8");
    ASSERT_EQ(find_broken_promise(file, dialect, seed, spans_blocks ? 500 : 1), "") << "seed " << seed;
  }
}

}  // namespace
}  // namespace lazaret::formats
