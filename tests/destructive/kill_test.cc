// SIGKILL, and a cut connection, at each point of a chunk's life.
#include <algorithm>

#include "matrix.h"
#include "proxy.h"

namespace lazaret::harness {
namespace {

using Fault = Proxy::Fault;
using testing::StartsWith;

constexpr const char* kCopyIntoTarget = "COPY public.t";

class Kill : public Matrix {
 protected:
  void SetUp() override {
    Matrix::SetUp();
    start_front();
  }

  // Kills the worker that is held in the second of three chunks, and lets another take over.
  void expect_the_second_chunk_to_be_redone(const Gate::Place& place) {
    Server& victim = start_victim();
    Gate gate(database(), place);
    start_import(records(15, {2, 7}));
    gate.wait_for_arrival();
    victim.kill();
    const State after_one_chunk{"STARTED", {1, 3, 4, 5}, {2}, from_to(6, 15)};
    expect_state(after_one_chunk);

    // The dead worker's session is still at the gate with its locks, so the successor must end it.
    start_server();
    gate.wait_for_arrival();
    expect_state(after_one_chunk);

    gate.open();
    EXPECT_THAT(cli({"wait", "1"}), Exits(3));
    const Json executions = expect_state({"COMPLETED", from_to(1, 15, {2, 7}), {2, 7}})["executions"];
    EXPECT_THAT(executions.each("status"), ElementsAre("FAILED", "COMPLETED"));
    EXPECT_THAT(executions.at(0)["failure"].text, StartsWith("WorkerLost"));
    EXPECT_THAT(actions({"--manifest", "1"}),
                ElementsAre("job_launched", "manifest_admitted", "job_started", "chunk_committed",
                            "job_recovered", "job_failed", "job_restarted", "job_started", "chunk_committed",
                            "chunk_committed", "reconciled", "job_completed"));
  }

  // The connection is cut as the second of three chunks commits.
  void expect_a_commit_in_doubt_to_be_settled(Fault fault, const std::string& rollbacks) {
    const Proxy proxy(database_url(), kCopyIntoTarget, fault, 2);
    start_server({}, proxy.url());
    EXPECT_THAT(run_import(records(15, {2, 7})), Exits(3));
    EXPECT_TRUE(proxy.has_struck());
    const Json executions = expect_state({"COMPLETED", from_to(1, 15, {2, 7}), {2, 7}})["executions"];
    EXPECT_THAT(executions.each("status"), ElementsAre("COMPLETED"));
    EXPECT_EQ(executions.at(0)["steps"].at(0)["commit_count"].text, "3");
    EXPECT_EQ(executions.at(0)["steps"].at(0)["rollback_count"].text, rollbacks);
  }

  // Imports three records, and has a correction of the second approved.
  void approve_a_correction() {
    EXPECT_THAT(run_import(records(3, {2})), Exits(3));
    propose("correct", "1", {"--line", "3", "--set", "amount=2.25"});
    approve("1");
  }

