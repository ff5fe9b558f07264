// The adapter's traps, migrations, privileges and the embedded cluster.
#include <fmt/format.h>

#include <future>
#include <set>

#include "store/migrations.h"
#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

namespace fs = std::filesystem;
using Store = Lazaret;

TEST_F(Store, EachFailureHasTheTypeThatCallersActOn) {
  const auto raise = [&](const char* state) {
    sql(fmt::format("do $$ begin raise 'no' using errcode = '{}'; end $$", state));
  };
  for (const char* state : {"22003", "23505", "54000", "P0001"}) {
    EXPECT_THROW(raise(state), store::RowError) << state;
  }
  for (const char* state : {"40001", "40P01", "08006", "53300", "55P03", "57014", "57P01"}) {
    EXPECT_THROW(raise(state), store::TemporaryError) << state;
  }
  EXPECT_THAT([&] { raise("42501"); },
              testing::Throws<store::DatabaseError>(testing::ResultOf(store::loggable, "SQLSTATE 42501")));
}

TEST_F(Store, ASwallowedErrorCannotCommitButARolledBackSavepointCan) {
  sql("create table t (n int primary key)");
  store::Transaction kept = database().begin();
  kept.exec("insert into t values (1)");
  {
    store::Transaction attempt = kept.begin();
    EXPECT_THROW(attempt.exec("insert into t values ($1)", 1), store::RowError);
  }
  kept.commit();

  store::Transaction lost = database().begin();
  EXPECT_THROW(lost.exec("insert into t values (2), (2)"), store::RowError);
  EXPECT_THROW(lost.commit(), std::logic_error);
  EXPECT_THAT(sql("table t"), ElementsAre("1"));
}

TEST_F(Store, ALostConnectionFailsItsTransactionAndThePoolMakesANewOne) {
  store::Database other(database_url(), 1);
  store::Transaction transaction = database().begin();
  sql("select 1");
  other.exec(
      "select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = current_database() and "
      "usename = current_user and pid <> pg_backend_pid()");
  EXPECT_THROW(transaction.exec("select 1"), store::TemporaryError);
  EXPECT_THROW(transaction.commit(), store::TemporaryError);
  EXPECT_EQ(value("select 2"), "2");
}

TEST_F(Store, ThePoolIsBounded) {
  store::Database pool(database_url(), 2);
  std::vector<std::future<std::string>> users(8);
  for (auto& user : users) {
    user = std::async(std::launch::async,
                      [&] { return rows_of(pool, "select pg_backend_pid() from pg_sleep(0.01)")[0]; });
  }
  std::set<std::string> backends;
  for (auto& user : users) backends.insert(user.get());
  EXPECT_LE(backends.size(), 2);
}

TEST_F(Store, AnyBytesAndAnyTextSurviveParametersArraysAndCopy) {
  const std::string bytes("\0\xff\\\n'", 5);
  const Strings texts = {"", "NULL", "a,b;\"c\" {d}\\", "\\N\t\r\n"};
  store::Transaction transaction = database().begin();
  transaction.exec("create table t (b bytea, a text[], s text)");
  transaction.exec("insert into t values ($1, $2, $3)", store::Bytes{bytes}, texts, texts[3]);
  store::CopyData data;
  data.add_row({store::Bytes{bytes}, texts, texts[3]});
  transaction.copy("t", {"b", "a", "s"}, data);
  const auto rows = transaction.exec("table t");
  ASSERT_EQ(rows.size(), 2);
  for (const auto row : rows) {
    EXPECT_EQ(std::tuple(row.bytes(0), row.get<Strings>(1), row.get<std::string>(2)),
              std::tuple(bytes, texts, texts[3]));
  }
  EXPECT_THROW(transaction.exec("select $1", bytes), Refusal);
}

