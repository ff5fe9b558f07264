// From a file that Lazaret has never seen to its rows in a new table, by way of a drafted definition.
#include <fmt/format.h>

#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

class Drafting : public Lazaret {
 protected:
  std::string draft(const std::string& content, const std::string& name = "x") {
    return text_as("importer", {"draft", file(content), "--name", name}).out;
  }

  // Into the table `name`. Returns the manifest's id.
  std::string import_by_draft(const std::string& content, const std::string& name) {
    EXPECT_THAT(cli({"define", file(draft(content, name)), "--create-table"}), Exits(0));
    return cli({"import", file(content), "--as", name}).json()["manifest_id"].text;
  }
};

TEST_F(Drafting, ThreeCommandsTakeAnUnknownFileToItsReport) {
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

TEST_F(Drafting, ADraftOnlyMentionsAKeyThatItIsNotSureOf) {
  const auto mentions = [](const std::string& key) {
    return testing::AllOf(HasSubstr("\n# key = [\"" + key + "\"]"), Not(HasSubstr("\nkey")));
  };
  EXPECT_THAT(draft("Supplier ID,Invoice No,Amount\n7,1001,5\n8,1002,6\n"), mentions("invoice_no"));
  EXPECT_THAT(draft("Bill #,Amount\nB7,5\nB8,6\n"), mentions("bill"));
  EXPECT_THAT(draft("ID,Amount\na,1\nb,2\nc,3\nd,4\nd,4\n"), mentions("id"));
  EXPECT_THAT(draft("ID,Amount\na,1\na,2\nb,3\nb,4\n"), Not(HasSubstr("key = ")));
}

TEST_F(Drafting, AnAccountingStylesDashIsZeroAndABareOneIsInDoubt) {
  import_by_draft("Item,Amount,Tax\na, $10.00 , $-   \nb, $-   , $-   \nc, $5.00 , $1.00 \nd, $2.00 , -   \n",
                  "bills");
  EXPECT_THAT(sql("select item, amount, tax from bills order by 1"),
              ElementsAre("a|10.00|0.00", "b|0.00|0.00", "c|5.00|1.00"));
  EXPECT_THAT(cli({"rejections", "1"}).json()["problems"].each("message"),
              ElementsAre(R"(line 5, Tax: "-" is a dash, which could mean zero or no value.)"));
}

TEST_F(Drafting, ATableThatExistsIsNotCreatedAndItsOtherTypesAreNamed) {
  sql("create table t (id text primary key, note text, amount numeric(12,2) not null)");
  const auto path = file(R"toml(name = "t"
table = "t"
fields = { id.type = "text", note.type = "date", amount.type = "decimal(12, 2)" })toml");
  EXPECT_THAT(cli({"define", file(draft("Amount\n1.00\n"))}), IsRefused({"--create-table"}));
  EXPECT_THAT(cli({"define", path, "--create-table"}).json()["notes"].items,
              ElementsAre(testing::Field(&Json::text, HasSubstr("column note stays text, not date"))));
  import("id,note,amount\n1,a,1.00\n");
  EXPECT_THAT(sql("select * from t"), ElementsAre("1|a|1.00"));
}

TEST_F(Drafting, ADraftSeesPastAPreambleAndSignsItsAmount) {
  const auto path = file(
      "Account name:,Acme Ltd,Current\n\nDate,Type,Amount excl "
      "VAT,VAT\n13/01/2026,Debit,100.00,20.00\n14-Jan-26,Credit,30.00,6.00\n");
  ASSERT_THAT(
      cli({"define", file(text_as("importer", {"draft", path, "--name", "bank"}).out), "--create-table"}),
      Exits(0));
  cli({"import", path, "--as", "bank"});
  EXPECT_THAT(ids("1", "accepted"), ElementsAre("4 line:4 -100.00", "5 line:5 30.00"));
}

TEST_F(Drafting, MoneyOutIsNegativeHoweverTheFileSaysSo) {
  const Strings statements = {
      "Date,Key,Amount\n2026-05-01,S,100.00\n2026-05-02,H,50.00\n",
      "Datum;Af Bij;Bedrag\n20260501;Af;100,00\n20260502;Bij;50,00\n",
      "Date,Direction,Amount\n2026-05-01,OUT,100.00\n2026-05-02,IN,50.00\n",
      "Date,Amount,Mark\n2026-05-01,100.00,\n2026-05-02,50.00,CR\n",
      "Date,Outflow,Inflow\n2026-05-01,$100.00,$0.00\n2026-05-02,$0.00,$50.00\n",
      "Datum;Text;Belastung CHF;Gutschrift CHF\n2026-05-01;a;100.00;\n2026-05-02;b;;50.00\n"};
  for (std::size_t kind = 0; kind < statements.size(); ++kind) {
    const auto id = import_by_draft(statements[kind], fmt::format("bank{}", kind));
    EXPECT_THAT(ids(id, "accepted", "amount"), ElementsAre("-100.00", "50.00")) << statements[kind];
  }
  const auto id = import_by_draft(
      "Details,Date,Amount\nDEBIT,2026-05-01,-1.00\nCREDIT,2026-05-02,2.00\nCHECK,2026-05-03,-3.00\n",
      "signed");
  EXPECT_THAT(ids(id, "accepted", "amount"), ElementsAre("-1.00", "2.00", "-3.00"));
}

TEST_F(Drafting, ABalanceIsNotLoadedAsAPayment) {
  import_by_draft("Date,Text,Amount\n2026-05-01,A,10.00\n2026-05-02,B,20.00\n,Saldo neu,1030.00\n",
                  "undated");
  EXPECT_THAT(ids("1", "accepted", "amount"), ElementsAre("10.00", "20.00"));
  EXPECT_THAT(rejections("1"), ElementsAre("4 OPEN REQUIRED"));

  import_by_draft(
      "Date,Text,Amount,Balance\n2026-05-01,Balance brought "
      "forward,1000.00,1000.00\n2026-05-02,B,-20.00,980.00\n",
      "dated");
  EXPECT_THAT(ids("2", "accepted", "amount"), ElementsAre("-20.00"));
  EXPECT_THAT(ids("2", "filtered", "amount"), ElementsAre("1000.00"));

  import_by_draft("Date,Text,Amount\n2026-05-01,Opening balance,1000.00\n", "ledger");
  EXPECT_THAT(ids("3", "accepted", "amount"), ElementsAre("1000.00"));
}

TEST_F(Drafting, ItOffersAFilterForLinesWithNoDate) {
  std::string content = "Date,Text,Amount\n";
  for (int day = 1; day <= 4; ++day) content += fmt::format("2026-05-0{0},A,{0}.00\n,more about A,\n", day);
  std::string toml = draft(content);
  const auto offer = toml.find("# [[filters]]");
  ASSERT_NE(offer, std::string::npos) << toml;
  for (auto at = offer; at != std::string::npos; at = toml.find("# ", at)) toml.erase(at, 2);
  ASSERT_THAT(cli({"define", file(toml), "--create-table"}), Exits(0));
  EXPECT_THAT(cli({"import", file(content), "--as", "x"}), Exits(0));
  EXPECT_THAT(ids("1", "accepted", "amount"), ElementsAre("1.00", "2.00", "3.00", "4.00"));
}

TEST_F(Drafting, ASampleThatMostlyDoesNotDecodeIsRefused) {
  EXPECT_THAT(cli({"draft", file("Payee,Amount\nA,\xA3 1.00\nB,\xA3 2.00\n"), "--name", "x"}),
              IsRefused({"Line 2", "file.encoding"}));
  EXPECT_THAT(draft("Payee,Amount\nA,1.00\nM\xFCller,2.00\nB,3.00\n"), HasSubstr("amount = \"amount\""));
}

TEST_F(Drafting, ASampleFitsTheTypesThatAreDraftedFromIt) {
  import_by_draft("Sort Code,Unit Amount,Line Amount\n01-02-03,15.125,30.25\n20-10-12,20.00,40.00\n", "pay");
  EXPECT_THAT(sql("select sort_code, unit_amount from pay order by 1"),
              ElementsAre("01-02-03|15.125", "20-10-12|20.000"));
  EXPECT_THAT(ids("1", "accepted", "amount"), ElementsAre("30.25", "40.00"));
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

TEST_F(UntidyStatement, ACorrectedMarkSignsTheAmount) {
  import_by_draft();
  const auto sheet = (folder() / "sheet.csv").string();
  cli({"export", "1", "--out", sheet});
  EXPECT_THAT(file_content(sheet), HasSubstr("12,90 X"));
  propose("correct", "1", {"--line", "5", "--set", "soll_haben=S"});
  propose("correct", "1", {"--line", "7", "--set", "soll_haben=H", "--set", "amount=86.40"});
  approve("1");
  cli({"reprocess", "1"});
  EXPECT_THAT(sql("select soll_haben, amount from bank where lazaret_line in (5, 7) order by lazaret_line"),
              ElementsAre("S|-12.90", "H|86.40"));
}

TEST_F(UntidyStatement, ACorrectionOfASplitRecordNamesTheFieldsThatItLacks) {
  import_by_draft();
  EXPECT_THAT(as("reviewer", {"correct", "1", "--line", "4", "--set", "amount=-10", "--set", "soll_haben=S",
                              "--reason", "x"}),
              IsRefused({"in doubt (day, reference)"}));
}

}  // namespace
}  // namespace lazaret::harness
