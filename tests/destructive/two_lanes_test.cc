// A later chunk is written while an earlier one is open. It is only a guess, and must never show.
#include <fmt/format.h>

#include "matrix.h"

namespace lazaret::harness {
namespace {

std::string with_record(std::string content, int id, const std::string& record) {
  const auto old = fmt::format("\n{0},{0}.25,", id);
  return content.replace(content.find(old), old.size(), '\n' + record);
}

class TwoLanes : public Matrix {
 protected:
  // A sequence tells that the last record of the second chunk was written, even if that never commits. The
  // table has no trigger, which would make the lanes take turns.
  void SetUp() override {
    Matrix::SetUp();
    sql(R"(create sequence writes_of_10;
           alter table t add check (case id when 10 then nextval('writes_of_10') > 0 else true end);
           alter table t add constraint no_forgery check (note <> 'forged'))");
    start_front();
  }

  void wait_until_both_chunks_are_open(Gate& in_first_chunk) {
    in_first_chunk.wait_for_arrival();
    wait_until_true("select is_called from writes_of_10");
  }
};

TEST_F(TwoLanes, AKeyRepeatedInTheLaterChunkLosesEvenIfThatChunkIsWrittenFirst) {
  start_server();
  Gate gate(database(), Gate::in_copy_of_either_lane(1));
  start_import(with_record(records(10), 7, "4,99.00,"));
  wait_until_both_chunks_are_open(gate);
  gate.open();
  EXPECT_THAT(cli({"wait", "1"}), Exits(3));
  expect_state({"COMPLETED", from_to(1, 10, {7}), {4}});
  EXPECT_THAT(rejections("1"), ElementsAre("8 OPEN DUPLICATE_KEY"));
}

TEST_F(TwoLanes, AKeyRepeatedInTheLaterChunkLandsIfTheEarlierRecordDoesNot) {
  start_server();
  Gate gate(database(), Gate::in_copy_of_either_lane(1));
  start_import(with_record(records(10), 4, "7,99.00,forged"));
  wait_until_both_chunks_are_open(gate);
  gate.open();
  EXPECT_THAT(cli({"wait", "1"}), Exits(3));
  expect_state({"COMPLETED", from_to(1, 10, {4}), {7}});
  EXPECT_THAT(rejections("1"), ElementsAre("5 OPEN CHECK_FAILED"));
}

TEST_F(TwoLanes, TheLaterChunkIsDiscardedWhenTheEarlierOneFails) {
  start_server();
  Gate gate(database(), Gate::in_copy_of_either_lane(1));
  start_import(with_record(records(15, {3}), 8, "8,8.25,forged"), {"skip_limit=0"});
  wait_until_both_chunks_are_open(gate);
  gate.open();
  EXPECT_THAT(cli({"wait", "1"}), Exits(1));
  EXPECT_THAT(expect_state({"FAILED", {}, {}, from_to(1, 15)})["failure"].text, HasSubstr("line 4"));

  EXPECT_THAT(cli({"restart", "1", "--skip-limit", "2"}), Exits(3));
  expect_state({"COMPLETED", from_to(1, 15, {3, 8}), {3, 8}});
}

TEST_F(TwoLanes, TheLaterChunkIsDiscardedWhenTheImportIsStopped) {
  start_server();
  Gate gate(database(), Gate::in_copy_of_either_lane(1));
  start_import(records(15));
  wait_until_both_chunks_are_open(gate);
  EXPECT_THAT(cli({"stop", "1"}), Exits(0));
  gate.open();
  EXPECT_THAT(cli({"wait", "1"}), Exits(1));
  expect_state({"STOPPED", from_to(1, 5), {}, from_to(6, 15)});
}

// The earlier chunk waits for another session, that one for the later chunk, and that one for its turn.
// PostgreSQL sees no cycle.
TEST_F(TwoLanes, TheLaterChunkLetsGoOfAKeyThatTheEarlierOneIsIndirectlyWaitingFor) {
  start_server();
  store::Transaction other = database().begin();
  other.exec("insert into t values (3, 0)");
  start_import(records(10));
  wait_until_true("select is_called from writes_of_10");
  other.exec("insert into t values (6, 0)");
  other.exec("delete from t");
  other.commit();
  EXPECT_THAT(cli({"wait", "1"}), Exits(0));
  const Json report = expect_state({"COMPLETED", from_to(1, 10)});
  EXPECT_EQ(report["executions"].at(0)["steps"].at(0)["rollback_count"].text, "0");
}

TEST_F(TwoLanes, AKillBetweenTheirCommitsKeepsOnlyTheEarlierChunk) {
  Server& victim = start_victim();
  Gate in_first_chunk(database(), Gate::in_copy_of_either_lane(1));
  Gate before_second_commit(database(), Gate::before_progress_of(2));
  start_import(with_record(records(15), 7, "4,99.00,"));
  wait_until_both_chunks_are_open(in_first_chunk);
  in_first_chunk.open();
  before_second_commit.wait_for_arrival();
  victim.kill();
  before_second_commit.open();
  expect_state({"STARTED", from_to(1, 5), {}, {6, 4, 8, 9, 10, 11, 12, 13, 14, 15}});

  start_server();
  EXPECT_THAT(cli({"wait", "1"}), Exits(3));
  expect_state({"COMPLETED", from_to(1, 15, {7}), {4}});
  EXPECT_THAT(rejections("1"), ElementsAre("8 OPEN DUPLICATE_KEY"));
}

}  // namespace
}  // namespace lazaret::harness
