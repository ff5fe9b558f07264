// The embedded database's disk fills up in the middle of an import. The disk is a real tmpfs, in a mount
// namespace of its own. Where the system allows none, these tests are skipped.
#include <fcntl.h>
#include <unistd.h>

#include "installation.h"

namespace lazaret::harness {
namespace {

namespace fs = std::filesystem;

class SmallDisk {
 public:
  SmallDisk() : holder_(command()) {
    wait_until("the disk is mounted", [&] { return is_mounted() || !holder_.is_running(); });
  }

  bool is_mounted() const { return !holder_.out().empty(); }
  fs::path path() const {
    return fmt::format("/proc/{}/root{}", holder_.pid(), mount_point_.path().string());
  }

  void fill() const {
    const store::File ballast(path() / "ballast", O_WRONLY | O_CREAT | O_APPEND);
    const std::string megabyte(1 << 20, 'x');
    while (write(ballast.fd(), megabyte.data(), megabyte.size()) > 0) {
    }
    ASSERT_EQ(errno, ENOSPC);
  }

  void make_room() const { fs::remove(path() / "ballast"); }

 private:
  Strings command() const {
    Strings words = {"unshare", "--mount"};
    if (geteuid() != 0) words.insert(words.end(), {"--map-current-user", "--keep-caps"});
    words.insert(words.end(),
                 {"sh", "-c", R"(mount -t tmpfs -o size=200m disk "$0" && echo && exec sleep 900)",
                  mount_point_.path()});
    return words;
  }

  store::TemporaryFolder mount_point_;
  Process holder_;
};

class FullDisk : public testing::Test {
 protected:
  void SetUp() override {
    if (!disk.is_mounted()) GTEST_SKIP() << "this user may not mount a tmpfs";
    site.start();
    site.database.exec(kCreateTable);
  }

  void wait_for_readiness(const std::string& answer) {
    wait_until("/readyz says " + answer, [&] { return site.server->get("/readyz") == answer; });
  }

  void expect_it_to_mend_itself() {
    disk.make_room();
    wait_for_readiness("ok\n200");
    EXPECT_THAT(site.cli({"wait", "1"}), Exits(3));
    site.expect_state(content, {"COMPLETED", from_to(1, 15, {2, 12}), {2, 12}});
    EXPECT_THAT(site.cli({"audit", "verify"}), Exits(0));
  }

  // The table needs a new page for every few of them.
  const std::string content = records(15, {2, 12}, std::string(1900, 'n'));
  SmallDisk disk;
  Installation site{disk.path() / "data"};
};

TEST_F(FullDisk, AnImportWaitsForRoomHoweverOftenItIsRefusedAndCallsSayWhy) {
  Gate gate(site.database, Gate::in_copy(6));
  ASSERT_THAT(site.start_import(content, {"--set", "retry_limit=0"}), Exits(0));
  gate.wait_for_arrival();
  disk.fill();
  gate.open();
  wait_for_log(*site.server, "job 1: waiting, after SQLSTATE 53100");
  wait_for_readiness("the database's disk is full\n503");
  site.expect_state(content, {"STARTED", {1, 3, 4, 5}, {2}, from_to(6, 15)});
  const Output refused = site.start_import(records(100'000));
  EXPECT_THAT(refused, Exits(75));
  EXPECT_THAT(refused.err, HasSubstr("disk is full"));
  EXPECT_THAT(site.tool({"backup", disk.path() / "backup.zip"}).err, HasSubstr("No space left on device"));
  EXPECT_FALSE(fs::exists(disk.path() / "backup.zip"));
  expect_it_to_mend_itself();
}

TEST_F(FullDisk, ADatabaseThatCannotWriteItsLogAheadStopsAndComesBackWhenThereIsRoom) {
  Gate gate(site.database, Gate::in_copy(6));
  ASSERT_THAT(site.start_import(content), Exits(0));
  gate.wait_for_arrival();
  disk.fill();
  const auto use_up_the_segments = [&] {
    for (;;) site.database.exec("select pg_switch_wal(), txid_current()");
  };
  EXPECT_THROW(use_up_the_segments(), store::TemporaryError);
  wait_for_log(*site.server, "the embedded database has stopped");
  wait_for_readiness("the database's disk is full\n503");
  EXPECT_THAT(site.cli({"report", "1"}), Exits(75));
  disk.make_room();
  wait_until("the database is back", [&] { return answers(site.database); });
  gate.open();
  expect_it_to_mend_itself();
}

}  // namespace
}  // namespace lazaret::harness
