// An import reads the bytes that were admitted, by the definition that was pinned, or it reads nothing.
#include <fmt/format.h>

#include <fstream>

#include "matrix.h"

namespace lazaret::harness {
namespace {

std::string with_another_amount(std::string content) {
  return content.replace(content.find("9.25"), 4, "9.99");
}

// The file is stored in blocks of 1 MiB. Records 1 to 10 lie in block 0, and block 3 begins in record 32.
std::string four_blocks() { return records(40, {}, std::string(100'000, 'x')); }

class ChangedInput : public Matrix {
 protected:
  // A second call undoes it.
  void flip_a_bit_of_block(int number) {
    sql(fmt::format(
        "update lazaret.input_block set data = set_bit(data, 99, 1 - get_bit(data, 99)) where number = {}",
        number));
  }
};

TEST_F(ChangedInput, ARestartRefusesAFileWithOneRowAltered) {
  fail_when("new.id = 8", "XX000");
  EXPECT_THAT(run_import(records(10)), Exits(1));
  mend();
  EXPECT_THAT(cli({"restart", "1", "--file", file(with_another_amount(records(10)))}), IsRefused({"digest"}));
  expect_state({"FAILED", from_to(1, 5), {}, from_to(6, 10)});
  EXPECT_THAT(executions(), ElementsAre("FAILED"));

  EXPECT_THAT(cli({"restart", "1", "--file", file(records(10))}), Exits(0));
  expect_state({"COMPLETED", from_to(1, 10)});
}

TEST_F(ChangedInput, ARestartKeepsTheDefinitionThatWasPinned) {
  fail_when("new.id = 8", "XX000");
  EXPECT_THAT(run_import(records(10)), Exits(1));
  mend();
  define("[file]\ndecimal_mark = ','\n[fields.amount]\nmax = '1'");
  EXPECT_THAT(cli({"restart", "1"}), Exits(0));
  EXPECT_EQ(expect_state({"COMPLETED", from_to(1, 10)})["submission"]["definition_version"].text, "1");
}

TEST_F(ChangedInput, AFileThatIsAlteredDuringItsUploadLoadsNothing) {
  define();
  // Far more than fits in the buffers between the client and a service that has stopped reading.
  const auto path = file(records(640, {}, std::string(100'000, 'x')));
  Gate gate(database(), Gate::after("insert on lazaret.input_block"));
  const auto importing = start_as("admin", {"import", path, "--as", "t"});
  gate.wait_for_arrival();
  std::fstream(path).seekp(std::ssize(records(0))).put('7');
  gate.open();
  EXPECT_THAT(importing->wait(), IsRefused({"changed while it was being read"}));
  EXPECT_THAT(cli({"manifests"}).out, IsEmpty());
  EXPECT_THAT(sql("select id from t"), IsEmpty());
  wait_until_true("select count(*) = 0 from lazaret.input");

  EXPECT_THAT(run_import(records(10)), Exits(0));
  expect_state({"COMPLETED", from_to(1, 10)});
}

TEST_F(ChangedInput, ABlockThatIsDamagedDuringTheReadFailsTheImportBeforeAnyOfItLoads) {
  Gate gate(database(), Gate::in_copy(1));
  start_import(four_blocks());
  gate.wait_for_arrival();
  flip_a_bit_of_block(3);
  gate.open();
  const Output waited = cli({"wait", "1"});
  ASSERT_THAT(waited, Exits(1));
  EXPECT_THAT(waited.json()["failure"].text, HasSubstr("Block 3 of the stored file"));
  EXPECT_THAT(waited.json()["uncounted"].text, HasSubstr("Block 3 of the stored file"));
  EXPECT_THAT(cli({"restart", "1"}), Exits(1));
  EXPECT_THAT(cli({"audit", "verify"}), Exits(1));

  flip_a_bit_of_block(3);
  expect_state({"FAILED", from_to(1, 30), {}, from_to(31, 40)});
  EXPECT_THAT(cli({"restart", "1"}), Exits(0));
  expect_state({"COMPLETED", from_to(1, 40)});
}

TEST_F(ChangedInput, ARestartDoesNotReadWhatCameBeforeItsCheckpoint) {
  fail_when("new.id = 38", "XX000");
  EXPECT_THAT(run_import(four_blocks()), Exits(1));
  expect_state({"FAILED", from_to(1, 35), {}, from_to(36, 40)});
  mend();
  for (const int block : {0, 1, 2}) flip_a_bit_of_block(block);
  EXPECT_THAT(cli({"restart", "1"}), Exits(0));
  for (const int block : {0, 1, 2}) flip_a_bit_of_block(block);
  expect_state({"COMPLETED", from_to(1, 40)});
}

TEST_F(ChangedInput, ASecondReplicaResumesFromTheStoredCopyWhateverBecameOfTheFile) {
  Server& victim = start_victim();
  Gate gate(database(), Gate::in_copy(8));
  start_import(records(10));
  gate.wait_for_arrival();
  expect_state({"STARTED", from_to(1, 5), {}, from_to(6, 10)});
  victim.kill();
  ASSERT_EQ(file_content(folder() / "file1.csv"), records(10));
  file(with_another_amount(records(10)), "file1.csv");
  gate.open();

  use(start_server());
  EXPECT_THAT(cli({"wait", "1"}), Exits(0));
  expect_state({"COMPLETED", from_to(1, 10)});
  EXPECT_EQ(value("select count(distinct worker) from lazaret.job_execution"), "2");
}

}  // namespace
}  // namespace lazaret::harness