TEST_F(Store, ReplicasThatStartAtOnceMigrateOnceAndANewerSchemaIsRefused) {
  std::vector<std::future<void>> starters(6);
  for (auto& starter : starters) {
    starter = std::async(std::launch::async, [&] { store::migrate(database()); });
  }
  for (auto& starter : starters) starter.get();
  EXPECT_EQ(value("select count(*) = max(version) from lazaret.migration"), "t");
  sql("insert into lazaret.migration select max(version) + 1, 'from the future' from lazaret.migration");
  EXPECT_THAT([&] { start_server(); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("upgrade lazaretd")));
}

TEST_F(Store, AfterSetupTheServicesRoleCanOnlyReadAndAddToHistory) {
  const auto role = value("select 'service_' || current_database()");
  store::Database(database_url("postgres"), 1).exec(fmt::format("create role {} login", role));
  ASSERT_THAT(run({program("lazaretd"), "setup", "--database", database_url(), "--service-role", role}),
              Exits(0));
  sql(fmt::format(
      "create table t (id text primary key, amount numeric(12,2)); grant select, insert, delete on t to {}",
      role));
  start_server({}, database_url(role) + " password=hunter2");
  EXPECT_THAT(file_content(fmt::format("/proc/{}/cmdline", server().process().pid())),
              Not(HasSubstr("hunter2")));
  import("id,amount\na,1\nb,x\n");
  propose("correct", "1", {"--all", "--set", "amount=2"});
  approve("1");
  EXPECT_THAT(cli({"reprocess", "1"}), Exits(0));

  store::Database as_service(database_url(role), 1);
  for (const char* statement : {"delete from lazaret.audit_event", "update lazaret.revision set body = ''",
                                "update lazaret.rejection set raw = ''", "truncate lazaret.tally",
                                "alter table lazaret.audit_event disable trigger append_only"}) {
    EXPECT_THAT([&] { as_service.exec(statement); },
                testing::ThrowsMessage<store::DatabaseError>(
                    testing::ContainsRegex("permission denied|must be owner")))
        << statement;
  }
}

TEST(EmbeddedDatabase, ServesFromAPrivateFolderOfAnyLengthAndKeepsItsDataAcrossAStop) {
  const store::TemporaryFolder home;
  const auto data_home = home.path() / std::string(120, 'd') / "it's, here";
  const Environment local = {{"XDG_DATA_HOME", data_home}};
  const auto sql = [&](const std::string& statement) {
    return run({program("lazaretd"), "sql", "-qAtc", statement}, local);
  };
  const auto lazaret = [&](Strings arguments) {
    arguments.insert(arguments.begin(), program("lazaret"));
    return run(arguments, local);
  };
  Server server(data_home / "lazaret", {});
  ASSERT_THAT(sql("create table t (id text primary key, amount numeric(12,2))"), Exits(0));
  write_file(home.path() / "a.csv", "id,amount\na,1.50\n");
  EXPECT_THAT(lazaret({"import", home.path() / "a.csv", "--table", "t"}), Exits(0));
  EXPECT_THAT(run({program("lazaretd")}, local).err, HasSubstr("another lazaretd"));
  EXPECT_EQ(sql("select has_table_privilege('lazaretd', 'lazaret.audit_event', 'update'), "
                "current_setting('listen_addresses')")
                .out,
            "f|\n");
  for (const char* secret : {"admin.token", "signing.key"}) {
    EXPECT_EQ(fs::status(server.data() / secret).permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
  }

  fs::remove(server.data() / "admin.token");
  EXPECT_THAT(lazaret({"whoami"}), Exits(2));
  ASSERT_THAT(run({program("lazaretd"), "reset-admin"}, local), Exits(0));
  EXPECT_THAT(lazaret({"audit", "list"}).out, HasSubstr("admin_reset"));

  EXPECT_THAT(server.stop(), Exits(0));
  EXPECT_EQ(sql("table t").out, "a|1.50\n");
  EXPECT_FALSE(fs::exists(server.data() / "postgres/data/postmaster.pid"));
}

}  // namespace
}  // namespace lazaret::harness
