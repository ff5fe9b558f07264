// The main job from end to end: import, quarantine, correct, approve, reprocess, reconcile.
#include <fmt/format.h>

#include "audit/proof/digest.h"
#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

constexpr const char* kFile =
    "Date,Supplier,Value\n"
    "02/01/2019,Alder,\"68,527.00\"\n"
    "29/01/2019,Birch,-31.85\n"
    "08//01/2019,Cedar,\"43,395.00\"\n";

class MainJob : public Lazaret {
 protected:
  void SetUp() override {
    sql("create table t (day date not null, amount numeric(14,2) not null, lazaret_manifest bigint, "
        "lazaret_line bigint)");
    define("[fields.day]\nfrom = 'Date'\n[fields.amount]\nfrom = 'Value'");
  }
  Strings table() { return sql("select lazaret_manifest, lazaret_line, day, amount from t order by 1, 2"); }
};

TEST_F(MainJob, GoodRowsLandAndTheBadOneWaitsWithItsBytes) {
  const Output imported = import(kFile);
  ASSERT_THAT(imported, Exits(3));
  const Json report = imported.json();
  EXPECT_EQ(report["status"].text, "COMPLETED");
  EXPECT_EQ(report["outcome"].text, "EXCEPTIONS_OPEN");
  EXPECT_EQ(report["input_sha256"].text, proof::sha256_hex(kFile));
  EXPECT_EQ(report["job_instance_id"].text, report["manifest_id"].text);
  EXPECT_EQ(report["totals"].at(0)["accepted"].text, "68495.15");
  EXPECT_EQ(report["totals"].at(0)["rejected"].text, "43395.00");
  const Json& steps = report["executions"].at(0)["steps"];
  EXPECT_THAT(steps.each("name"), ElementsAre("import", "report"));
  EXPECT_THAT(steps.each("read_count"), ElementsAre("3", "0"));
  EXPECT_THAT(steps.each("write_count"), ElementsAre("2", "0"));
  EXPECT_THAT(steps.each("skip_count"), ElementsAre("1", "0"));
  EXPECT_THAT(table(), ElementsAre("1|2|2019-01-02|68527.00", "1|3|2019-01-29|-31.85"));

  const Json rejection = cli({"rejections", "1"}).json();
  EXPECT_EQ(rejection["key"].text, "line:4");
  EXPECT_EQ(proof::from_base64(rejection["raw"].text), "08//01/2019,Cedar,\"43,395.00\"");
  EXPECT_EQ(rejection["problems"].at(0)["field"].text, "day");
  EXPECT_EQ(rejection["problems"].at(0)["message"].text,
            R"(line 4, Date: "08//01/2019" is not a date. This file writes dates as 29/01/2019.)");
}

TEST_F(MainJob, ASecondPersonApprovesAndReprocessLoadsItOnce) {
  import(kFile);
  ASSERT_THAT(cli({"correct", "1", "--line", "4", "--set", "day=2019-01-08", "--reason", "typo"}), Exits(0));
  EXPECT_THAT(cli({"approve", "1", "--all", "--yes"}), IsRefused({"second person"}));
  EXPECT_THAT(cli({"reprocess", "1"}), Exits(3));
  EXPECT_THAT(rejections("1"), ElementsAre("4 PROPOSED INVALID_DATE"));

  approve("1");
  const Output reprocessed = as("reviewer", {"reprocess", "1"});
  ASSERT_THAT(reprocessed, Exits(0));
  EXPECT_EQ(reprocessed.json()["outcome"].text, "RECONCILED_WITH_EXCEPTIONS");
  EXPECT_EQ(reprocessed.json()["counts"]["corrected"].text, "1");
  EXPECT_THAT(ids("1", "accepted"), ElementsAre("2 line:2 68527.00", "3 line:3 -31.85", "4 line:4 43395.00"));

  const auto log = actions({"--manifest", "1"});
  EXPECT_THAT(log,
              ElementsAre("job_launched", "manifest_admitted", "job_started", "chunk_committed", "reconciled",
                          "job_completed", "proposed", "refused", "approved", "reprocessed"));
  EXPECT_EQ(cli({"reprocess", "1"}).out, reprocessed.out);
  EXPECT_EQ(actions({"--manifest", "1"}), log);
  EXPECT_THAT(table(),
              ElementsAre("1|2|2019-01-02|68527.00", "1|3|2019-01-29|-31.85", "1|4|2019-01-08|43395.00"));
}

TEST_F(MainJob, ACorrectionIsValidatedAtOnce) {
  import(kFile);
  const auto correct = [&](const char* change) {
    return cli({"correct", "1", "--line", "4", "--set", change, "--reason", "typo"});
  };
  EXPECT_THAT(correct("day=08/01/2019"), IsRefused({"not a date", "2026-01-31"}));
  EXPECT_THAT(correct("amount=5"), IsRefused({"08//01/2019"}));
  EXPECT_THAT(correct("lazaret_line=9"), IsRefused({"not a field", "day, amount"}));
  EXPECT_THAT(cli({"correct", "1", "--line", "4", "--set", "day=2019-01-08", "--set", "amount=1.005",
                   "--reason", "x"}),
              IsRefused({"would be rounded"}));
  EXPECT_THAT(cli({"correct", "1", "--line", "2", "--set", "day=2019-01-08", "--reason", "x"}),
              IsRefused({"Line 2", "not a rejection"}));
  EXPECT_THAT(cli({"correct", "1", "--line", "4", "--set", "day=2019-01-08"}), IsRefused({"needs a reason"}));
  EXPECT_THAT(rejections("1"), ElementsAre("4 OPEN INVALID_DATE"));
}

TEST_F(MainJob, ADeclineReopensAndANewProposalVoidsAnApproval) {
  import(kFile);
  propose("correct", "1", {"--line", "4", "--set", "day=2019-01-08", "--set", "amount=1"});
  ASSERT_THAT(as("approver", {"decline", "1", "--line", "4", "--reason", "wrong amount"}), Exits(0));
  EXPECT_THAT(rejections("1"), ElementsAre("4 OPEN INVALID_DATE"));

  propose("correct", "1", {"--line", "4", "--set", "day=2019-01-09"});
  approve("1");
  propose("correct", "1", {"--line", "4", "--set", "day=2019-01-10"});
  EXPECT_THAT(cli({"reprocess", "1"}), Exits(3));
  approve("1");
  EXPECT_THAT(cli({"reprocess", "1"}), Exits(0));
  EXPECT_EQ(table().back(), "1|4|2019-01-10|43395.00");
  EXPECT_THAT(
      cli({"show", "1", "--line", "4"}).json()["history"].each("action"),
      ElementsAre("proposed", "declined", "proposed", "approved", "proposed", "approved", "reprocessed"));
}

TEST_F(MainJob, AnApprovedWriteOffStaysRejectedAndResolved) {
  import(kFile);
  propose("write-off", "1", {"--line", "4"});
  approve("1");
  const Output waited = cli({"wait", "1"});
  EXPECT_THAT(waited, Exits(0));
  EXPECT_EQ(waited.json()["outcome"].text, "RECONCILED_WITH_EXCEPTIONS");
  EXPECT_EQ(waited.json()["totals"].at(0)["written_off"].text, "43395.00");
  EXPECT_THAT(ids("1", "rejected"), ElementsAre("4 line:4 43395.00"));
}

TEST_F(MainJob, TwoReprocessesAtOnceLoadTheRowOnce) {
  import(kFile);
  propose("correct", "1", {"--line", "4", "--set", "day=2019-01-08"});
  approve("1");
  std::vector<std::unique_ptr<Process>> racers(4);
  for (auto& racer : racers) racer = start_as("reviewer", {"reprocess", "1"});
  for (auto& racer : racers) EXPECT_THAT(racer->wait(), Exits(0));
  EXPECT_THAT(table(),
              ElementsAre("1|2|2019-01-02|68527.00", "1|3|2019-01-29|-31.85", "1|4|2019-01-08|43395.00"));
}

TEST_F(MainJob, ApproveShowsWhatItWillApproveAndAsks) {
  import(kFile);
  propose("correct", "1", {"--line", "4", "--set", "day=2019-01-08", "--set", "amount=43000"});
  const Output asked = text_as("approver", {"approve", "1", "--all"}, "n\n");
  EXPECT_THAT(asked, IsRefused({"Approve 1 record?"}));
  for (const char* shown : {R"("08//01/2019" -> "2019-01-08")", "reviewer: as the invoice has it", "-395.00"})
    EXPECT_THAT(asked.out, HasSubstr(shown));
  EXPECT_THAT(rejections("1"), ElementsAre("4 PROPOSED INVALID_DATE"));
  EXPECT_THAT(text_as("approver", {"approve", "1", "--all"}, "y\n"), Exits(0));
  EXPECT_THAT(rejections("1"), ElementsAre("4 APPROVED INVALID_DATE"));
}

TEST_F(MainJob, TheTargetCheckFindsAPennyAMissingRowAndAnExtraOne) {
  import(kFile);
  EXPECT_EQ(cli({"report", "1", "--check-target"}).json()["target_check"]["result"].text, "MATCHES");
  const auto differences = [&](const char* change) {
    sql(change);
    const Output checked = cli({"report", "1", "--check-target"});
    EXPECT_THAT(checked, Exits(1));
    return checked.json()["target_check"]["differences"].items;
  };
  EXPECT_THAT(differences("update t set amount = amount + 0.01 where lazaret_line = 3").at(0).text,
              HasSubstr("line 3 (key line:3): loaded as -31.85, but the table has -31.84"));
  EXPECT_THAT(differences("delete from t where lazaret_line = 3").at(0).text,
              HasSubstr("is not in the table"));
  EXPECT_THAT(differences("insert into t select * from t").at(0).text,
              HasSubstr("line 2: the table has a row for it (68527.00)"));
  expect_damage();
}

TEST_F(MainJob, ADryRunGivesTheReportAndChangesNothing) {
  const auto stored = [&] {
    return sql(
        "select (select count(*) from lazaret.audit_event), (select count(*) from lazaret.input), (select "
        "count(*) from lazaret.job_instance)");
  };
  const auto before = stored();
  const Output rehearsed = import(kFile, {"--dry-run", "--set", "chunk_size=1"});
  ASSERT_THAT(rehearsed, Exits(3));
  EXPECT_EQ(rehearsed.json()["manifest_id"].text, "");
  EXPECT_EQ(rehearsed.json()["totals"].at(0)["accepted"].text, "68495.15");
  EXPECT_THAT(rehearsed.json()["causes"].at(0)["examples"].at(0).text, HasSubstr("line 4"));
  EXPECT_THAT(table(), IsEmpty());
  EXPECT_EQ(stored(), before);
  EXPECT_THAT(import(kFile), Exits(3));
}

TEST_F(MainJob, AHeaderWithNoRowsIsAQuietDayEveryTime) {
  for (int day = 0; day < 2; ++day) {
    const Output imported = import("Date,Value\n");
    EXPECT_THAT(imported, Exits(0));
    EXPECT_EQ(imported.json()["outcome"].text, "FULLY_ACCEPTED");
  }
}

TEST_F(MainJob, TwentyFilesAtOnceAllLoadAndOneFileTwentyTimesLoadsOnce) {
  std::vector<std::unique_ptr<Process>> importers;
  for (int number = 1; number <= 20; ++number) {
    importers.push_back(start_as(
        "importer", {"import", file(fmt::format("Date,Value\n2026-01-31,{}.25\n", number)), "--as", "t"}));
  }
  for (auto& importer : importers) EXPECT_THAT(importer->wait(), Exits(0));
  EXPECT_EQ(value("select count(distinct amount), sum(amount) from t"), "20|215.00");

  const auto path = file("Date,Value\n2026-02-28,1000\n");
  for (auto& importer : importers) importer = start_as("importer", {"import", path, "--as", "t"});
  std::map<int, int> statuses;
  for (auto& importer : importers) ++statuses[importer->wait().status];
  EXPECT_EQ(statuses, (std::map<int, int>{{0, 1}, {4, 19}}));
  EXPECT_EQ(value("select count(*), sum(amount) from t"), "21|1215.00");
}

TEST_F(MainJob, TotalsAreKeptForEachCurrencyAndUnreadableAmountsAreUnknown) {
  sql("create table fx (id text primary key, amount numeric(12,2), currency varchar(3))");
  const Output imported =
      cli({"import", file("id,amount,currency\na,1.10,EUR\nb,2.20,USD\nc,abc,EUR\nd,4.40,EURO\ne,0.01,EUR\n"),
           "--table", "fx"});
  const Json totals = imported.json()["totals"];
  EXPECT_THAT(totals.each("currency"), ElementsAre("", "EUR", "USD"));
  EXPECT_THAT(totals.each("accepted"), ElementsAre("0.00", "1.11", "2.20"));
  EXPECT_THAT(totals.each("rejected"), ElementsAre("4.40", "0.00", "0.00"));
  EXPECT_THAT(totals.each("unknown_amounts"), ElementsAre("0", "1", "0"));
  EXPECT_THAT(ids("1", "rejected"), ElementsAre("4 c ", "5 d 4.40"));
}

}  // namespace
}  // namespace lazaret::harness
