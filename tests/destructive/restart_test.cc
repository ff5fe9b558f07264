// Imports that fail or are stopped while their process lives, and how they go on.
#include <csignal>

#include "matrix.h"
#include "proxy.h"

namespace lazaret::harness {
namespace {

using testing::AllOf;
using testing::StartsWith;

// Neither a row's fault nor temporary.
constexpr const char* kFatal = "XX000";
constexpr const char* kSerializationFailure = "40001";

const Json& import_step(const Json& report, std::size_t execution) {
  return report["executions"].at(execution)["steps"].at(0);
}

using Restart = Matrix;

TEST_F(Restart, AFailedChunkLeavesNothingAndTheSameProcessResumesAtIt) {
  fail_when("new.id = 8", kFatal);
  EXPECT_THAT(run_import(records(10)), Exits(1));
  const Json failed = expect_state({"FAILED", from_to(1, 5), {}, from_to(6, 10)});
  EXPECT_EQ(failed["outcome"].text, "INCOMPLETE");
  EXPECT_THAT(failed["failure"].text, AllOf(StartsWith("DatabaseError"), HasSubstr("the ledger is closed")));

  mend();
  EXPECT_THAT(cli({"restart", "1"}), Exits(0));
  const Json completed = expect_state({"COMPLETED", from_to(1, 10)});
  EXPECT_THAT(completed["executions"].each("status"), ElementsAre("FAILED", "COMPLETED"));
  EXPECT_EQ(import_step(completed, 1)["read_count"].text, "5");
  EXPECT_THAT(cli({"restart", "1"}), IsRefused({"COMPLETED"}));
}

TEST_F(Restart, ANewProcessResumesAnImportThatWasRecordedAsFailed) {
  fail_when("new.id = 8", kFatal);
  EXPECT_THAT(run_import(records(10)), Exits(1));
  server().kill();
  mend();
  server().start_again();
  expect_state({"FAILED", from_to(1, 5), {}, from_to(6, 10)});

  EXPECT_THAT(cli({"restart", "1"}), Exits(0));
  expect_state({"COMPLETED", from_to(1, 10)});
  EXPECT_THAT(executions(), ElementsAre("FAILED", "COMPLETED"));
}

TEST_F(Restart, ACompletedStepIsNotRunAgain) {
  server();
  sql("alter table lazaret.audit_event add constraint no_report check (action <> 'reconciled')");
  EXPECT_THAT(run_import(records(10)), Exits(1));
  expect_state({"FAILED", from_to(1, 10)});

  sql("alter table lazaret.audit_event drop constraint no_report");
  EXPECT_THAT(cli({"restart", "1"}), Exits(0));
  const Json report = expect_state({"COMPLETED", from_to(1, 10)});
  EXPECT_THAT(report["executions"].at(1)["steps"].each("name"), ElementsAre("report"));
}

using Skips = Matrix;

TEST_F(Skips, OneSkippedRowIsCompletedButNotFullyAccepted) {
  EXPECT_THAT(run_import(records(10, {4})), Exits(3));
  EXPECT_EQ(expect_state({"COMPLETED", from_to(1, 10, {4}), {4}})["outcome"].text, "EXCEPTIONS_OPEN");
}

TEST_F(Skips, TheBudgetSurvivesARestartUntilItIsRaised) {
  EXPECT_THAT(run_import(records(15, {2, 3, 7, 11}), {"skip_limit=3"}), Exits(1));
  const State failed{"FAILED", from_to(1, 10, {2, 3, 7}), {2, 3, 7}, from_to(11, 15)};
  const auto names_the_record =
      AllOf(StartsWith("SkipLimitExceeded"), HasSubstr("line 12"), HasSubstr("key 11"), HasSubstr("abc"));
  EXPECT_THAT(expect_state(failed)["failure"].text, names_the_record);

  EXPECT_THAT(cli({"restart", "1"}), Exits(1));
  EXPECT_THAT(expect_state(failed)["failure"].text, names_the_record);

  EXPECT_THAT(cli({"restart", "1", "--skip-limit", "4"}), Exits(3));
  expect_state({"COMPLETED", from_to(1, 15, {2, 3, 7, 11}), {2, 3, 7, 11}});
  EXPECT_THAT(executions(), ElementsAre("FAILED", "FAILED", "COMPLETED"));
}

TEST_F(Skips, AChunkThatPassesTheBudgetStaysUnprocessedAndTheFailureShowsItsRecords) {
  EXPECT_THAT(run_import(records(3, {1, 2, 3}), {"chunk_size=3", "skip_limit=2"}), Exits(1));
  const auto failure = expect_state({"FAILED", {}, {}, {1, 2, 3}})["failure"].text;
  for (const std::string line : {"2", "3", "4"})
    EXPECT_THAT(failure, HasSubstr("line " + line + R"(, amount: "abc")"));
}

TEST_F(Skips, ARowThatATriggerDropsIsARejection) {
  sql(R"(create function drop_it() returns trigger language plpgsql as 'begin return null; end';
         create trigger drop_it before insert on t for each row when (new.id = 2) execute function drop_it())");
  EXPECT_THAT(run_import(records(3)), Exits(3));
  expect_state({"COMPLETED", {1, 3}, {2}});
  EXPECT_THAT(rejections("1"), ElementsAre("3 OPEN TRIGGER_REFUSED"));
}

using Retry = Matrix;

TEST_F(Retry, ATemporaryErrorCostsOneRollbackAndNoRecord) {
  sql("create sequence attempts");
  fail_when("new.id = 5 and nextval('attempts') = 1", kSerializationFailure);
  EXPECT_THAT(run_import(records(10)), Exits(0));
  const Json report = expect_state({"COMPLETED", from_to(1, 10)});
  EXPECT_THAT(report["executions"].each("status"), ElementsAre("COMPLETED"));
  EXPECT_EQ(import_step(report, 0)["rollback_count"].text, "1");
}

TEST_F(Retry, ATemporaryErrorThatLastsFailsTheExecutionAndQuarantinesNothing) {
  fail_when("new.id = 8", kSerializationFailure);
  EXPECT_THAT(run_import(records(10, {7})), Exits(1));
  const Json report = expect_state({"FAILED", from_to(1, 5), {}, from_to(6, 10)});
  EXPECT_THAT(report["failure"].text, StartsWith("RetryLimitExceeded"));
  EXPECT_EQ(import_step(report, 0)["rollback_count"].text, "4");

  mend();
  EXPECT_THAT(cli({"restart", "1"}), Exits(3));
  expect_state({"COMPLETED", from_to(1, 10, {7}), {7}});
}

TEST_F(Retry, EachChunkHasRetriesOfItsOwn) {
  sql("create sequence attempts");
  fail_when("nextval('attempts') % 2 = 1", kSerializationFailure);
  EXPECT_THAT(run_import(records(5), {"chunk_size=1"}), Exits(0));
  EXPECT_EQ(import_step(expect_state({"COMPLETED", from_to(1, 5)}), 0)["rollback_count"].text, "5");
}

using Stop = Matrix;

TEST_F(Stop, TheOpenChunkCommitsAndARestartDoesTheRest) {
  Gate gate(database(), Gate::in_copy(8));
  start_import(records(15));
  gate.wait_for_arrival();
  EXPECT_THAT(cli({"restart", "1"}), IsRefused({"STARTED", "running"}));
  EXPECT_THAT(cli({"stop", "1"}), Exits(0));
  expect_state({"STOPPING", from_to(1, 5), {}, from_to(6, 15)});

  gate.open();
  EXPECT_THAT(cli({"wait", "1"}), Exits(1));
  expect_state({"STOPPED", from_to(1, 10), {}, from_to(11, 15)});

  EXPECT_THAT(cli({"restart", "1"}), Exits(0));
  expect_state({"COMPLETED", from_to(1, 15)});
  EXPECT_THAT(executions(), ElementsAre("STOPPED", "COMPLETED"));
}

TEST_F(Stop, AQueuedImportStopsAtOnce) {
  start_front();
  start_import(records(5));
  expect_state({"STARTING", {}, {}, from_to(1, 5)});
  EXPECT_THAT(cli({"stop", "1"}), Exits(0));
  expect_state({"STOPPED", {}, {}, from_to(1, 5)});
}

TEST_F(Stop, AnAbandonedImportKeepsItsRowsAndNeverRunsAgain) {
  Gate gate(database(), Gate::in_copy(3));
  start_import(records(10));
  gate.wait_for_arrival();
  EXPECT_THAT(cli({"abandon", "1", "--reason", "wrong month"}), IsRefused({"`stop` it first"}));
  EXPECT_THAT(cli({"stop", "1"}), Exits(0));
  gate.open();
  EXPECT_THAT(cli({"wait", "1"}), Exits(1));

  EXPECT_THAT(cli({"abandon", "1", "--reason", "wrong month"}), Exits(0));
  EXPECT_THAT(cli({"restart", "1"}), IsRefused({"ABANDONED"}));
  expect_state({"ABANDONED", from_to(1, 5), {}, from_to(6, 10)});
  EXPECT_THAT(actions({"--manifest", "1"}), testing::Contains("job_abandoned"));
}

TEST_F(Stop, SigtermEndsTheChunkAndTheNextStartGoesOnByItself) {
  start_front();
  Server& worker = start_server();
  Gate gate(database(), Gate::in_copy(8));
  start_import(records(15));
  gate.wait_for_arrival();
  worker.process().signal(SIGTERM);
  wait_until("it stops listening", [&] {
    return run({program("lazaret"), "manifests"},
               {{"LAZARET_SERVER", worker.address()}, {"LAZARET_TOKEN", "-"}})
               .status == 75;
  });
  gate.open();
  EXPECT_THAT(worker.process().wait(), Exits(0));
  expect_state({"STARTING", from_to(1, 10), {}, from_to(11, 15)});

  worker.start_again();
  EXPECT_THAT(cli({"wait", "1"}), Exits(0));
  expect_state({"COMPLETED", from_to(1, 15)});
  EXPECT_THAT(executions(), ElementsAre("STOPPED", "COMPLETED"));
}

using Wait = Matrix;

TEST_F(Wait, ItRidesOutARestartOfTheService) {
  // Each time the service looks at an import for someone who waits, it takes a snapshot.
  const Proxy proxy(database_url(), "repeatable read");
  Server& service = start_victim(proxy.url());
  Gate gate(database(), Gate::in_copy(8));
  start_import(records(15));
  gate.wait_for_arrival();
  const int before = proxy.markers_seen();
  const auto waiting = start_as("admin", {"wait", "1"});
  wait_until("the client is being answered", [&] { return proxy.markers_seen() >= before + 3; });

  service.kill();
  gate.open();
  service.start_again();
  const Output waited = waiting->wait();
  ASSERT_THAT(waited, Exits(0));
  EXPECT_EQ(waited.json()["outcome"].text, "FULLY_ACCEPTED");
  use(start_front());  // the proxy ends before the test does
  expect_state({"COMPLETED", from_to(1, 15)});
}

}  // namespace
}  // namespace lazaret::harness
