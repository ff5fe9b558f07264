// Public spending files and bank exports, with the rows and sums that they are known to have.
#include <fmt/format.h>

#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

class RealFiles : public Lazaret {
 protected:
  void SetUp() override {
    if (!outside_data("real")) {
      GTEST_SKIP() << "LAZARET_OUTSIDE_DATA does not name a folder with the public files";
    }
  }

  static std::string content(const std::string& name) { return file_content(*outside_data("real") / name); }

  void prepare(const std::string& date, const std::string& amount, const std::string& settings = "",
               const std::string& columns = "") {
    sql(
        fmt::format("drop table if exists t; create table t (day date not null, amount numeric(14,2) not "
                    "null, {} lazaret_manifest bigint, lazaret_line bigint)",
                    columns));
    define(fmt::format("{}\n[fields.day]\nfrom = '{}'\n[fields.amount]\n{}", settings, date, amount));
  }
  std::string totals() { return value("select count(*), sum(amount) from t"); }
};

TEST_F(RealFiles, EachGivesItsRowsBadLinesAndSums) {
  const std::map<std::string, std::string> settings = {
      {"kingston-2020-09.csv", "[file]\nencoding = 'windows-1252'"},
      {"dkb-cash-latin1.csv", "[file]\nencoding = 'windows-1252'"},
      {"moneyguru-utf16le-nobom.csv", "[file]\nencoding = 'utf-16le'"},
      {"newcastle-2015-06.csv", "[file]\ndate_formats = ['%d/%m/%Y', 'excel']"},
      {"toronto-pcard-2017-11.xlsx", "[[filters]]\nfield = 'day'\nempty = true\nas = 'not_data'"},
      {"ocbc-continuation.csv", "[[filters]]\nfield = 'day'\nempty = true\nas = 'not_data'"},
      {"kings-2020-12.csv", "[fields.ref]\nfrom = 'Transaction Number'"}};
  const Json files = Json::parse(content("expected.json"))["files"];
  for (const auto& [name, expected] : files.fields) {
    if (name.ends_with(".ach")) continue;
    SCOPED_TRACE(name);
    const Json& amount = expected["amount_column"];
    prepare(expected["date_column"].text,
            amount.has("debit")
                ? fmt::format("debit = '{}'\ncredit = '{}'", amount["debit"].text, amount["credit"].text)
                : fmt::format("from = '{}'", amount.text),
            settings.contains(name) ? settings.at(name) : "", name.starts_with("kings-") ? "ref text," : "");
    const Json report = import(content(name)).json();
    const auto& id = report["manifest_id"].text;
    EXPECT_EQ(report["counts"]["records"].text, expected["data_rows"].text);
    EXPECT_EQ(report["totals"].at(0)["received"].text, expected["sum_parsed_amounts"].text);
    EXPECT_EQ(totals(), expected["good_rows"].text + "|" + expected["sum_good_rows"].text);
    EXPECT_EQ(value("select min(day), max(day) from t"),
              expected["date_min"].text + "|" + expected["date_max"].text);
    EXPECT_EQ(ids(id, "rejected", "line"), expected["bad_rows"].each("line"));
    Strings not_data;
    for (const auto& kind : expected["not_data"].fields) {
      std::ranges::transform(kind.second.items, std::back_inserter(not_data), &Json::text);
    }
    std::ranges::sort(not_data, {}, [](const auto& line) { return std::stoi(line); });
    EXPECT_EQ(ids(id, "not-data", "line"), not_data);
    expect_conserved(id);
  }
  expect_damage();  // each table was dropped for the next
}

TEST_F(RealFiles, AchEntriesAreReadByWidthAndTieToTheirDebitsAndCredits) {
  sql("create table t (amount numeric(14,2) not null, lazaret_manifest bigint, lazaret_line bigint)");
  define(
      "[file]\nwidths = [1, 2, 26, 10, 55]\n[[filters]]\nfield = 1\nmatches = '[^6]'\nas = 'not_data'\n"
      "[fields.amount]\nfrom = 4\nimplied_decimals = 2\nsign = { from = 2, negative = ['27', '37'], positive "
      "= ['22', '32'] }");
  EXPECT_THAT(
      import(content("nacha-20110805A.ach"), {"--expect-debits", "51010.00", "--expect-credits", "2.00"}),
      Exits(0));
  EXPECT_EQ(totals(), "48|-51008.00");
}

