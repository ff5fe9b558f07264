// PostgreSQL itself is killed in the middle of an import. Each test has a cluster of its own.
#include <fmt/format.h>

#include <csignal>
#include <fstream>

#include "installation.h"
#include "store/connection.h"

namespace lazaret::harness {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSocket = ".s.PGSQL.5432";

pid_t postmaster_of(const fs::path& cluster) {
  return std::stoi(file_content(cluster / "data/postmaster.pid"));
}

// Returns once the session has gone too.
void crash(pid_t postmaster, pid_t held_session) {
  ASSERT_EQ(kill(postmaster, SIGKILL), 0);
  wait_until("the session has ended", [&] {
    std::error_code is_gone;
    return !fs::exists(fmt::format("/proc/{}/exe", held_session), is_gone);
  });
}

void append(const fs::path& path, const std::string& line) {
  std::ofstream(path, std::ios::app) << line << '\n';
}

// A base class, so that the cluster exists before the fixture that uses it.
struct OwnCluster {
  Cluster primary;
};

class DatabaseCrash : protected OwnCluster, public Matrix {
 protected:
  DatabaseCrash() : Matrix(primary) {}

  // The service has found its way back to the database and is in the second chunk again.
  void expect_the_import_to_go_on(Gate& gate) {
    gate.wait_for_arrival();
    expect_state({"STARTED", {1, 3, 4, 5}, {2}, from_to(6, 15)});
    gate.open();
    EXPECT_THAT(cli({"wait", "1"}), Exits(3));
    expect_state({"COMPLETED", from_to(1, 15, {2, 7}), {2, 7}});
    EXPECT_THAT(executions(), ElementsAre("COMPLETED"));
  }
};

TEST_F(DatabaseCrash, TheServiceRidesItOutAndLosesNoCommittedChunk) {
  // What a commit promises must not depend on the database's own setting.
  sql("alter role tester set synchronous_commit = off");
  Gate gate(database(), Gate::in_copy(9));
  start_import(records(15, {2, 7}));
  crash(postmaster_of(primary.folder()), gate.wait_for_arrival());
  EXPECT_THAT(cli({"report", "1"}), Exits(75));

  wait_until("the database is back", [&] {
    primary.embedded().revive();
    return answers(database());
  });
  expect_the_import_to_go_on(gate);
}

class Failover : public DatabaseCrash {
 protected:
  // The standby is a copy of the stopped primary. It can enter only its own folder, so the primary's socket
  // is linked in there, as port 5433.
  void SetUp() override {
    Matrix::SetUp();
    primary.embedded().stop();
    ASSERT_THAT(run({"cp", "-a", primary.folder() / "data", standby_folder}), Exits(0));
    append(primary.folder() / "data/postgresql.conf", "synchronous_standby_names = '*'");
    append(standby_folder / "data/postgresql.conf",
           fmt::format("primary_conninfo = 'host={} port=5433 user=postgres'", store::kChildFolder));
    write_file(standby_folder / "data/standby.signal", "");
    fs::permissions(standby_folder / "data/standby.signal", fs::perms::all);
    primary.embedded().ensure_running();
    fs::create_hard_link(primary.folder() / kSocket, standby_folder / ".s.PGSQL.5433");
    standby.ensure_running();
    store::Database as_superuser(database_url("postgres"), 1);
    wait_until("the standby is synchronous", [&] {
      return rows_of(as_superuser, "select sync_state from pg_stat_replication") == Strings{"sync"};
    });
  }
  ~Failover() override { standby.stop(); }

  std::string url_of_whichever_is_primary() const {
    return fmt::format("{0} host={1},{1} port=5433,5432 target_session_attrs=read-write", database_url(),
                       standby_folder.string());
  }

  const fs::path standby_folder = folder() / "standby";
  store::EmbeddedCluster standby{standby_folder, postgres_programs()};
};

TEST_F(Failover, TheImportGoesOnFromItsCheckpointOnThePromotedStandby) {
  start_server({}, url_of_whichever_is_primary());
  Gate gate(database(), Gate::in_copy(9));
  start_import(records(15, {2, 7}));
  crash(postmaster_of(primary.folder()), gate.wait_for_arrival());
  ASSERT_TRUE(store::Connection(standby.url("postgres")).run("select pg_promote()").value<bool>());

  // For the test's own connections, which know only one address.
  fs::remove(primary.folder() / kSocket);
  fs::create_hard_link(standby_folder / kSocket, primary.folder() / kSocket);
  expect_the_import_to_go_on(gate);
}

class EmbeddedDatabase : public testing::Test {
 protected:
  void SetUp() override {
    site.start();
    site.database.exec(kCreateTable);
  }

  void TearDown() override {
    if (!site.server->process().is_running()) site.server->start_again();
    EXPECT_THAT(site.cli({"audit", "verify"}), Exits(0));
    EXPECT_THAT(site.server->stop(), Exits(0));
    EXPECT_FALSE(answers(site.database));
  }

  void expect_the_import_to_go_on(Gate& gate) {
    gate.wait_for_arrival();
    site.expect_state(records(15), {"STARTED", from_to(1, 5), {}, from_to(6, 15)});
    gate.open();
    EXPECT_THAT(site.cli({"wait", "1"}), Exits(0));
    site.expect_state(records(15), {"COMPLETED", from_to(1, 15)});
  }

  const store::TemporaryFolder folder;
  Installation site{folder.path() / "data"};
};

TEST_F(EmbeddedDatabase, ItIsFoundAgainAfterLazaretdIsKilled) {
  Gate gate(site.database, Gate::in_copy(8));
  ASSERT_THAT(site.start_import(records(15)), Exits(0));
  gate.wait_for_arrival();
  const pid_t postmaster = postmaster_of(site.cluster);
  site.server->kill();
  site.server->start_again();
  expect_the_import_to_go_on(gate);
  EXPECT_EQ(postmaster_of(site.cluster), postmaster);
}

TEST_F(EmbeddedDatabase, ItIsRevivedAfterItsPostmasterIsKilledAndItsFilesHaveBeenAway) {
  Gate gate(site.database, Gate::in_copy(8));
  ASSERT_THAT(site.start_import(records(15)), Exits(0));
  const pid_t session = gate.wait_for_arrival();
  const pid_t postmaster = postmaster_of(site.cluster);
  fs::rename(site.cluster / "data", site.cluster / "away");
  crash(postmaster, session);
  wait_for_log(*site.server, "the database's files are missing");
  wait_until("it is not ready",
             [&] { return site.server->get("/readyz") == "the database cannot be reached\n503"; });
  EXPECT_EQ(site.server->get("/healthz"), "ok\n200");
  EXPECT_THAT(site.server->scrape(),
              testing::AllOf(HasSubstr("\nlazaret_ready 0\n"), Not(HasSubstr("rows_total"))));
  EXPECT_THAT(site.cli({"report", "1"}), Exits(75));

  fs::rename(site.cluster / "away", site.cluster / "data");
  wait_until("it is ready", [&] { return site.server->get("/readyz") == "ok\n200"; });
  expect_the_import_to_go_on(gate);
  EXPECT_NE(postmaster_of(site.cluster), postmaster);
}

}  // namespace
}  // namespace lazaret::harness
