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

TEST_F(Reading, ThreeCommandsTakeAnUnknownFileToItsReport) {
  const auto path = file(
      "Export\n\nTransaction ID;Konto;Datum;Betrag (EUR);Saldo;\"Note \"\"x\"\"\"\n"
      "T1;0042;31.01.2026;-1.234,50;10,00;a\nT2;0043;01.02.2026;20,00;30,00;\n");
  const Output drafted = text_as("importer", {"draft", path, "--name", "Bank May"});
  EXPECT_THAT(drafted.out, HasSubstr("key = [\"transaction_id\"]"));
  ASSERT_THAT(cli({"define", file(drafted.out), "--create-table"}), Exits(0));
  EXPECT_EQ(cli({"import", path, "--as", "Bank May"}).json()["totals"].at(0)["accepted"].text, "-1214.50");
  EXPECT_THAT(sql("select * from bank_may order by 1"),
              ElementsAre("T1|0042|2026-01-31|-1234.50|10.00|a|1|4", "T2|0043|2026-02-01|20.00|30.00||1|5"));

  // What is set for one file beats what the draft wrote out for each field.
  cli({"import", file("Transaction ID;Konto;Datum;Betrag (EUR);Saldo;Note x\nT3;1;03.04.2026;1.000;0;\n"),
       "--as", "Bank May", "--set", "file.date_formats=%m.%d.%Y", "--set", "file.decimal_mark=."});
  EXPECT_EQ(value("select datum, betrag_eur from bank_may where transaction_id = 'T3'"), "2026-03-04|1.00");
}

TEST_F(Reading, ADraftOnlyMentionsAKeyThatItIsNotSureOf) {
  const auto draft = [&](const std::string& content) {
    return text_as("importer", {"draft", file(content), "--name", "x"}).out;
  };
  const auto mentions = [](const std::string& key) {
    return testing::AllOf(HasSubstr("\n# key = [\"" + key + "\"]"), Not(HasSubstr("\nkey")));
  };
  EXPECT_THAT(draft("Supplier ID,Invoice No,Amount\n7,1001,5\n8,1002,6\n"), mentions("invoice_no"));
  EXPECT_THAT(draft("Bill #,Amount\nB7,5\nB8,6\n"), mentions("bill"));
  EXPECT_THAT(draft("ID,Amount\na,1\nb,2\nc,3\nd,4\nd,4\n"), mentions("id"));
  EXPECT_THAT(draft("ID,Amount\na,1\na,2\nb,3\nb,4\n"), Not(HasSubstr("key = ")));
}

TEST_F(Reading, AnAccountingStylesDashIsZeroAndABareOneIsInDoubt) {
  const auto path =
      file("Item,Amount,Tax\na, $10.00 , $-   \nb, $-   , $-   \nc, $5.00 , $1.00 \nd, $2.00 , -   \n");
  ASSERT_THAT(
      cli({"define", file(text_as("importer", {"draft", path, "--name", "bills"}).out), "--create-table"}),
      Exits(0));
  cli({"import", path, "--as", "bills"});
  EXPECT_THAT(sql("select item, amount, tax from bills order by 1"),
              ElementsAre("a|10.00|0.00", "b|0.00|0.00", "c|5.00|1.00"));
  EXPECT_THAT(cli({"rejections", "1"}).json()["problems"].each("message"),
              ElementsAre(R"(line 5, Tax: "-" is a dash, which could mean zero or no value.)"));
}

TEST_F(Reading, ATableThatExistsIsNotCreatedAndItsOtherTypesAreNamed) {
  const auto path = file(R"toml(name = "t"
table = "t"
fields = { id.type = "text", note.type = "date", amount.type = "decimal(12, 2)" })toml");
  EXPECT_THAT(cli({"define", path, "--create-table"}).json()["notes"].items,
              ElementsAre(testing::Field(&Json::text, HasSubstr("column note stays text, not date"))));
  import("id,note,amount\n1,a,1.00\n");
  EXPECT_THAT(table(), ElementsAre("1|a|1.00"));
}

TEST_F(Reading, ADraftSeesPastAPreambleAndSignsItsAmount) {
  const auto path = file(
      "Account name:,Acme Ltd,Current\n\nDate,Type,Amount excl "
      "VAT,VAT\n13/01/2026,Debit,100.00,20.00\n14-Jan-26,Credit,30.00,6.00\n");
  ASSERT_THAT(
      cli({"define", file(text_as("importer", {"draft", path, "--name", "bank"}).out), "--create-table"}),
      Exits(0));
  cli({"import", path, "--as", "bank"});
  EXPECT_THAT(ids("1", "accepted"), ElementsAre("4 line:4 -100.00", "5 line:5 30.00"));
}

// One record has a separator too many, one a mistyped mark, one a stray minus and one a letter for a zero.
constexpr const char* kUntidyStatement = R"(Day;Reference;Amount;Soll/Haben
2026-03-02;KR-0001;189,00;S
2026-03-03;KR-0002;4.760,00;H
2026-03-04;KR-0003;tax; March;10,00;S
2026-03-05;KR-0004;12,90;X
2026-03-06;KR-0005;-4,50;S
2026-03-07;KR-0006;86,4O;S
2026-03-08;KR-0007;1,00;S
2026-03-09;KR-0008;2,00;H
2026-03-10;KR-0009;3,00;H
)";

class UntidyStatement : public Lazaret {
 protected:
  void import_by_draft() {
    const auto path = file(kUntidyStatement);
    const Output drafted = text_as("importer", {"draft", path, "--name", "bank"});
    ASSERT_THAT(cli({"define", file(drafted.out), "--create-table"}), Exits(0));
    ASSERT_THAT(cli({"import", path, "--as", "bank"}), Exits(3));
  }
};

TEST_F(UntidyStatement, ItsDraftKeepsTheSignsAndTheReferences) {
  import_by_draft();
  EXPECT_THAT(
      sql("select reference, amount from bank order by lazaret_line"),
      ElementsAre("KR-0001|-189.00", "KR-0002|4760.00", "KR-0007|-1.00", "KR-0008|2.00", "KR-0009|3.00"));
  EXPECT_THAT(ids("1", "rejected", "line"), ElementsAre("4", "5", "6", "7"));
}

TEST_F(UntidyStatement, ItIsRefusedIfNoFieldReadsItsMarks) {
  sql("create table t (day date not null, reference text not null, amount numeric(12,2) not null)");
  EXPECT_THAT(import(kUntidyStatement), IsRefused({"Soll/Haben", "CR and DR"}));
}

TEST_F(UntidyStatement, ACorrectionDoesNotTurnADebitRoundUnlessItSaysSo) {
  import_by_draft();
  EXPECT_THAT(as("reviewer", {"correct", "1", "--line", "7", "--set", "amount=86.40", "--reason", "typo"}),
              IsRefused({"-86.40", "+86.40"}));
  propose("correct", "1", {"--line", "7", "--set", "amount=-86.40"});
  propose("correct", "1", {"--line", "6", "--set", "amount=+4.50"});
  approve("1");
  cli({"reprocess", "1"});
  EXPECT_THAT(sql("select amount from bank where lazaret_line in (6, 7) order by lazaret_line"),
              ElementsAre("4.50", "-86.40"));
}

}  // namespace
}  // namespace lazaret::harness