TEST_F(RealFiles, ATypoIsCorrectedOnceWhetherInQuarantineOrInACopyOfTheFile) {
  prepare("Date", "from = 'Value'");
  std::string swft = content("swft-2019-01.csv");
  EXPECT_EQ(import(swft).json()["outcome"].text, "EXCEPTIONS_OPEN");
  EXPECT_EQ(totals(), "52|3043113.28");
  EXPECT_THAT(ids("1", "rejected"), ElementsAre("54 line:54 43395.00"));
  cli({"correct", "1", "--line", "54", "--set", "day=2019-01-08", "--reason", "typo"});
  EXPECT_THAT(cli({"approve", "1", "--all", "--yes"}), Exits(2));
  approve("1");
  for (int time = 0; time < 2; ++time) EXPECT_THAT(cli({"reprocess", "1"}), Exits(0));
  EXPECT_EQ(totals(), "53|3086508.28");
  EXPECT_THAT(import(swft), Exits(4));
  const auto corrected = sql("select day, amount from t order by lazaret_line");
  sql("update t set amount = amount + 0.01 where lazaret_line = 20");
  EXPECT_THAT(cli({"report", "1", "--check-target"}), Exits(1));

  prepare("Date", "from = 'Value'");
  import(swft);
  import(swft.replace(swft.find("08//01"), 6, "08/01"));
  EXPECT_EQ(sql("select day, amount from t order by lazaret_line"), corrected);
  expect_damage();
}

TEST_F(RealFiles, AThousandRejectionsAreTwoCausesAndFourCommands) {
  prepare("Paid Date", "from = 'Total'", "[file]\ndate_formats = ['%d/%m/%Y']");
  ASSERT_THAT(as("importer", {"import", file(content("newcastle-2015-06.csv")), "--as", "t"}), Exits(3));
  const Json causes{.items = cli({"causes", "1"}).json_lines()};
  EXPECT_THAT(causes.each("records"), ElementsAre("1081", "2"));
  EXPECT_EQ(causes.at(0)["suggestion"]["value"].text + " " + causes.at(0)["suggestion_mends"].text,
            "excel 1081");
  EXPECT_THAT(as("approver", {"sign-off", "1"}), IsRefused({"1083"}));
  propose("correct", "1", {"--all", "--code", "INVALID_DATE", "--format", "day=excel"});
  propose("write-off", "1", {"--line", "713", "--line", "2592"});
  approve("1");
  const Json counts = cli({"reprocess", "1"}).json()["counts"];
  EXPECT_EQ(counts["corrected"].text + " " + counts["written_off"].text, "1081 2");
  EXPECT_EQ(totals(), "6675|45912283.87");
  EXPECT_THAT(as("approver", {"sign-off", "1"}), Exits(0));
}

TEST_F(RealFiles, AFileThatLostARowDoesNotTieAndIsReplacedAfterAReversal) {
  prepare("Date", "from = 'Amount'");
  const std::string whole = content("lnwu-2021-03.csv");
  EXPECT_THAT(import(whole, {"--expect-total", "64463765.83"}), IsRefused({"64463765.82", "-0.01"}));
  std::string cut = whole;
  const auto first = cut.find('\n') + 1;
  const Json report = import(cut.erase(first, cut.find('\n', first) + 1 - first)).json();
  EXPECT_EQ(report["outcome"].text, "CONTROL_MISMATCH");
  EXPECT_EQ(report["controls"].at(0)["difference"].text, "-135000.00");
  cli({"reverse", "1", "--reason", "a row is missing"});
  ASSERT_THAT(as("approver", {"approve", "1", "--reversal", "--yes"}), Exits(0));
  const Json replaced = import(whole).json();
  EXPECT_EQ(replaced["outcome"].text, "FULLY_ACCEPTED");
  EXPECT_THAT(replaced["controls"].each("expected"), ElementsAre("64463765.82"));
  EXPECT_EQ(totals(), "355|64463765.82");
}

TEST_F(RealFiles, OneSpoiledAmountHoldsItsJournalAndOneCorrectionBringsItIn) {
  prepare("JournalDate", "from = 'NetAmount'",
          "group_by = 'journal'\nbalanced = true\n[fields.journal]\nfrom = 'JournalNumber'", "journal text,");
  std::string xero = content("xero-journal-cr-only.csv");
  import(xero.replace(xero.find("-36000"), 6, "-36OOO"));
  EXPECT_THAT(rejections("1"), ElementsAre("2 OPEN INVALID_AMOUNT", "3 OPEN GROUP_HELD", "4 OPEN GROUP_HELD",
                                           "5 OPEN GROUP_HELD"));
  EXPECT_EQ(totals(), "9|0.00");
  propose("correct", "1", {"--line", "2", "--set", "amount=-36000"});
  approve("1");
  EXPECT_THAT(cli({"reprocess", "1"}), Exits(0));
  EXPECT_EQ(totals(), "13|0.00");
}

}  // namespace
}  // namespace lazaret::harness
