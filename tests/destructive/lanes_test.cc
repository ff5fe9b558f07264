// A later chunk is written while an earlier one is open. It is only a guess, and must never show.
#include <fmt/format.h>

#include "matrix.h"

namespace lazaret::harness {
namespace {

std::string with_record(std::string content, int id, const std::string& record) {
  const auto old = fmt::format("\n{0},{0}.25,", id);
  return content.replace(content.find(old), old.size(), '\n' + record);
}

class Lanes : public Matrix {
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

TEST_F(Lanes, AKeyRepeatedInTheLaterChunkLosesEvenIfThatChunkIsWrittenFirst) {
  start_server();
  Gate gate(database(), Gate::in_copy_of_any_lane(1));
  start_import(with_record(records(10), 7, "4,99.00,"));
  wait_until_both_chunks_are_open(gate);
  gate.open();
  EXPECT_THAT(cli({"wait", "1"}), Exits(3));
  expect_state({"COMPLETED", from_to(1, 10, {7}), {4}});
  EXPECT_THAT(rejections("1"), ElementsAre("8 OPEN DUPLICATE_KEY"));
}

TEST_F(Lanes, AKeyRepeatedInTheLaterChunkLandsIfTheEarlierRecordDoesNot) {
  start_server();
  Gate gate(database(), Gate::in_copy_of_any_lane(1));
  start_import(with_record(records(10), 4, "7,99.00,forged"));
  wait_until_both_chunks_are_open(gate);
  gate.open();
  EXPECT_THAT(cli({"wait", "1"}), Exits(3));
  expect_state({"COMPLETED", from_to(1, 10, {4}), {7}});
  EXPECT_THAT(rejections("1"), ElementsAre("5 OPEN CHECK_FAILED"));
}

TEST_F(Lanes, TheLaterChunkIsDiscardedWhenTheEarlierOneFails) {
  start_server();
  Gate gate(database(), Gate::in_copy_of_any_lane(1));
  start_import(with_record(records(15, {3}), 8, "8,8.25,forged"), {"skip_limit=0"});
  wait_until_both_chunks_are_open(gate);
  gate.open();
  EXPECT_THAT(cli({"wait", "1"}), Exits(1));
  EXPECT_THAT(expect_state({"FAILED", {}, {}, from_to(1, 15)})["failure"].text, HasSubstr("line 4"));

  EXPECT_THAT(cli({"restart", "1", "--skip-limit", "2"}), Exits(3));
  expect_state({"COMPLETED", from_to(1, 15, {3, 8}), {3, 8}});
}

TEST_F(Lanes, TheLaterChunkIsDiscardedWhenTheImportIsStopped) {
  start_server();
  Gate gate(database(), Gate::in_copy_of_any_lane(1));
  start_import(records(15));
  wait_until_both_chunks_are_open(gate);
  EXPECT_THAT(cli({"stop", "1"}), Exits(0));
  gate.open();
  EXPECT_THAT(cli({"wait", "1"}), Exits(1));
  expect_state({"STOPPED", from_to(1, 5), {}, from_to(6, 15)});
}

// The earlier chunk waits for another session, that one for the later chunk, and that one for its turn.
// PostgreSQL sees no cycle.
TEST_F(Lanes, TheLaterChunkLetsGoOfAKeyThatTheEarlierOneIsIndirectlyWaitingFor) {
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

TEST_F(Lanes, AKillBetweenTheirCommitsKeepsOnlyTheEarlierChunk) {
  Server& victim = start_victim();
  Gate in_first_chunk(database(), Gate::in_copy_of_any_lane(1));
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

class KeylessLanes : public Matrix {
 protected:
  void SetUp() override {
    sql("create table t (id int, amount numeric(12,2), note text, lazaret_manifest bigint, lazaret_line "
        "bigint)");
  }

  Strings rows_with_id(int id) {
    return sql(
        fmt::format("select lazaret_manifest, lazaret_line, amount from t where id = {} order by 1, 2", id));
  }
};

TEST_F(KeylessLanes, RepeatsInChunksThatAreWrittenAheadAreHeldOccurrenceForOccurrence) {
  ASSERT_THAT(run_import("id,amount,note\n27,27.25,\n27,27.25,\n33,33.25,\n"), Exits(0));
  EXPECT_THAT(import(with_record(with_record(records(40), 31, "27,27.25,"), 38, "27,27.25,")), Exits(3));
  EXPECT_THAT(rejections("2"),
              ElementsAre("28 OPEN POSSIBLE_REPEAT", "32 OPEN POSSIBLE_REPEAT", "34 OPEN POSSIBLE_REPEAT"));
  EXPECT_THAT(rows_with_id(27), ElementsAre("1|2|27.25", "1|3|27.25", "2|39|27.25"));

  // What was written ahead left its fingerprints, too.
  EXPECT_THAT(import("id,amount,note\n36,36.25,\n"), Exits(3));
  EXPECT_THAT(rows_with_id(36), ElementsAre("2|37|36.25"));
}

// The last chunk has found its records to be new, and is being written, when another import loads one of
// them.
TEST_F(KeylessLanes, AChunkThatWasWrittenAheadIsCheckedAgainIfAnotherImportCameBetween) {
  Gate gate(database(), Gate::in_copy_of_any_lane(25));
  start_import(records(25));
  gate.wait_for_arrival();
  wait_until_true("select count(*) = 20 from t");
  ASSERT_THAT(import("id,amount,note\n22,22.25,\n"), Exits(0));
  gate.open();

  const Output first = cli({"wait", "1"});
  EXPECT_THAT(first, Exits(3));
  EXPECT_THAT(rejections("1"), ElementsAre("23 OPEN POSSIBLE_REPEAT"));
  EXPECT_THAT(rows_with_id(22), ElementsAre("2|2|22.25"));
  EXPECT_THAT(rows_with_id(25), ElementsAre("1|26|25.25"));
  EXPECT_EQ(first.json()["executions"].at(0)["steps"].at(0)["rollback_count"].text, "0");
}

}  // namespace
}  // namespace lazaret::harness
