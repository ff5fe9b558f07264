#include "batch/formats/text.h"

#include <gtest/gtest.h>

#include <string>

namespace lazaret::formats {
namespace {

TEST(Trim, RemovesWhiteSpaceOfEveryKindFromBothEnds) {
  EXPECT_EQ(trim(" \t\r\n a b\u00A0\u202F\u3000 "), "a b");
  EXPECT_EQ(trim("\u00A0 "), "");
  EXPECT_EQ(trim(""), "");
}

TEST(Trim, LeavesOtherCharactersAndBrokenBytesAlone) {
  // The last byte of à is also the last byte of a no-break space.
  for (const char* text : {"voilà", "€", "\xA0x\xA0", "x\xC2", "x \xA0", "\x80\x80\x80\x80\x80"}) {
    EXPECT_EQ(trim(text), text);
  }
  EXPECT_EQ(trim(std::string_view("\0", 1)).size(), 1U);
}

TEST(FoldName, IgnoresCaseSpacingPunctuationAndNormalForm) {
  const char* const cases[][2] = {
      {" Amount (£) ", "amount"},
      {"TRANSACTION_NO.", "transactionno"},
      {"\uFEFFDate", "date"},
      {"Straße", "strasse"},
      {"De\u0301bit", "débit"},
      {"DÉBIT", "débit"},
      {"Ｑ１", "q1"},
      {"СУММА", "сумма"},
      {"राशि", "राशि"},
      {"Payee\u00B4s", "payees"},
      {"a\xFFz", "az"},
      {"#", ""},
  };
  for (const auto& c : cases) EXPECT_EQ(fold_name(c[0]), c[1]) << c[0];
}

TEST(CountCharacters, CountsCodePoints) {
  EXPECT_EQ(count_characters(""), 0U);
  EXPECT_EQ(count_characters("aé€😀"), 4U);
  EXPECT_EQ(count_characters("e\u0301"), 2U);
}

TEST(Excerpt, ReplacesWhatCannotBeQuoted) {
  EXPECT_EQ(excerpt(std::string_view("a\0b", 3)), "a\uFFFDb");
  EXPECT_EQ(excerpt("CAF\xC9 X"), "CAF\uFFFD X");
  EXPECT_EQ(excerpt("\xED\xA0\x80"), "\uFFFD\uFFFD\uFFFD");
  EXPECT_EQ(excerpt("x\xE2\x82"), "x\uFFFD");
}

TEST(Excerpt, CutsBetweenCharacters) {
  EXPECT_EQ(excerpt("€€€", 3), "€€€");
  EXPECT_EQ(excerpt("€€€€", 3), "€€€…");
}

TEST(LostItsDigits, KnowsASpreadsheetsExponentFromAnId) {
  for (const char* text : {"1.00E+11", "4,5E+15", "1E+11", "-1.23457E+17", "1.2e+15"}) {
    EXPECT_TRUE(lost_its_digits(text)) << text;
  }
  for (const char* text : {"", "12E45", "1E5", "1E11", "12E+45", "1E+5", "1.5E-11", "E+11", "1.0E+11x",
                           "A1E+11", "1E+1x", "100+20", "Total Gas & Power"}) {
    EXPECT_FALSE(lost_its_digits(text)) << text;
  }
}

TEST(ReadBoolean, ReadsWholeWordsInAnyCase) {
  for (const char* text : {"TRUE", "t", "Yes", "Y", "on", "1"}) EXPECT_EQ(read_boolean(text), true) << text;
  for (const char* text : {"False", "F", "no", "n", "OFF", "0"}) EXPECT_EQ(read_boolean(text), false) << text;
  for (const char* text : {"", "tru", "yess", "o", "2", "-1"}) {
    EXPECT_EQ(read_boolean(text), std::nullopt) << text;
  }
}

TEST(ReadUuid, GivesTheCanonicalForm) {
  for (const char* text : {"123e4567-e89b-12d3-a456-426614174000", "123E4567E89B12D3A456426614174000",
                           "{123E4567-E89B-12D3-A456-426614174000}"}) {
    EXPECT_EQ(read_uuid(text), "123e4567-e89b-12d3-a456-426614174000") << text;
  }
  for (const char* text : {"", "{", "{}", "123e4567-e89b-12d3-a456-42661417400",
                           "123e4567-e89b-12d3-a456-42661417400g", "123e456-7e89b-12d3-a456-426614174000",
                           "{123e4567-e89b-12d3-a456-426614174000", "123e4567e89b12d3a4564266141740001234"}) {
    EXPECT_EQ(read_uuid(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace lazaret::formats
