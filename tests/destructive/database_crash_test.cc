// PostgreSQL itself is killed in the middle of an import. Each test has a cluster of its own.
#include <fmt/format.h>

#include <csignal>
#include <fstream>

#include "matrix.h"
#include "store/connection.h"

namespace lazaret::harness {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSocket = ".s.PGSQL.5432";

pid_t postmaster_of(const fs::path& cluster) {
  return std::stoi(file_content(cluster / "data/postmaster.pid"));
}

bool answers(store::Sql& sql) {
  try {
    sql.exec("select");
    return true;
  } catch (const store::TemporaryError&) {
    return false;
  }
}

// Returns once the session has gone too.
void crash(const fs::path& cluster, pid_t held_session) {
  ASSERT_EQ(kill(postmaster_of(cluster), SIGKILL), 0);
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
  crash(primary.folder(), gate.wait_for_arrival());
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
  crash(primary.folder(), gate.wait_for_arrival());
  ASSERT_TRUE(store::Connection(standby.url("postgres")).run("select pg_promote()").value<bool>());

  // For the test's own connections, which know only one address.
  fs::remove(primary.folder() / kSocket);
  fs::create_hard_link(standby_folder / kSocket, primary.folder() / kSocket);
  expect_the_import_to_go_on(gate);
}

// lazaretd with no --database.
class EmbeddedDatabase : public testing::Test {
 protected:
  void SetUp() override { database.exec(kCreateTable); }

  // Only a lazaretd that is asked to stop takes its database down.
  void TearDown() override {
    if (!server.process().is_running()) server.start_again();
    EXPECT_THAT(cli({"audit", "verify"}), Exits(0));
    EXPECT_THAT(server.stop(), Exits(0));
    EXPECT_FALSE(answers(database));
  }

  Output cli(Strings arguments) {
    arguments.insert(arguments.begin(), {program("lazaret"), "--json", "--timeout", "120"});
    return run(arguments, {{"LAZARET_SERVER", server.address()},
                           {"LAZARET_TOKEN", file_content(server.data() / "admin.token")}});
  }

  void start_import() {
    const auto path = folder.path() / "file.csv";
    write_file(path, records(15));
    ASSERT_THAT(cli({"import", path, "--table", "t", "--set", "chunk_size=5", "--no-wait"}), Exits(0));
  }

  void expect_the_import_to_go_on(Gate& gate) {
    const auto client = [&](const Strings& arguments) { return cli(arguments); };
    gate.wait_for_arrival();
    expect_state_of(client, database, records(15), {"STARTED", from_to(1, 5), {}, from_to(6, 15)});
    gate.open();
    EXPECT_THAT(cli({"wait", "1"}), Exits(0));
    expect_state_of(client, database, records(15), {"COMPLETED", from_to(1, 15)});
  }

  const store::TemporaryFolder folder;
  const fs::path cluster = folder.path() / "data/postgres";
  Server server{folder.path() / "data", {"--lease-seconds", "1"}};
  store::Database database{fmt::format("host={} port=5432 user=postgres dbname=lazaret", cluster.string()),
                           1};
};

TEST_F(EmbeddedDatabase, ItIsFoundAgainAfterLazaretdIsKilled) {
  Gate gate(database, Gate::in_copy(8));
  start_import();
  gate.wait_for_arrival();
  const pid_t postmaster = postmaster_of(cluster);
  server.kill();
  server.start_again();
  expect_the_import_to_go_on(gate);
  EXPECT_EQ(postmaster_of(cluster), postmaster);
}

TEST_F(EmbeddedDatabase, ItIsRevivedAfterItsPostmasterIsKilled) {
  Gate gate(database, Gate::in_copy(8));
  start_import();
  const pid_t postmaster = postmaster_of(cluster);
  crash(cluster, gate.wait_for_arrival());
  wait_for_log(server, "starting it again");
  wait_until("the database is back", [&] { return answers(database); });
  expect_the_import_to_go_on(gate);
  EXPECT_NE(postmaster_of(cluster), postmaster);
}

}  // namespace
}  // namespace lazaret::harness