  void expect_one_reprocess() {
    expect_state({"COMPLETED", {1, 2, 3}});
    EXPECT_THAT(rejections("1"), ElementsAre("3 REPROCESSED INVALID_AMOUNT"));
    EXPECT_EQ(std::ranges::count(actions({"--manifest", "1"}), "reprocessed"), 1);
  }
};

TEST_F(Kill, BetweenChunksTheImportStaysStartedUntilItIsRecoveredAndRestarted) {
  sql("alter table t add arrival serial");  // the lanes take turns, so no later chunk is open
  const Proxy proxy(database_url(), kCopyIntoTarget, Fault::kHoldReply, 2);
  Server& victim = start_victim(proxy.url());
  start_import("id,amount,note\n1,1.25,\n2,2.25,\"two\nlines\"\n3\n4,4.25,\n5,5.25,\n6,6.25,\n",
               {"chunk_size=2"});
  wait_until("two chunks have committed", [&] { return proxy.has_struck(); });
  victim.kill();
  start_server({"--auto-recover=false"});
  wait_until_the_lease_runs_out();
  EXPECT_THAT(cli({"restart", "1"}), IsRefused({"STARTED", "`recover`"}));
  expect_state({"STARTED", {1, 2, 4}, {3}, {5, 6}});

  EXPECT_THAT(as("importer", {"recover", "1"}), Exits(0));
  EXPECT_THAT(expect_state({"FAILED", {1, 2, 4}, {3}, {5, 6}})["failure"].text, StartsWith("WorkerLost"));
  EXPECT_THAT(sql("select actor from lazaret.audit_event where action = 'job_recovered'"),
              ElementsAre("importer"));

  EXPECT_THAT(cli({"restart", "1"}), Exits(3));
  expect_state({"COMPLETED", {1, 2, 4, 5, 6}, {3}});
  EXPECT_THAT(rejections("1"), ElementsAre("5 OPEN MALFORMED_RECORD"));
  EXPECT_THAT(ids("1", "accepted", "line"), ElementsAre("2", "3", "6", "7", "8"));
  EXPECT_EQ(value("select note from t where id = 2"), "two\nlines");
}

TEST_F(Kill, RecoverIsRefusedWhileTheLeaseIsLive) {
  Server& victim = start_server({"--lease-seconds", "3600"});
  Gate gate(database(), Gate::in_copy(8));
  start_import(records(10));
  gate.wait_for_arrival();
  victim.kill();
  EXPECT_THAT(cli({"recover", "1"}), IsRefused({"lease is still live"}));
  expect_state({"STARTED", from_to(1, 5), {}, from_to(6, 10)});
}

TEST_F(Kill, InsideTheCopyNothingOfTheChunkRemains) {
  expect_the_second_chunk_to_be_redone(Gate::in_copy(9));
}

TEST_F(Kill, AfterTheWriteAndBeforeItsProgressNothingOfTheChunkRemains) {
  expect_the_second_chunk_to_be_redone(Gate::before_progress_of(2));
}

TEST_F(Kill, AChunkWhoseCommitWasNotAnsweredIsNotWrittenAgain) {
  expect_a_commit_in_doubt_to_be_settled(Fault::kLoseReply, "0");
}

TEST_F(Kill, AChunkWhoseCommitNeverArrivedIsWrittenAgain) {
  expect_a_commit_in_doubt_to_be_settled(Fault::kLoseCommit, "1");
}

TEST_F(Kill, ASessionThatMightStillCommitIsEndedBeforeItsChunkIsWrittenAgain) {
  expect_a_commit_in_doubt_to_be_settled(Fault::kStrandCommit, "1");
}

TEST_F(Kill, DuringAReprocessTheCorrectionStaysApprovedAndThenLoadsOnce) {
  Server& front = server();
  Server& victim = start_server();
  approve_a_correction();
  Gate gate(database(), Gate::after("insert on lazaret.revision"));
  use(victim);
  const auto reprocessing = start_as("reviewer", {"reprocess", "1"});
  gate.wait_for_arrival();
  victim.kill();
  EXPECT_THAT(reprocessing->wait(), Exits(75));
  use(front);
  gate.open();
  expect_state({"COMPLETED", {1, 3}, {2}});
  EXPECT_THAT(rejections("1"), ElementsAre("3 APPROVED INVALID_AMOUNT"));

  EXPECT_THAT(cli({"reprocess", "1"}), Exits(0));
  expect_one_reprocess();
}

TEST_F(Kill, AReprocessWhoseCommitWasNotAnsweredLoadsOnce) {
  Server& front = server();
  const Proxy proxy(database_url(), kCopyIntoTarget, Fault::kLoseReply, 2);
  Server& behind_proxy = start_server({}, proxy.url());
  approve_a_correction();
  use(behind_proxy);
  EXPECT_THAT(cli({"reprocess", "1"}), Exits(0));
  EXPECT_TRUE(proxy.has_struck());
  use(front);
  expect_one_reprocess();
}

TEST_F(Kill, AnImportThatWasAskedToStopIsNotResumedWhenItsWorkerDies) {
  Server& victim = start_victim();
  Gate gate(database(), Gate::in_copy(8));
  start_import(records(15));
  gate.wait_for_arrival();
  EXPECT_THAT(cli({"stop", "1"}), Exits(0));
  victim.kill();
  victim.start_again();
  EXPECT_THAT(cli({"wait", "1"}), Exits(1));
  expect_state({"STOPPED", from_to(1, 5), {}, from_to(6, 15)});
}

TEST_F(Kill, FiveDeathsWithNoChunkCommittedBetweenThemEndTheImport) {
  Server& victim = start_victim();
  Gate first_chunk(database(), Gate::in_copy(3));
  Gate second_chunk(database(), Gate::in_copy(8));
  const auto kill_at = [&](Gate& gate) {
    gate.wait_for_arrival();
    victim.kill();
    victim.start_again();
  };
  start_import(records(10));
  kill_at(first_chunk);  // a chunk commits after this one, so it does not count
  first_chunk.open();
  for (int death = 1; death <= 5; ++death) kill_at(second_chunk);

  EXPECT_THAT(cli({"wait", "1"}), Exits(1));
  const Json report = expect_state({"FAILED", from_to(1, 5), {}, from_to(6, 10)});
  EXPECT_THAT(report["failure"].text, StartsWith("WorkerLost: 5 workers in a row"));
  EXPECT_EQ(report["executions"].each("status"), Strings(6, "FAILED"));

  second_chunk.open();
  EXPECT_THAT(cli({"restart", "1"}), Exits(0));
  expect_state({"COMPLETED", from_to(1, 10)});
}

}  // namespace
}  // namespace lazaret::harness
