// Files as people save them, through the whole service. The reading of single values has unit tests.
#include <fmt/format.h>

#include "audit/proof/digest.h"
#include "tests/harness/fixture.h"
#include "tests/harness/workbook_fixture.h"

namespace lazaret::harness {
namespace {

using namespace std::string_literals;

class Reading : public Lazaret {
 protected:
  void SetUp() override {
    sql("create table t (id text primary key, note text, amount numeric(12,2) not null)");
  }

  Strings table() { return sql("select * from t order by id"); }
  Strings raws() {
    Strings raws;
    for (const auto& one : cli({"rejections", "1"}).json_lines()) {
      raws.push_back(proof::from_base64(one["raw"].text).value());
    }
    return raws;
  }
};

TEST_F(Reading, AnIdThatStartsWithAHashIsAnOrdinaryRow) {
  EXPECT_THAT(import("id,note,amount\n#1,\\N,1.00\n\\.,\"a\tb\\c\",2.00\n"), Exits(0));
  EXPECT_THAT(table(), ElementsAre("#1|\\N|1.00", "\\.|a\tb\\c|2.00"));
}

TEST_F(Reading, BytesThatAreNotTextSpoilOnlyTheirRecordAndAreKept) {
  import("id,note,amount\n1,a,1.00\n2,a\0b,2.00\n3,c,3.00\n4,\xC9 ,4.00\n"s);
  EXPECT_THAT(rejections("1"), ElementsAre("3 OPEN INVALID_ENCODING", "5 OPEN INVALID_ENCODING"));
  EXPECT_THAT(raws(), ElementsAre("2,a\0b,2.00"s, "4,\xC9 ,4.00"));
  EXPECT_THAT(cli({"rejections", "1", "--line", "5"}).json()["problems"].at(0)["message"].text,
              HasSubstr("`encoding`"));
  EXPECT_THAT(ids("1", "rejected"), ElementsAre("3 2 2.00", "5 4 4.00"));

  define("[file]\nencoding = 'windows-1252'");
  propose("correct", "1", {"--line", "5", "--reread"});
  propose("correct", "1", {"--line", "3", "--set", "note=ab"});
  approve("1");
  EXPECT_THAT(cli({"reprocess", "1"}), Exits(0));
  EXPECT_THAT(table(), ElementsAre("1|a|1.00", "2|ab|2.00", "3|c|3.00", "4|É|4.00"));
}

TEST_F(Reading, ARejectionIsShownInItsFilesEncoding) {
  import("id,note,amount\n1,Caf\xE9 \x80,x\n", {"--set", "file.encoding=windows-1252"});
  EXPECT_THAT(raws(), ElementsAre("1,Caf\xE9 \x80,x"));
  EXPECT_EQ(cli({"rejections", "1"}).json()["text"].text, "1,Café €,x");
  EXPECT_THAT(text_as("auditor", {"rejections", "1"}).out, HasSubstr("1,Café €,x"));
}

TEST_F(Reading, ABrokenQuoteSpoilsOnlyItsRecord) {
  import(
      "id,note,amount\n1,\"ab\"c,1.00\n2,\"x, y\",2.00\n3,\"never "
      "closed,3.00\n4,d,4.00\n5,e,5.00,extra\n6,6.00\n");
  EXPECT_THAT(rejections("1"), ElementsAre("2 OPEN MALFORMED_RECORD", "4 OPEN MALFORMED_RECORD",
                                           "6 OPEN MALFORMED_RECORD", "7 OPEN MALFORMED_RECORD"));
  EXPECT_THAT(table(), ElementsAre("2|x, y|2.00", "4|d|4.00"));

  EXPECT_THAT(cli({"correct", "1", "--line", "6", "--set", "note=e", "--reason", "x"}),
              IsRefused({"4 fields", "replace"}));
  propose("correct", "1", {"--line", "6", "--replace", "5,\"e, extra\",5.00"});
  propose("correct", "1", {"--line", "2", "--set", "note=abc"});
  approve("1");
  cli({"reprocess", "1"});
  EXPECT_THAT(table(), ElementsAre("1|abc|1.00", "2|x, y|2.00", "4|d|4.00", "5|e, extra|5.00"));
}

TEST_F(Reading, TheQuarantineReturnsTheExactBytes) {
  const Strings records = {"1," + std::string(20'000, 'n') + ",x", " 2 ,  \"a \"\"b\"\"\r\nc\" ,\t1.005 "};
  import(fmt::format("id,note,amount\r\n{}\r\n3,c,3.25\r\n", fmt::join(records, "\r\n")));
  EXPECT_EQ(raws(), records);
  EXPECT_THAT(ids("1", "accepted"), ElementsAre("5 3 3.25"));
}

TEST_F(Reading, NothingIsRounded) {
  const Strings bad = {"33.4386", "NaN", "1e400", "###########", "10000000000.00"};
  std::string content = "id,note,amount\na,,12.500\nb,,7.25\n";
  for (const auto& amount : bad) content += fmt::format("{0},,{0}\n", amount);
  import(content);
  EXPECT_THAT(table(), ElementsAre("a||12.50", "b||7.25"));
  const auto rejected = cli({"rejections", "1", "--code", "INVALID_AMOUNT"}).json_lines();
  ASSERT_EQ(rejected.size(), bad.size());
  for (std::size_t index = 0; index < bad.size(); ++index) {
    EXPECT_THAT(rejected[index]["problems"].items.back()["message"].text, HasSubstr(bad[index]));
  }
}

TEST_F(Reading, DayAndMonthAreSettledForTheColumnOrElseRefused) {
  sql("drop table t; create table t (day date, amount numeric(12,2))");
  const Output alone = import("day,amount\n03/04/2024,1\n");
  EXPECT_THAT(alone, IsRefused({"line 2: \"03/04/2024\"", "file.date_formats=[\"%d/%m/%Y\"]", "3 April 2024",
                                "4 March 2024"}));
  import("day,amount\n03/04/2024,1\n13/04/2024,2\n31/02/2024,3\n");
  EXPECT_THAT(sql("select * from t order by amount"), ElementsAre("2024-04-03|1.00", "2024-04-13|2.00"));
  EXPECT_THAT(rejections("1"), ElementsAre("4 OPEN INVALID_DATE"));
  const Output stated = import("day,amount\n03/04/2024,4\n", {"--set", "file.date_formats=[\"%m/%d/%Y\"]"});
  EXPECT_THAT(stated.json()["submission"]["settings"].at(0).text, HasSubstr("%m/%d/%Y"));
  EXPECT_EQ(value("select day from t where amount = 4"), "2024-03-04");
}

TEST_F(Reading, NoResultDependsOnTheDatabasesOrTheMachinesZone) {
  sql("drop table t; create table t (day date, at timestamptz, amount money)");
  sql(fmt::format(
      "alter database {0} set timezone = 'Pacific/Kiritimati'; alter database {0} set datestyle = 'SQL, DMY'",
      value("select current_database()")));
  setenv("TZ", "America/Adak", 1);
  server();
  unsetenv("TZ");
  EXPECT_THAT(import("day,at,amount\n2026-08-01,2026-08-01 09:30,1234.50\n"), IsRefused({"time_zone"}));
  EXPECT_THAT(
      import("day,at,amount\n2026-08-01,2026-08-01 09:30,1234.50\n2026-08-02,2026-08-01T00:00-02:00,0.005\n",
             {"--set", "file.time_zone=Europe/London"}),
      Exits(3));
  EXPECT_THAT(sql("select to_char(day, 'YYYY-MM-DD'), to_char(at at time zone 'UTC', 'MM-DD HH24:MI'), "
                  "amount::numeric from t"),
              ElementsAre("2026-08-01|08-01 08:30|1234.50"));
}

TEST_F(Reading, AByteOrderMarkHidesNoHeaderAndIsPartOfTheDigest) {
  const std::string content = "\uFEFF\"id\",\"note\",\"amount\"\n1,a,1.00\n";
  EXPECT_EQ(import(content).json()["input_sha256"].text, proof::sha256_hex(content));
  EXPECT_THAT(table(), ElementsAre("1|a|1.00"));
}

TEST_F(Reading, AMissingHeaderOrARenamedColumnIsRefusedAndTheSameFileImportsOnceItIsMended) {
  EXPECT_THAT(import("1,a,1.00\n"), IsRefused({"No header", "\"id\", \"note\", \"amount\"", "1, a, 1.00"}));
  const std::string renamed = "id,memo,amount\n1,a,1.00\n";
  EXPECT_THAT(import(renamed), IsRefused({"no column \"note\"", "\"memo\"", "optional = true"}));
  define("[fields.note]\nfrom = ['note', 'memo']");
  EXPECT_THAT(import(renamed), Exits(0));
  EXPECT_THAT(table(), ElementsAre("1|a|1.00"));
}

TEST_F(Reading, AWorkbooksNumbersAreNumbersWhateverTheDecimalMark) {
  define("[file]\ndecimal_mark = ','");
  const auto workbook =
      make_workbook({{text_cell("Report")},
                     {text_cell("ID"), text_cell("Note"), text_cell("Amount")},
                     {number_cell("100245"), empty_cell(), number_cell("120")},
                     {text_cell("0139"), text_cell("two\nlines"), number_cell("120.5")},
                     {text_cell("c"), empty_cell(), number_cell("76912.070000000007")},
                     {text_cell("d"), empty_cell(), text_cell("1.234,5")},
                     {text_cell("e"), empty_cell(), number_cell("0.125")},
                     {text_cell("f"), empty_cell(), "<c t=\"e\"><v>#N/A</v></c>"},
                     {text_cell("g"), empty_cell(), number_cell("9.0949470177292824E-13")}});
  import(workbook, {"--set", "chunk_size=2"});
  EXPECT_THAT(ids("1", "accepted"),
              ElementsAre("3 100245 120.00", "4 0139 120.50", "5 c 76912.07", "6 d 1234.50", "9 g 0.00"));
  EXPECT_THAT(raws(), ElementsAre("\"e\",,0.125", "\"f\",,#N/A"));
  propose("correct", "1", {"--all", "--set", "amount=0.13"});
  approve("1");
  EXPECT_THAT(cli({"reprocess", "1"}), Exits(0));
  EXPECT_THAT(import(workbook), Exits(4));
}

TEST_F(Reading, OfSeveralSheetsTheOneThatFitsIsReadAndTwoThatFitAreARefusal) {
  const auto sheet = [](const char* id) {
    return rows_xml({{text_cell("id"), text_cell("note"), text_cell("amount")},
                     {text_cell(id), empty_cell(), number_cell("1")}});
  };
  EXPECT_THAT(import(WorkbookFixture{
                  {{"Cover", rows_xml({{text_cell("Amount")}})}, {"April", sheet("a")}, {"Empty", ""}}}
                         .bytes()),
              Exits(0));
  const auto two = WorkbookFixture{{{"May", sheet("m")}, {"June ", sheet("j")}}}.bytes();
  EXPECT_THAT(import(two), IsRefused({"\"May\", \"June \"", "file.sheet"}));
  EXPECT_THAT(import(two, {"--set", "file.sheet=june"}), Exits(0));
  EXPECT_THAT(import(two, {"--set", "file.sheet=May"}), Exits(0));
  EXPECT_THAT(sql("select id from t order by 1"), ElementsAre("a", "j", "m"));
}

TEST_F(Reading, EveryFormatRestartsInTheMiddleOfItsFile) {
  const auto rows = [](const std::string& prefix) {
    return fmt::format("id,note,amount\n{0}1,é,1\n{0}2,,2\n{0}3,,x\n{0}4,,4\n", prefix);
  };
  std::string utf16;
  for (const char c : "id,note,amount\nu1,,1\nu2,,2\nu3,,x\nu4,,4\n"s) utf16 += {c, '\0'};
  std::vector<SheetRow> cells = {{text_cell("id"), text_cell("note"), text_cell("amount")}};
  for (const char* amount : {"1", "2", "x", "4"}) {
    cells.push_back({text_cell(fmt::format("w{}", cells.size())), empty_cell(), text_cell(amount)});
  }
  const std::vector<std::tuple<std::string, std::string, std::string>> formats = {
      {"g", make_gzip(rows("g")), ""},
      {"u", utf16, "file.encoding=utf-16le"},
      {"w", make_workbook(cells), ""},
      {"f", "idnoteamount\nf1é        1\nf2         2\nf3         x\nf4         4\n", "file.widths=[2,4,6]"}};
  for (const auto& [prefix, content, setting] : formats) {
    Strings settings = {"--set", "chunk_size=2", "--set", "skip_limit=0"};
    if (!setting.empty()) settings.insert(settings.end(), {"--set", setting});
    const auto id = import(content, settings).json()["manifest_id"].text;
    EXPECT_THAT(ids(id, "unprocessed"), ElementsAre("4 " + prefix + "3 ", "5 " + prefix + "4 4.00"));
    EXPECT_THAT(cli({"restart", id, "--skip-limit", "1"}), Exits(3));
    EXPECT_THAT(ids(id, "accepted"),
                ElementsAre("2 " + prefix + "1 1.00", "3 " + prefix + "2 2.00", "5 " + prefix + "4 4.00"));
  }
}

TEST_F(Reading, LinesThatAreNotDataAreCountedAndListed) {
  define(
      "[[filters]]\nfield = 'note'\nequals = 'void'\n[[filters]]\nfield = 'id'\nmatches = '^--'\nas = "
      "'not_data'");
  const Json report =
      import("May\n\nid,note,amount\n1,a,1.00\n,,\nid,note,amount\n2,void,2.00\n-- page 2\nTotal,,3.00\n")
          .json();
  EXPECT_THAT(ids("1", "not-data", "line"), ElementsAre("1", "2", "5", "6", "8", "9"));
  EXPECT_THAT(ids("1", "not-data", "note"),
              ElementsAre("title", "blank", "blank", "header", "filter", "totals"));
  EXPECT_THAT(ids("1", "filtered"), ElementsAre("7 2 2.00"));
  EXPECT_EQ(report["counts"]["not_data"].text, "6");
  EXPECT_EQ(report["outcome"].text, "FULLY_ACCEPTED");
}

}  // namespace
}  // namespace lazaret::harness
