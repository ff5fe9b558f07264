// Settling a file's layout and reading its records, with no database.
#include "batch/import/layout.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "batch/import/row_processor.h"

namespace lazaret::imports {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Strings = std::vector<std::string>;

const Column kDay{.name = "day", .kind = Column::kDate, .not_null = true};
const Column kPayee{.name = "payee"};
const Column kAmount{.name = "amount", .kind = Column::kDecimal, .size = 12, .scale = 2};
const Column kCurrency{.name = "currency"};

// Each line after the header: its values, its problems' codes, or why it is left out. Or else the refusal.
Strings read(const std::string& content, std::vector<Column> columns, const std::string& settings = "") {
  formats::MemorySource source(content);
  Strings lines;
  try {
    Recipe recipe{
        parse_definition("name = 't'\ntable = 't'\n" + settings), {}, {.columns = std::move(columns)}};
    settle_layout(source, recipe);
    RowProcessor processor(recipe, 1);
    const auto reader = formats::open_reader(source, recipe.dialect(),
                                             {recipe.layout.data_offset(), recipe.layout.data_line()});
    Item item;
    for (formats::Record record; reader->next(record);) {
      processor.process(record, item);
      Strings parts;
      for (const auto& problem : item.value.problems) parts.push_back(problem.code());
      for (std::size_t field = 0; item.fate == batch::Fate::kWrite && field < item.value.ends.size();
           ++field) {
        parts.push_back(item.value.value(field));
      }
      lines.push_back(parts.empty() ? fmt::format("({})", note_for(item.value.mark))
                                    : fmt::to_string(fmt::join(parts, "|")));
    }
  } catch (const std::runtime_error& refusal) {
    return {std::string("refused: ") + refusal.what()};
  }
  return lines;
}

// One column of values, each beside a payee.
Strings read_column(const Strings& values, const Column& column, const std::string& settings = "") {
  std::string content = column.name + "\tother\n";
  for (const auto& value : values) content += value + "\tx\n";
  return read(content, {column}, settings);
}

auto IsRefused(const char* naming, const char* also = "") {
  return ElementsAre(AllOf(testing::StartsWith("refused"), HasSubstr(naming), HasSubstr(also)));
}

TEST(Layout, EveryOrdinaryWayOfSavingAFileGivesTheSameRows) {
  for (const char* content : {
           "day,payee,amount\n2026-01-31,A & B,1234.50\n",
           "DAY;Payee;AMOUNT\r\n31.01.2026;A & B;1.234,50\r\n",
           "day\tpayee\tamount\r31-Jan-26\tA & B\t1 234,5",
           "day|payee|amount|\n20260131|A & B|£1,234.50|\n",
           "day,payee,amount\n1/31/2026 12:00:00 AM,A & B,1234.5,\n",
           "sep=;\n\"Amount \";;\" Pay-ee\";Extra;Day\n 1'234.50 ;; A & B ;x;2026/1/31\n",
           "\uFEFF\"Paid, 1\"\n,,\nAmount:,5\n\nday,payee,amount\n\"January 31, 2026\",A & B,\"1,234.50\"\n",
       }) {
    EXPECT_THAT(read(content, {kDay, kPayee, kAmount}), ElementsAre("2026-01-31|A & B|1234.50")) << content;
  }
}

TEST(Layout, AnExactHeaderWinsAndTwoEquallyGoodOnesAreRefused) {
  EXPECT_THAT(read("Amount,amount\n1,2\n", {kAmount}), ElementsAre("2.00"));
  EXPECT_THAT(read("Amount (£),Amount ($)\n1,2\n", {kAmount}), IsRefused("columns 1", "2"));
  EXPECT_THAT(read("amount,amount\n1,2\n", {kAmount}), IsRefused("could each be"));
  EXPECT_THAT(read("amount,amount\n1,2\n", {kAmount}, "[file]\nheader = true\n[fields.amount]\nfrom = 2"),
              ElementsAre("2.00"));
}

TEST(Layout, AFileWithNoHeaderIsReadByColumnNumber) {
  const std::string numbers = "[fields.day]\nfrom = 1\n[fields.amount]\nfrom = 3";
  EXPECT_THAT(read("2026-01-31;a,b;1,50\n2026-02-01;c;2\n", {kDay, kAmount}, numbers),
              ElementsAre("2026-01-31|1.50", "2026-02-01|2.00"));
  EXPECT_THAT(read("2026-01-31,1.50\n", {kDay, kAmount}, numbers), IsRefused("column 3"));
}

TEST(Layout, RecordsAboveTheHeaderOrUnderAnotherAreNeverPassedOver) {
  const std::string sorted = "2026-01-30,A,1\nday,payee,amount\n2026-01-31,B,2\n";
  EXPECT_THAT(read(sorted, {kDay, kPayee, kAmount}),
              IsRefused("Line 1 looks like a record", "header_line=2"));
  EXPECT_THAT(read(sorted, {kDay, kPayee, kAmount}, "[file]\nheader_line = 2"),
              ElementsAre("2026-01-31|B|2.00"));
  EXPECT_THAT(
      read("payee,currency,amount\nA,EUR,1\ncurrency,payee,amount\nEUR,B,2\n", {kPayee, kCurrency, kAmount}),
      IsRefused("Line 3", "another order"));
}

TEST(Layout, AMissingColumnIsRefusedUnlessNothingInTheFileCouldBeIt) {
  Column due = kDay;
  due.name = "due";
  due.not_null = false;
  EXPECT_THAT(read("amount\n1\n", {kPayee, kAmount}), ElementsAre("1.00"));
  EXPECT_THAT(read("amount,note\n1,words\n", {due, kAmount}), ElementsAre("1.00"));
  EXPECT_THAT(read("amount,when\n1,31/01/2026\n", {due, kAmount}), IsRefused("\"due\"", "\"when\""));
  EXPECT_THAT(read("amount,name\n1,A\n", {kPayee, kAmount}, "[fields.payee]\noptional = true"),
              ElementsAre("1.00"));
  EXPECT_THAT(read("amount,name\n1,A\n", {kPayee, kAmount}, "[fields.payee]\ndefault = 'none'"),
              ElementsAre("none|1.00"));
  EXPECT_THAT(read("amount\n1\n", {kDay, kAmount}), IsRefused("no column \"day\""));
}

TEST(Layout, AFileThatIsPlainlyInAnotherEncodingIsRefused) {
  EXPECT_THAT(read("amount,Gl\xE4ubiger\n1,x\n", {kAmount}), IsRefused("`encoding`"));
  EXPECT_THAT(read(std::string("a\0m\0o\0u\0n\0t\0\n\0", 14), {kAmount}), IsRefused("NUL", "`encoding`"));
  EXPECT_THAT(read("amount,payee\n\xA3"
                   "1,M\xFCller\n",
                   {kPayee, kAmount}, "[file]\nencoding = 'windows-1252'"),
              ElementsAre("Müller|1.00"));
}

TEST(Amounts, TheMarksAreSettledForTheColumnNotTheValue) {
  EXPECT_THAT(read_column({"1.488,69", "-2.000"}, kAmount), ElementsAre("1488.69", "-2000.00"));
  EXPECT_THAT(read_column({"33,198", "1,437,129"}, kAmount), ElementsAre("33198.00", "1437129.00"));
  EXPECT_THAT(read_column({"1.50", "2.50", "3,50"}, kAmount), ElementsAre("1.50", "2.50", "INVALID_AMOUNT"));
  EXPECT_THAT(read_column({"33,198", "5"}, kAmount), IsRefused("line 2: \"33,198\"", "decimal_mark"));
  EXPECT_THAT(read_column({"1.50", "3,50", "1.000"}, kAmount), IsRefused("decimal_mark"));
  EXPECT_THAT(read_column({"33,198"}, kAmount, "[file]\ndecimal_mark = '.'"), ElementsAre("33198.00"));
}

TEST(Amounts, EvidenceIsLookedForPastTheSampleUntilThereIsSome) {
  Strings values(kSampleRecords + 50, "1.000");
  values.emplace_back("2,50");
  EXPECT_EQ(read_column(values, kAmount).front(), "1000.00");
}

TEST(Amounts, SignsAndSymbolsAreReadAndAForeignSymbolIsRejected) {
  EXPECT_THAT(read_column({"$400.00", "($30.00)", "1,200.00-", "−75.00", "€5.00"}, kAmount),
              ElementsAre("400.00", "-30.00", "-1200.00", "-75.00", "INVALID_AMOUNT"));
  EXPECT_THAT(read("amount,currency\n -42.5 €,EUR\n$1.00,EUR\n$2.00,CAD\n", {kAmount, kCurrency}),
              ElementsAre("-42.50|EUR", "INVALID_AMOUNT", "2.00|CAD"));
}

TEST(Amounts, CrAndDrAreNegativeOnlyWhereTheFileOrTheDefinitionSaysWhich) {
  EXPECT_THAT(read_column({"1.00", "2.00 CR"}, kAmount), ElementsAre("1.00", "-2.00"));
  EXPECT_THAT(read_column({"1.00 DR", "2.00 CR"}, kAmount), IsRefused("negative_mark"));
  EXPECT_THAT(read_column({"1.00 DR", "2.00 cr"}, kAmount, "[file]\nnegative_mark = 'DR'"),
              ElementsAre("-1.00", "2.00"));
}

TEST(Amounts, ASignColumnMustBeReadAndMayBeInAnyCase) {
  const std::string content = "amount,\n1.00,Cr\n2.00,dr\n3.00,\n";
  const std::string rule = "[fields.amount]\nsign = { from = 2, negative = ['CR'], positive = ['DR', ''] }";
  EXPECT_THAT(read(content, {kAmount}), IsRefused("holds CR and DR marks", "from = 2"));
  EXPECT_THAT(read(content, {kAmount}, "[file]\nignore = [2]"), ElementsAre("1.00", "2.00", "3.00"));
  EXPECT_THAT(read(content + "4.00,X\n-5.00,CR\n", {kAmount}, rule),
              ElementsAre("-1.00", "2.00", "3.00", "INVALID_AMOUNT", "INVALID_AMOUNT"));
}

TEST(Amounts, AMarkThatCouldBeAnythingCountsOnlyBesideItsOpposite) {
  EXPECT_THAT(read("amount,way\n1,IN\n2,OUT\n", {kAmount}), IsRefused("holds CR and DR marks"));
  EXPECT_THAT(read("amount,country\n1,IN\n2,IN\n", {kAmount}), ElementsAre("1.00", "2.00"));
}

TEST(Layout, ASettingOutsideItsTableIsToldWhereItBelongs) {
  EXPECT_THAT(read("amount\n1\n", {kAmount}, "encoding = 'utf-16le'"), IsRefused("`file.encoding`"));
}

TEST(Amounts, TheCommonerSignMarksADebitAndATieIsRefused) {
  const std::string rule = "[fields.amount]\ncredit = 'In'\ndebit = 'Out'";
  EXPECT_THAT(read("Out,In\n1.00,\n2.00,-\n-3.00,\n,4.00\n", {kAmount}, rule),
              ElementsAre("-1.00", "-2.00", "3.00", "4.00"));
  EXPECT_THAT(read("Out,In\n-1.00,\n-2.00,0\n3.00,\n,4.00\n", {kAmount}, rule),
              ElementsAre("-1.00", "-2.00", "3.00", "4.00"));
  EXPECT_THAT(read("Out,In\n1.00,\n-3.00,\n", {kAmount}, rule), IsRefused("debit_sign"));
  EXPECT_THAT(read("Out\n1.00\n", {kAmount}, rule), IsRefused("no column \"In\""));
}

TEST(Amounts, ImpliedDecimalsAreShiftedAndAWrittenMarkIsRejected) {
  EXPECT_THAT(read_column({"0000012345", "12.50"}, kAmount, "[fields.amount]\nimplied_decimals = 2"),
              ElementsAre("123.45", "INVALID_AMOUNT"));
}

TEST(Dates, TheCommonerOrderIsPinnedOnlyWhereNoValueCouldGoEitherWay) {
  EXPECT_THAT(read_column({"13/01/2026", "14/01/2026", "01/15/2026"}, kDay),
              ElementsAre("2026-01-13", "2026-01-14", "INVALID_DATE"));
  EXPECT_THAT(read_column({"13/01/2026", "14/01/2026", "01/15/2026", "01/02/2026"}, kDay),
              IsRefused("date_formats"));
  EXPECT_THAT(read_column({"01/01/2026", "2026-02-03"}, kDay), ElementsAre("2026-01-01", "2026-02-03"));
  EXPECT_THAT(read_column({"2026-01-31 00:00:00", "2026-01-31 09:30", "46053"}, kDay),
              ElementsAre("2026-01-31", "INVALID_DATE", "INVALID_DATE"));
  EXPECT_THAT(read_column({"46053", "01/02/2026", "5"}, kDay, "[file]\ndate_formats = ['%d/%m/%Y', 'excel']"),
              ElementsAre("2026-01-31", "2026-02-01", "INVALID_DATE"));
}

TEST(Values, WhatWouldChangeOnItsWayInIsRejected) {
  EXPECT_THAT(read_column({"007", "1.00E+11", "toolong"}, {.name = "c", .size = 4}),
              ElementsAre("007", "LOST_DIGITS", "TOO_LONG"));
  EXPECT_THAT(read_column({"-7", "7.0", "7.5", "40000"},
                          {.name = "c", .kind = Column::kInteger, .size = 2, .scale = 0}),
              ElementsAre("-7", "7", "INVALID_VALUE", "INVALID_VALUE"));
  EXPECT_THAT(read_column({"Yes", "0", "maybe"}, {.name = "c", .kind = Column::kBoolean}),
              ElementsAre("true", "false", "INVALID_VALUE"));
  EXPECT_THAT(read_column({"card", "Card"}, {.name = "c", .kind = Column::kEnum, .labels = {"card"}}),
              ElementsAre("card", "INVALID_VALUE"));
  EXPECT_THAT(read_column({"0.1", "0.123456789"}, {.name = "c", .kind = Column::kFloat, .size = 4}),
              ElementsAre("0.1", "INVALID_VALUE"));
  EXPECT_THAT(
      read_column({"{A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11}", "x"}, {.name = "c", .kind = Column::kUuid}),
      ElementsAre("a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "INVALID_VALUE"));
  EXPECT_THAT(read_column({"2026-01-31T09:30:00", "2026-01-31T09:30:00+01:00", "2026-01-31 09:30:00.5"},
                          {.name = "c", .kind = Column::kTimestamp, .scale = 0}),
              ElementsAre("2026-01-31 09:30:00", "INVALID_DATE", "INVALID_DATE"));
  EXPECT_THAT(read_column({"2026-07-01 12:00", "2026-10-25 01:30"},
                          {.name = "c", .kind = Column::kTimestampTz}, "[file]\ntime_zone = 'Europe/London'"),
              ElementsAre("2026-07-01 11:00:00+00", "INVALID_DATE"));
}

TEST(Amounts, AMarkInADebitOrCreditColumnIsNotAppliedTwiceAndAnAccountingZeroIsEmpty) {
  EXPECT_THAT(read("Out,In\n1.00 DR,\n,2.00 CR\n3.00 CR,\n4.00,\n £5.00 , £-  \n", {kAmount},
                   "[fields.amount]\ncredit = 'In'\ndebit = 'Out'"),
              ElementsAre("-1.00", "2.00", "3.00", "-4.00", "-5.00"));
}

TEST(Layout, ASeparatorAtTheEndOfEachLineDoesNotHideAValueThatWasSplit) {
  for (const char* content :
       {"payee,amount,\nA,1.50\nB,1,200.00\nC,2\n", "payee,amount\nA,1.50,\nB,1,200.00\nC,2,\n",
        "payee,amount,\nA,1.50,\nB,1,200.00\nC,2,\n"}) {
    EXPECT_THAT(read(content, {kPayee, kAmount}), ElementsAre("A|1.50", "MALFORMED_RECORD", "C|2.00"))
        << content;
  }
  EXPECT_THAT(read("amount,\n1.50,x\n2,y\n", {kAmount}), ElementsAre("1.50", "2.00"));
}

TEST(TotalsRows, WhatCouldBeEitherIsLeftToAPerson) {
  EXPECT_EQ(read("payee,amount\nA,1\nB,2\nTotal Jan 2026,3\n", {kPayee, kAmount}).back(), "(totals)");
  EXPECT_EQ(read("payee,amount\nA,1\nB,2\nTotal North,3\n", {kPayee, kAmount}).back(), "POSSIBLE_TOTAL");
  EXPECT_EQ(read("id,payee,amount\n7,A,1\n8,TOTAL,55\n", {kPayee, kAmount}).back(), "POSSIBLE_TOTAL");
  EXPECT_EQ(
      read("currency,payee,amount\nx,A,1\nx,B,5\n,B Total,5\n", {kCurrency, kPayee, kAmount}, "currency = ''")
          .back(),
      "POSSIBLE_TOTAL");
  EXPECT_EQ(read("day,amount\n2026-01-31,100\n,100\n", {kDay, kAmount}).back(), "REQUIRED");
}

TEST(Rules, AllOfARecordsProblemsAreReportedAtOnce) {
  const std::string rules =
      "[fields.day]\nmin = 2026-01-01\n[fields.payee]\npattern = '[A-Z]+'\nrequired = true\n"
      "[fields.amount]\nmin = 0.01\nmax = '100'\n[fields.currency]\none_of = ['EUR']\ndefault = 'EUR'";
  EXPECT_THAT(read("day,payee,amount,currency\n2026-01-01,AB,100,\n2025-12-31,ABc,0,USD\n,,100.01,EUR\n",
                   {kDay, kPayee, kAmount, kCurrency}, rules),
              ElementsAre("2026-01-01|AB|100.00|EUR", "RULE_BROKEN|RULE_BROKEN|RULE_BROKEN|RULE_BROKEN",
                          "REQUIRED|REQUIRED|RULE_BROKEN"));
}

TEST(Rules, AFilteredRecordIsNeitherValidatedNorTakenForATotalsRow) {
  EXPECT_THAT(read("day,payee,amount\n2026-01-31,A,1\n,Total,1\n,more text\n", {kDay, kPayee, kAmount},
                   "[[filters]]\nfield = 'day'\nempty = true"),
              ElementsAre("2026-01-31|A|1.00", "(filter)", "(filter)"));
}

TEST(TotalsRows, AreNeverLoadedAndANameWithTotalInItIsNeverOne) {
  Column day = kDay;
  day.not_null = false;
  const auto last = [&](const char* record) {
    return read(fmt::format("day,payee,amount\n2026-01-30,A,1\n2026-01-31,B,2\n{}\n", record),
                {day, kPayee, kAmount})
        .back();
  };
  for (const char* record :
       {",Total,3.00", "TOTAL:,,3", ",Grand total,9", "Total for January 2026,2,3", ",Summe,3", ",,3.00"}) {
    EXPECT_EQ(last(record), "(totals)") << record;
  }
  for (const char* record : {",Sub-total,3", ",Count,2", "Total for Rent,,2"}) {
    EXPECT_EQ(last(record), "(subtotal)") << record;
  }
  for (const char* record : {",,7.00", ",Marketing Total,3", "2026-01-31,Total,3", "2026-01-31,Grand Total,9",
                             "2026-01-31,Subtotal,2", ",Closing balance,1003", ",合計,3"}) {
    EXPECT_EQ(last(record), "POSSIBLE_TOTAL") << record;
  }
  EXPECT_EQ(last("2026-01-31,Total Gas & Power,3"), "2026-01-31|Total Gas & Power|3.00");
  EXPECT_EQ(last(",Undated,4"), "|Undated|4.00");
  EXPECT_EQ(last("------------------------"), "(blank)");
  EXPECT_EQ(last(",Total,####"), "INVALID_AMOUNT|POSSIBLE_TOTAL");
  EXPECT_EQ(last("2026-01-31,Total,45"), "2026-01-31|Total|45.00");
  EXPECT_THAT(read("payee,amount\nSUM-1,1\nB,2\nTotal Gas & Power,4\nTotal,7\n", {kPayee, kAmount}),
              ElementsAre("SUM-1|1.00", "B|2.00", "Total Gas & Power|4.00", "(totals)"));
}

}  // namespace
}  // namespace lazaret::imports
