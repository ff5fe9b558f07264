// No money loads twice, and no real payment is lost.
#include "tests/harness/fixture.h"
#include "tests/harness/workbook_fixture.h"

namespace lazaret::harness {
namespace {

class Repeats : public Lazaret {
 protected:
  void SetUp() override {
    sql("create table t (day date not null, payee text not null, amount numeric(12,2) not null, "
        "lazaret_manifest bigint, lazaret_line bigint)");
  }

  Output statement(const std::string& records, const Strings& more = {}) {
    return import("day,payee,amount\n" + records, more);
  }
  Strings table() {
    return sql("select payee || ' ' || amount from t order by lazaret_manifest, lazaret_line");
  }

  void mend(const std::string& manifest, const Strings& how) {
    propose("correct", manifest, how);
    approve(manifest);
    cli({"reprocess", manifest});
  }

  Output reverse(const std::string& manifest) {
    const Output proposed = as("importer", {"reverse", manifest, "--reason", "wrong file"});
    return proposed.status != 0 ? proposed : as("approver", {"approve", manifest, "--reversal", "--yes"});
  }
};

TEST_F(Repeats, IdenticalRowsLoadOnceEachHoweverTheFileIsSentAgain) {
  const std::string fees = "2026-01-05,Fee,1.50\n2026-01-05,Fee,1.50\n";
  ASSERT_THAT(statement(fees), Exits(0));
  const Output again = statement(fees);
  EXPECT_THAT(again, Exits(4));
  EXPECT_EQ(again.json()["manifest_id"].text, "1");
  EXPECT_THAT(import(make_gzip("day,payee,amount\n" + fees)), Exits(4));

  const Output resaved =
      import("day,payee,amount\r\n5 Jan 2026,Fee,1.5\r\n2026-01-05, Fee ,1.50\r\n2026-01-06,Rent,900\r\n");
  EXPECT_THAT(resaved, Exits(3));
  EXPECT_THAT(rejections("2"), ElementsAre("2 OPEN POSSIBLE_REPEAT", "3 OPEN POSSIBLE_REPEAT"));
  EXPECT_THAT(table(), ElementsAre("Fee 1.50", "Fee 1.50", "Rent 900.00"));
}

TEST_F(Repeats, ASecondIdenticalFeeLoadsAndTheFirstIsHeldAtAnyChunkSize) {
  statement("2026-01-05,Fee,1.50\n2026-01-04,Old,7\n");
  const Output second = statement("2026-01-05,Fee,1.50\n2026-01-05,Fee,1.50\n", {"--set", "chunk_size=1"});
  EXPECT_THAT(rejections("2"), ElementsAre("2 OPEN POSSIBLE_REPEAT"));
  EXPECT_THAT(table(), ElementsAre("Fee 1.50", "Old 7.00", "Fee 1.50"));
  const Json overlap = second.json()["overlaps"].at(0);
  EXPECT_EQ(overlap["manifest_id"].text + " " + overlap["repeated"].text + " " + overlap["lacking"].text,
            "1 1 1");
}

TEST_F(Repeats, ARepeatLoadsOnlyWhenSomeoneVouchesForIt) {
  statement("2026-01-05,Fee,1.50\n");
  statement("2026-01-05,Fee,1.5\n");
  mend("2", {"--line", "2"});
  EXPECT_THAT(rejections("2"), ElementsAre("2 OPEN POSSIBLE_REPEAT"));
  mend("2", {"--all", "--not-a-repeat"});
  EXPECT_THAT(table(), ElementsAre("Fee 1.50", "Fee 1.50"));
}

TEST_F(Repeats, AMendedCopyOfTheFileLoadsOnlyTheMendedRowAndTheOriginalCannotFollow) {
  statement("2026-01-05,Fee,1.50\n2026-01-0,Rent,900\n");
  statement("2026-01-05,Fee,1.50\n2026-01-06,Rent,900\n");
  mend("1", {"--line", "3", "--set", "day=2026-01-06"});
  EXPECT_THAT(rejections("1"), ElementsAre("3 OPEN POSSIBLE_REPEAT"));
  EXPECT_THAT(table(), ElementsAre("Fee 1.50", "Rent 900.00"));
}

TEST_F(Repeats, OverlappingStatementsKnowARowThatWasCorrectedTheDayBefore) {
  statement("2026-01-05,Fee,1.50\n2026-01-05,Rent,9OO\n");
  mend("1", {"--line", "3", "--set", "amount=900"});
  statement("2026-01-05,Rent,9OO\n2026-01-06,Gas,80\n");
  EXPECT_THAT(rejections("2"), ElementsAre("2 OPEN INVALID_AMOUNT POSSIBLE_REPEAT"));

  mend("2", {"--line", "2", "--set", "amount=990"});  // another guess at the same row
  EXPECT_THAT(rejections("2"), ElementsAre("2 OPEN POSSIBLE_REPEAT"));
  statement("2026-01-05,Rent,900\n");  // as the bank has since put it right
  EXPECT_THAT(rejections("3"), ElementsAre("2 OPEN POSSIBLE_REPEAT"));
  EXPECT_THAT(table(), ElementsAre("Fee 1.50", "Rent 900.00", "Gas 80.00"));
}

TEST_F(Repeats, ARowThatWasWrittenOffIsKnownWhenItComesAgain) {
  define("[fields.amount]\nmax = 100");
  statement("2026-01-05,Fraud,5000\n2026-01-05,Fee,1\n");
  propose("write-off", "1", {"--all"});
  approve("1");
  define();
  statement("2026-01-05,Fraud,5000\n");
  EXPECT_THAT(rejections("2"), ElementsAre("2 OPEN POSSIBLE_REPEAT"));
}

TEST_F(Repeats, AColumnThatIsGainedOrLostDoesNotBlindTheGuard) {
  statement("2026-01-05,Fee,1.50\n");
  sql("alter table t add memo text");
  define("[fields.memo]\noptional = true");
  import("day,payee,amount,memo\n2026-01-05,Fee,1.50,x\n2026-01-06,Gas,80,y\n2026-01-06,Gas,80,z\n");
  EXPECT_THAT(rejections("2"), ElementsAre("2 OPEN POSSIBLE_REPEAT"));
  statement("2026-01-06,Gas,80\n2026-01-06,Gas,80\n2026-01-06,Gas,80\n");
  EXPECT_THAT(rejections("3"), ElementsAre("2 OPEN POSSIBLE_REPEAT", "3 OPEN POSSIBLE_REPEAT"));
  EXPECT_THAT(table(), ElementsAre("Fee 1.50", "Gas 80.00", "Gas 80.00", "Gas 80.00"));
}

TEST_F(Repeats, AKeyThatIsGainedOrLostDoesNotBlindTheGuard) {
  statement("2026-01-05,Fee,1.50\n");
  sql("alter table t add id bigserial primary key");
  import("id,day,payee,amount\n100,2026-01-05,Fee,1.50\n101,2026-01-06,Gas,80\n");
  EXPECT_THAT(rejections("2"), ElementsAre("2 OPEN POSSIBLE_REPEAT"));
  EXPECT_THAT(statement("2026-01-06,Gas,80\n"), IsRefused({"by its key (id)"}));
}

TEST_F(Repeats, AnImportAbandonedHalfwayAndSentAgainLoadsOnlyTheRest) {
  const std::string records = "2026-01-01,A,1\n2026-01-02,B,2\n2026-01-03,C,3\nbad,D,4\n";
  ASSERT_THAT(statement(records, {"--set", "chunk_size=2", "--set", "skip_limit=0"}), Exits(1));
  const Output again = statement(records);
  EXPECT_THAT(again, Exits(1));
  EXPECT_THAT(again.err, HasSubstr("lazaret restart 1"));
  ASSERT_THAT(cli({"abandon", "1", "--reason", "start afresh"}), Exits(0));
  statement(records);
  EXPECT_THAT(rejections("2"),
              ElementsAre("2 OPEN POSSIBLE_REPEAT", "3 OPEN POSSIBLE_REPEAT", "5 OPEN INVALID_DATE"));
  EXPECT_THAT(table(), ElementsAre("A 1.00", "B 2.00", "C 3.00"));
  EXPECT_THAT(reverse("1"), Exits(0));
  mend("2", {"--all", "--code", "POSSIBLE_REPEAT"});
  EXPECT_THAT(table(), ElementsAre("A 1.00", "B 2.00", "C 3.00"));
}

TEST_F(Repeats, AnImportThatAcceptedNothingGivesWayToOneWithOtherSettings) {
  const std::string records = "20.01.2026,A,1\n";
  ASSERT_THAT(statement(records, {"--set", "file.date_formats=%m/%d/%Y"}), Exits(3));
  EXPECT_THAT(statement(records, {"--set", "file.date_formats=%m/%d/%Y"}), Exits(4));
  EXPECT_THAT(statement(records), Exits(0));
  EXPECT_EQ(report("1")["status"].text, "ABANDONED");
  EXPECT_THAT(cli({"report", "--from", "2001-01-01"}).json()["totals"].each("received"), ElementsAre("1.00"));
  EXPECT_THAT(cli({"correct", "1", "--all", "--set", "day=2026-01-20", "--reason", "x"}),
              IsRefused({"ABANDONED"}));
  EXPECT_THAT(table(), ElementsAre("A 1.00"));
}

TEST_F(Repeats, SkipFiltersRepeatsOutsideTheBudgetAndLoadTurnsTheGuardOff) {
  define("on_overlap = 'skip'\nskip_limit = 0");
  statement("2026-01-05,Fee,1.50\n");
  EXPECT_THAT(statement("2026-01-05,Fee,1.50\n2026-01-06,Gas,80\n"), Exits(0));
  EXPECT_THAT(ids("2", "filtered"), ElementsAre("2 line:2 1.50"));
  define("on_overlap = 'load'");
  EXPECT_THAT(statement("2026-01-05,Fee,1.5\n"), Exits(0));
  EXPECT_THAT(table(), ElementsAre("Fee 1.50", "Gas 80.00", "Fee 1.50"));
}

TEST_F(Repeats, WithAKeySkipFiltersOnlyIdenticalRows) {
  sql("alter table t add primary key (payee)");
  define("on_overlap = 'skip'");
  statement("2026-01-05,A,1\n2026-01-05,B,2\n");
  statement("2026-01-05,A,1.00\n2026-01-05,B,2.01\n");
  EXPECT_THAT(ids("2", "filtered"), ElementsAre("2 A 1.00"));
  EXPECT_THAT(rejections("2"), ElementsAre("3 OPEN DUPLICATE_KEY"));
  EXPECT_THAT(reverse("1"), IsRefused({"manifest 2 relies on it"}));
}

TEST_F(Repeats, AnAdminLiftsBothGuardsForATableThatWasEmptied) {
  statement("2026-01-05,Fee,1.50\n");
  sql("truncate t");
  const auto path = file("day,payee,amount\n2026-01-05,Fee,1.50\n");
  EXPECT_THAT(cli({"import", path, "--as", "t"}), Exits(4));
  EXPECT_THAT(cli({"import", path, "--as", "t", "--again"}), IsRefused({"needs a reason"}));
  EXPECT_THAT(as("importer", {"import", path, "--as", "t", "--again", "--reason", "emptied"}),
              IsRefused({"admin"}));
  EXPECT_EQ(cli({"import", path, "--as", "t", "--again", "--reason", "emptied"})
                .json()["submission"]["again_reason"]
                .text,
            "emptied");
  EXPECT_THAT(table(), ElementsAre("Fee 1.50"));
  expect_damage();
}

TEST_F(Repeats, ATableRebuiltWithItsRowsIsTheSameTableAndAnEmptyNewOneIsNot) {
  statement("2026-01-05,Fee,1.50\n");
  sql("create table copy as table t; drop table t; alter table copy rename to t");
  EXPECT_THAT(statement("2026-01-05,Fee,1.50\n"), Exits(4));
  sql("create table copy (like t); drop table t; alter table copy rename to t");
  EXPECT_THAT(statement("2026-01-05,Fee,1.50\n"), Exits(0));
  expect_damage();
}

TEST_F(Repeats, OverlappingFilesSentAtOnceLoadEachRowOnce) {
  define();
  std::vector<std::unique_ptr<Process>> importers;
  for (const char* own : {"1", "2", "3", "4", "5", "6"}) {
    importers.push_back(start_as(
        "admin",
        {"import", file(std::string("day,payee,amount\n2026-01-05,Shared,100\n2026-01-05,Own,") + own),
         "--as", "t"}));
  }
  for (auto& importer : importers) importer->wait();
  EXPECT_THAT(sql("select payee, count(*), sum(amount) from t group by 1 order by 1"),
              ElementsAre("Own|6|21.00", "Shared|1|100.00"));
}

TEST_F(Repeats, AMistakenWriteOffIsUndone) {
  statement("2026-01-05,Fee,1.50\n2026-01-0,Rent,900\n");
  propose("write-off", "1", {"--line", "3"});
  approve("1");
  EXPECT_THAT(cli({"correct", "1", "--all", "--set", "day=2026-01-06", "--reason", "x"}),
              IsRefused({"No rejection matches"}));
  mend("1", {"--line", "3"});
  EXPECT_THAT(rejections("1"), ElementsAre("3 OPEN INVALID_DATE"));
  mend("1", {"--line", "3", "--set", "day=2026-01-06"});
  EXPECT_THAT(table(), ElementsAre("Fee 1.50", "Rent 900.00"));
}

TEST_F(Repeats, AReversalThatALaterImportReliedOnIsRefusedUntilThatIsUndone) {
  statement("2026-01-05,Fee,1.50\n");
  statement("2026-01-05,Fee,1.50\n2026-01-06,Gas,80\n");
  ASSERT_THAT(as("importer", {"reverse", "1", "--reason", "wrong file"}), Exits(0));
  propose("write-off", "2", {"--all"});
  approve("2");
  EXPECT_THAT(as("approver", {"approve", "1", "--reversal", "--yes"}),
              IsRefused({"manifest 2 relies on it", "line 2"}));
  EXPECT_THAT(table(), ElementsAre("Fee 1.50", "Gas 80.00"));

  propose("correct", "2", {"--line", "2"});
  approve("2");
  EXPECT_THAT(as("approver", {"approve", "1", "--reversal", "--yes"}), Exits(0));
  EXPECT_THAT(cli({"reprocess", "2"}), Exits(0));
  EXPECT_THAT(sql("select lazaret_manifest, payee from t order by lazaret_line"),
              ElementsAre("2|Fee", "2|Gas"));
}

TEST_F(Repeats, ADefaultDoesNotBlindTheGuardButTellsTwoAccountsApart) {
  sql("alter table t add account text");
  define("[fields.account]\ndefault = 'one'");
  statement("2026-01-05,Fee,1.50\n");
  import("day,payee,amount,account\n2026-01-05,Fee,1.50,1\n");
  EXPECT_THAT(rejections("2"), ElementsAre("2 OPEN POSSIBLE_REPEAT"));
  define("[fields.account]\ndefault = 'two'");
  EXPECT_THAT(statement("2026-01-05,Fee,1.5\n"), Exits(0));
}

TEST_F(Repeats, SkipNeverFiltersARowThatWasOnlyWrittenOff) {
  define("on_overlap = 'skip'\n[fields.amount]\nmax = 100");
  statement("2026-01-05,Rent,900\n2026-01-05,Fee,1\n");
  propose("write-off", "1", {"--all"});
  approve("1");
  define("on_overlap = 'skip'");
  statement("2026-01-05,Fee,1\n2026-01-05,Rent,900\n");
  EXPECT_THAT(ids("2", "filtered"), ElementsAre("2 line:2 1.00"));
  EXPECT_THAT(rejections("2"), ElementsAre("3 OPEN POSSIBLE_REPEAT"));
}

}  // namespace
}  // namespace lazaret::harness
