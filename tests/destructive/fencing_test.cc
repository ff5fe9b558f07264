// Replicas that race for one job, and workers that live on after they have lost it.
#include <fmt/format.h>

#include <csignal>

#include "matrix.h"

namespace lazaret::harness {
namespace {

using Tally = std::map<int, int>;  // how many commands ended with each exit status

constexpr const char* kGivesUp = "this worker leaves it";

class Race : public Matrix {
 protected:
  // Sends the command to each replica three times at once.
  Tally race(const std::vector<Server*>& replicas, const Strings& command) {
    std::vector<std::unique_ptr<Process>> racers;
    for (int round = 0; round < 3; ++round) {
      for (Server* replica : replicas) {
        use(*replica);
        racers.push_back(start_as("admin", command));
      }
    }
    Tally statuses;
    for (const auto& racer : racers) ++statuses[racer->wait().status];
    return statuses;
  }

  Strings started() {
    return sql(
        "select detail ->> 'execution' from lazaret.audit_event where action = 'job_started' order by id");
  }
};

TEST_F(Race, TwoReplicasLaunchOneExecutionOfOneFile) {
  const std::vector replicas{&start_server(), &start_server()};
  define("chunk_size = 5");
  EXPECT_EQ(race(replicas, {"import", file(records(15)), "--as", "t"}), (Tally{{0, 1}, {4, 5}}));
  expect_state_of([&](const Strings& arguments) { return cli(arguments); }, database(), records(15),
                  {"COMPLETED", from_to(1, 15)});
  EXPECT_THAT(started(), ElementsAre("1"));
}

TEST_F(Race, TwoReplicasRestartAJobOnce) {
  const std::vector replicas{&start_server(), &start_server()};
  fail_when("new.id = 8", "XX000");
  EXPECT_THAT(run_import(records(15)), Exits(1));
  expect_state({"FAILED", from_to(1, 5), {}, from_to(6, 15)});
  mend();
  EXPECT_EQ(race(replicas, {"restart", "1"}), (Tally{{0, 1}, {2, 5}}));
  expect_state({"COMPLETED", from_to(1, 15)});
  EXPECT_THAT(started(), ElementsAre("1", "2"));
}

TEST_F(Race, TwoReplicasRecoverAJobOnce) {
  Server& victim = start_victim();
  Gate gate(database(), Gate::in_copy(8));
  start_import(records(15));
  gate.wait_for_arrival();
  const std::vector replicas{&start_server({"--auto-recover=false"}),
                             &start_server({"--auto-recover=false"})};
  victim.kill();
  wait_until_the_lease_runs_out();
  EXPECT_EQ(race(replicas, {"recover", "1"}), (Tally{{0, 1}, {2, 5}}));
  expect_state({"FAILED", from_to(1, 5), {}, from_to(6, 15)});
  EXPECT_EQ(value("select count(*) from lazaret.audit_event where action = 'job_recovered'"), "1");

  gate.open();
  EXPECT_EQ(race(replicas, {"restart", "1"}), (Tally{{0, 1}, {2, 5}}));
  expect_state({"COMPLETED", from_to(1, 15)});
  EXPECT_THAT(started(), ElementsAre("1", "2"));
}

TEST_F(Race, OneOfTwoReplicasTakesOverFromADeadWorker) {
  Server& victim = start_server({"--lease-seconds", "3600"});
  Gate gate(database(), Gate::in_copy(8));
  start_import(records(15));
  gate.wait_for_arrival();
  start_server();
  use(start_server());
  victim.kill();
  sql("update lazaret.lease set expires_at = now()");  // so that both are ready when it runs out
  gate.wait_for_arrival();
  expect_state({"STARTED", from_to(1, 5), {}, from_to(6, 15)});

  gate.open();
  EXPECT_THAT(cli({"wait", "1"}), Exits(0));
  expect_state({"COMPLETED", from_to(1, 15)});
  EXPECT_THAT(started(), ElementsAre("1", "2"));
}

class Fencing : public Matrix {
 protected:
  void SetUp() override {
    Matrix::SetUp();
    start_front();
  }

  void thaw(Server& server) {
    server.process().signal(SIGCONT);
    wait_for_log(server, kGivesUp);
  }

