// Backup and restore of the embedded database, and its move to a newer PostgreSQL.
#include <csignal>

#include "audit/proof/digest.h"
#include "installation.h"
#include "store/postgres_programs.h"

namespace lazaret::harness {
namespace {

namespace fs = std::filesystem;

testing::Matcher<const Output&> FailsSaying(const std::string& text) {
  return testing::AllOf(Exits(1), testing::Field("err", &Output::err, HasSubstr(text)));
}

Strings names_in(const fs::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
  return {names.begin(), names.end()};
}

class Backup : public testing::Test {
 protected:
  void start_original(const Strings& flags = {}) {
    fs::create_directory(file.parent_path());
    original.start(flags);
    original.database.exec(kCreateTable);
  }

  void import_all() {
    ASSERT_THAT(original.start_import(content), Exits(0));
    ASSERT_THAT(original.cli({"wait", "1"}), Exits(3));
  }

  const std::string content = records(15, {2, 12});
  const State completed{"COMPLETED", from_to(1, 15, {2, 12}), {2, 12}};
  const store::TemporaryFolder folder;
  const fs::path file = folder.path() / "backups/monday.zip";
  Installation original{folder.path() / "original"};
  Installation elsewhere{folder.path() / "elsewhere"};
};

TEST_F(Backup, OneTakenDuringAnImportResumesElsewhereWithTheSameReportAndVerifies) {
  start_original();
  original.database.exec("create role analyst; grant select on t to analyst");
  Gate gate(original.database, Gate::in_copy(8));
  ASSERT_THAT(original.start_import(content), Exits(0));
  gate.wait_for_arrival();
  const auto checkpoint = folder.path() / "auditors-checkpoint";
  write_file(checkpoint, original.cli({"audit", "checkpoint"}).json()["note"].text);

  // The log is signed further while the backup is under way, and its snapshot has been taken.
  original.database.exec("create table held ()");
  store::Database holder(original.url(), 1);
  std::optional lock = holder.begin();
  lock->exec("lock table held");
  Process backup({program("lazaretd"), "--data", original.data, "backup", file});
  wait_until("pg_dump waits",
             [&] { return !original.database.exec("select from pg_locks where not granted").empty(); });
  ASSERT_THAT(original.cli({"user", "add", "late", "--role", "auditor"}), Exits(0));
  ASSERT_THAT(original.cli({"audit", "checkpoint"}), Exits(0));
  EXPECT_FALSE(fs::exists(file));
  lock.reset();
  ASSERT_THAT(backup.wait(), Exits(0));
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(names_in(file.parent_path()), ElementsAre("monday.zip"));
  gate.open();
  ASSERT_THAT(original.cli({"wait", "1"}), Exits(3));

  ASSERT_THAT(elsewhere.tool({"restore", file}), Exits(0));
  elsewhere.start();
  elsewhere.expect_state(content, {"STARTED", {1, 3, 4, 5}, {2}, from_to(6, 15)});
  const auto copied_gate =
      rows_of(elsewhere.database, "select tgname from pg_trigger where tgrelid = 't'::regclass");
  elsewhere.database.exec("delete from " + copied_gate.at(0));
  EXPECT_THAT(elsewhere.cli({"wait", "1"}), Exits(3));
  const Json resumed = elsewhere.expect_state(content, completed);
  const Json expected = original.expect_state(content, completed);
  for (const char* part : {"outcome", "counts", "totals", "controls", "causes", "submission"}) {
    EXPECT_EQ(resumed[part], expected[part]) << part;
  }
  EXPECT_THAT(elsewhere.cli({"audit", "verify", "--checkpoint", checkpoint}), Exits(0));
  EXPECT_THAT(elsewhere.cli({"audit", "checkpoint"}), Exits(0));
  EXPECT_EQ(elsewhere.cli({"audit", "key"}).out, original.cli({"audit", "key"}).out);
  EXPECT_THAT(elsewhere.cli({"audit", "list", "--action", "database_restored"}).out,
              HasSubstr(proof::sha256_hex(file_content(file))));
  EXPECT_THAT(elsewhere.start_import(content), Exits(4));
  EXPECT_THAT(rows_of(elsewhere.database,
                      "select has_table_privilege('analyst', 't', 'select'),"
                      " has_table_privilege('lazaretd', 'lazaret.audit_event', 'delete')"),
              ElementsAre("t|f"));
}

TEST_F(Backup, NothingIsEverReplacedAndADamagedOneRestoresNothing) {
  EXPECT_THAT(original.tool({"backup", file}), FailsSaying("has no database"));
  start_original();
  import_all();
  EXPECT_THAT(original.tool({"backup", file, "--signing-key", original.data / "admin.token"}),
              FailsSaying("is not this log's key"));
  ASSERT_THAT(original.tool({"backup", file}), Exits(0));
  const std::string whole = file_content(file);
  EXPECT_THAT(original.tool({"backup", file}), FailsSaying("replaces nothing"));
  EXPECT_EQ(file_content(file), whole);
  EXPECT_THAT(original.tool({"restore", file}), FailsSaying("another lazaretd"));
  original.expect_state(content, completed);
  original.server->stop();
  EXPECT_THAT(original.tool({"restore", file}), FailsSaying("is in the way"));

  const auto from_the_future = folder.path() / "future.zip";
  ASSERT_THAT(original.tool({"sql", "-c", "insert into lazaret.migration values (9999, 'from the future')"}),
              Exits(0));
  ASSERT_THAT(original.tool({"backup", from_the_future}), Exits(0));
  EXPECT_THAT(elsewhere.tool({"restore", from_the_future}), FailsSaying("upgrade lazaretd"));

  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const auto& damaged : {whole.substr(0, whole.size() / 2), flipped}) {
    write_file(file, damaged);
    EXPECT_THAT(elsewhere.tool({"restore", file}), FailsSaying("cannot restore"));
    EXPECT_THAT(names_in(elsewhere.data), ElementsAre("cluster.lock", "server.lock"));
  }
}

TEST_F(Backup, ALostDatabaseIsNotBegunAgainAndARestoreKeepsTheProofOfWhatWasLost) {
  start_original();
  import_all();
  ASSERT_THAT(original.tool({"backup", file, "--without-key"}), Exits(0));
  EXPECT_THAT(file_content(file),
              testing::AllOf(Not(HasSubstr("signing.key")), Not(HasSubstr("admin.token"))));
  ASSERT_THAT(original.cli({"user", "add", "late", "--role", "auditor"}), Exits(0));
  ASSERT_THAT(original.cli({"audit", "checkpoint"}), Exits(0));
  original.server->stop();
  fs::remove_all(original.cluster);
  EXPECT_THAT(original.tool({"--http", "off", "--listen", "127.0.0.1:0"}), FailsSaying("restore a backup"));

  EXPECT_THAT(original.tool({"restore", file}).err, HasSubstr("accept their loss"));
  original.start();
  original.expect_state(content, completed);
  EXPECT_THAT(original.cli({"audit", "checkpoint"}), IsRefused({"older backup"}));
  fs::rename(original.data / "checkpoint", original.data / "checkpoint.before-restore");
  EXPECT_THAT(original.cli({"audit", "checkpoint"}), Exits(0));
  EXPECT_THAT(original.cli({"audit", "verify"}), Exits(0));
}

TEST_F(Backup, ARestoreThatIsKilledHalfWayIsNeverServedAndTheNextLeavesNothingOfIt) {
  start_original();
  original.database.exec(R"(
      create function stall() returns boolean language sql
        as $$ select pg_catalog.pg_sleep(120) is not null where current_setting('test.stalls', true) = 'on' $$;
      alter table t add check (case id when 8 then stall() end))");
  import_all();
  ASSERT_THAT(original.tool({"backup", file}), Exits(0));

  Process killed({program("lazaretd"), "--data", elsewhere.data, "restore", file},
                 {{"PGOPTIONS", "-c test.stalls=on"}});
  std::optional<Installation> draft;
  wait_until("it has begun", [&] {
    for (const auto& name : fs::exists(elsewhere.data) ? names_in(elsewhere.data) : Strings()) {
      if (name.starts_with("restoring-")) draft.emplace(elsewhere.data / name);
    }
    return draft.has_value();
  });
  wait_until("it is in the middle of the table", [&] {
    return answers(draft->database) &&
           !draft->database.exec("select from pg_stat_activity where wait_event = 'PgSleep'").empty();
  });
  killed.signal(SIGKILL);
  killed.wait();
  EXPECT_THAT(elsewhere.tool({"--http", "off", "--listen", "127.0.0.1:0"}),
              FailsSaying("run `lazaretd restore` again"));

  store::Transaction left_running = draft->database.begin();
  ASSERT_THAT(elsewhere.tool({"restore", file}), Exits(0));
  EXPECT_FALSE(answers(left_running));
  EXPECT_FALSE(fs::exists(draft->data));
  elsewhere.start();
  elsewhere.expect_state(content, completed);
  EXPECT_THAT(elsewhere.cli({"audit", "verify"}), Exits(0));
}

TEST_F(Backup, AClusterKeepsItsMajorVersionUntilItIsRestoredUnderANewer) {
  const auto installed = store::installed_postgres(postgres_programs());
  const auto &newer = installed.front(), &older = installed.back();
  if (newer.major <= older.major) {
    GTEST_SKIP() << "LAZARET_POSTGRES_BIN names no newer PostgreSQL than Debian's";
  }
  const auto major = [&] { return std::stoi(rows_of(original.database, "show server_version")[0]); };
  start_original({"--postgres-bin", older.folder});
  import_all();
  const std::string report = original.cli({"report", "1"}).out;
  original.server->stop();
  original.start();
  EXPECT_EQ(major(), older.major);
  EXPECT_THAT(original.server->stop().err, HasSubstr(fmt::format("To move to {}", newer.major)));

  ASSERT_THAT(original.tool({"backup", file}), Exits(0));
  fs::rename(original.cluster, original.data / "postgres.old");
  ASSERT_THAT(original.tool({"restore", file}), Exits(0));
  original.start();
  EXPECT_EQ(major(), newer.major);
  EXPECT_EQ(original.cli({"report", "1"}).out, report);
  original.expect_state(content, completed);
  EXPECT_THAT(original.cli({"audit", "verify"}), Exits(0));
}

TEST_F(Backup, AClusterWhoseVersionIsNotInstalledSaysWhichItNeeds) {
  fs::create_directories(original.cluster / "data");
  write_file(original.cluster / "data/PG_VERSION", "98\n");
  EXPECT_THAT(original.tool({"sql"}), FailsSaying("install postgresql-98"));
  EXPECT_THAT(original.tool({"--postgres-bin", folder.path(), "sql"}),
              FailsSaying("does not hold the programs"));
}

}  // namespace
}  // namespace lazaret::harness