  Strings commits_by_execution() {
    return sql("select execution, commit_count from lazaret.step_execution where step = 0 order by 1");
  }
};

TEST_F(Fencing, AWorkerFrozenInsideItsCopyIsTakenOverAndCommitsNothingWhenItGoesOn) {
  Server& victim = start_victim();
  Gate second_chunk(database(), Gate::in_copy(21));
  Gate third_chunk(database(), Gate::in_copy(41));
  // A chunk is more than a socket holds, so the worker is still sending when it freezes.
  start_import(records(60, {}, std::string(100'000, 'x')), {"chunk_size=20"});
  const int session = second_chunk.wait_for_arrival();
  freeze(victim);
  second_chunk.open();
  wait_until_true(fmt::format(
      "select wait_event = 'ClientRead' and state = 'active' from pg_stat_activity where pid = {}", session));
  expect_state({"STARTED", from_to(1, 20), {}, from_to(21, 60)});

  start_server();
  third_chunk.wait_for_arrival();
  thaw(victim);
  expect_state({"STARTED", from_to(1, 40), {}, from_to(41, 60)});

  third_chunk.open();
  EXPECT_THAT(cli({"wait", "1"}), Exits(0));
  const Json report = expect_state({"COMPLETED", from_to(1, 60)});
  EXPECT_THAT(commits_by_execution(), ElementsAre("1|1", "2|2"));
  EXPECT_EQ(report["executions"].at(1)["steps"].at(0)["rollback_count"].text, "0");
}

TEST_F(Fencing, AWorkerFrozenJustBeforeItsCommitIsRecoveredAndCommitsNothingWhenItGoesOn) {
  Server& victim = start_victim();
  Gate gate(database(), Gate::before_progress_of(2));
  start_import(records(15));
  const int session = gate.wait_for_arrival();
  freeze(victim);
  gate.open();
  wait_until_true(
      fmt::format("select state = 'idle in transaction' from pg_stat_activity where pid = {}", session));
  wait_until_the_lease_runs_out();
  EXPECT_THAT(cli({"recover", "1"}), Exits(0));
  thaw(victim);
  expect_state({"FAILED", from_to(1, 5), {}, from_to(6, 15)});

  EXPECT_THAT(cli({"restart", "1"}), Exits(0));
  expect_state({"COMPLETED", from_to(1, 15)});
  EXPECT_THAT(commits_by_execution(), ElementsAre("1|1", "2|2"));
}

TEST_F(Fencing, AWorkerFrozenWhileItCountsARollbackIsTakenOver) {
  Server& victim = start_victim();
  sql("create sequence attempts");
  fail_when("new.id = 8 and nextval('attempts') = 1", "40001");
  Gate gate(database(),
            Gate::after("update on lazaret.step_execution", "new.rollback_count > old.rollback_count"));
  start_import(records(15));
  gate.wait_for_arrival();
  freeze(victim);
  gate.open();
  expect_state({"STARTED", from_to(1, 5), {}, from_to(6, 15)});

  start_server();
  ASSERT_THAT(cli({"wait", "1"}), Exits(0));
  thaw(victim);
  expect_state({"COMPLETED", from_to(1, 15)});
  EXPECT_THAT(commits_by_execution(), ElementsAre("1|1", "2|2"));
}

TEST_F(Fencing, AReplicaFrozenInACallThatHasTheLeaseLockedIsTakenOver) {
  Server& front = server();
  Server& victim = start_victim();
  Gate in_copy(database(), Gate::in_copy(8));
  Gate in_call(database(), Gate::after("update on lazaret.job_instance", "new.status = 'STOPPING'"));
  start_import(records(15));
  in_copy.wait_for_arrival();
  use(victim);
  const auto stopping = start_as("admin", {"stop", "1"});
  in_call.wait_for_arrival();
  freeze(victim);
  in_call.open();
  in_copy.open();
  use(front);
  expect_state({"STARTED", from_to(1, 5), {}, from_to(6, 15)});

  start_server();
  ASSERT_THAT(cli({"wait", "1"}), Exits(0));
  thaw(victim);
  EXPECT_THAT(stopping->wait(), Not(Exits(0)));
  expect_state({"COMPLETED", from_to(1, 15)});
}

TEST_F(Fencing, AReplicaFrozenWhileItSealsTheLogDoesNotKeepTheOthersFromSealingIt) {
  Server& front = server();
  front.stop();
  Server& victim = start_server();
  use(victim);
  store::Transaction obstacle = database().begin();
  obstacle.exec("lock table lazaret.audit_leaf in share mode");
  define();
  wait_until_true(
      "select count(*) = 1 from pg_locks where relation = 'lazaret.audit_leaf'::regclass and not granted");
  freeze(victim);
  obstacle.commit();

  front.start_again();
  use(front);
  EXPECT_THAT(cli({"audit", "checkpoint"}), Exits(0));
  EXPECT_THAT(sql("select event_id from lazaret.audit_pending"), IsEmpty());
}

// Nothing ends the worker's session here, and the checkpoint has not moved.
TEST_F(Fencing, TheEpochAloneStopsAChunkThatWasAlreadyOpen) {
  Server& worker = start_server({"--lease-seconds", "1", "--auto-recover=false"});
  Gate gate(database(), Gate::in_copy(8));
  start_import(records(15, {7}));
  gate.wait_for_arrival();
  sql("update lazaret.job_instance set epoch = epoch + 1");
  gate.open();
  wait_for_log(worker, kGivesUp);
  expect_state({"STARTED", from_to(1, 5), {}, from_to(6, 15)});

  wait_until_the_lease_runs_out();
  EXPECT_THAT(cli({"recover", "1"}), Exits(0));
  EXPECT_THAT(cli({"restart", "1"}), Exits(3));
  expect_state({"COMPLETED", from_to(1, 15, {7}), {7}});
}

TEST_F(Fencing, AWorkerKeepsItsLeaseThroughAChunkThatOutlastsIt) {
  start_victim();
  Gate gate(database(), Gate::before_progress_of(2));
  start_import(records(15));
  gate.wait_for_arrival();
  wait_until_true(fmt::format("select now() > '{}' and expires_at > now() from lazaret.lease",
                              value("select expires_at from lazaret.lease")));
  gate.open();
  EXPECT_THAT(cli({"wait", "1"}), Exits(0));
  expect_state({"COMPLETED", from_to(1, 15)});
  EXPECT_THAT(executions(), ElementsAre("COMPLETED"));
}

}  // namespace
}  // namespace lazaret::harness
