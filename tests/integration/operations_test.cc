// What an operator relies on: settings, probes, metrics, the log, and a database that is not as it should be.
#include <fcntl.h>
#include <fmt/format.h>

#include <csignal>
#include <sstream>

#include "rpc.h"
#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::IsSupersetOf;
using testing::Pair;

constexpr const char* kServing = "\x08\x01";
constexpr const char* kNotServing = "\x08\x02";

class Operations : public Lazaret {
 protected:
  void start(Strings flags = {}) {
    flags.insert(flags.end(), {"--http", "127.0.0.1:0"});
    start_server(flags);
    sql("create table t (id text primary key, amount numeric(12,2), note text)");
  }

  // From each series to its value.
  std::map<std::string, double> metrics() {
    std::map<std::string, double> values;
    std::istringstream lines(server().scrape());
    for (std::string line; std::getline(lines, line);) {
      const auto gap = line.rfind(' ');
      if (line.starts_with("lazaret_")) values[line.substr(0, gap)] = std::stod(line.substr(gap));
    }
    return values;
  }

  std::string grpc_health(const std::string& service) {
    return raw_rpc(server().address(), "/grpc.health.v1.Health/Check",
                   std::string{'\x0a', static_cast<char>(service.size())} + service);
  }

  void wait_for_readiness(const std::string& answer) {
    wait_until("/readyz says " + answer, [&] { return server().get("/readyz") == answer; });
  }
};

TEST_F(Operations, AFlagBeatsTheEnvironmentWhichBeatsTheFile) {
  start();
  const auto settings = file(fmt::format("database = '{} password=a#b,c'\ndata = '{}/from #file, it is'\n"
                                         "auto_recover = false\nlease-seconds = 5\nhttp-host = ['a', 'b']\n",
                                         database_url(), folder().string()),
                             "lazaretd.toml");
  const auto expect_token_in = [&](const char* data, Strings flags, const Environment& environment) {
    flags.insert(flags.begin(), {program("lazaretd"), "reset-admin"});
    EXPECT_THAT(run(flags, environment), Exits(0));
    EXPECT_TRUE(fs::remove(folder() / data / "admin.token")) << data;
  };
  const Environment environment = {{"LAZARET_DATA", folder() / "variable"}};
  expect_token_in("from #file, it is", {"--config", settings}, {});
  expect_token_in("from #file, it is", {}, {{"LAZARET_CONFIG", settings}});
  expect_token_in("variable", {"--config", settings}, environment);
  expect_token_in("flag", {"--config", settings, "--data", folder() / "flag"}, environment);
  expect_damage();  // to the admin's token
}

TEST_F(Operations, ASettingThatIsUnknownOrBadIsRefusedWhereverItIs) {
  // Should one be taken, `setup` fails for want of --database, with another status.
  const auto given = [&](const std::string& settings, const Environment& environment = {}) {
    return run({program("lazaretd"), "--config", file(settings), "setup", "--service-role", "r"},
               environment);
  };
  EXPECT_THAT(given("workers = 2"), Exits(1));
  EXPECT_THAT(given("workers = 2\nwrokers = 2"), IsRefused({"line 2", "wrokers"}));
  EXPECT_THAT(given("[setup]\nservice-role = 'r'"), IsRefused({"line 1", "setup"}));
  EXPECT_THAT(given("data = /var/lib"), IsRefused({"line 1"}));
  EXPECT_THAT(given("workers = 1.5"), IsRefused({"whole number"}));
  EXPECT_THAT(given("workers = 65"), IsRefused({"--workers"}));
  EXPECT_THAT(given("single-operator = 'perhaps'"), IsRefused({"single-operator"}));
  EXPECT_THAT(given("", {{"LAZARET_TLS_CLIENT_CA", folder() / "missing"}}), IsRefused({"missing"}));
  EXPECT_THAT(given("", {{"LAZARET_TLS_CLIENT_CA", file("")}}), IsRefused({"--tls-cert"}));
  EXPECT_THAT(
      run({program("lazaretd"), "setup", "--service-role", "r"}, {{"LAZARET_CONFIG", folder() / "missing"}}),
      IsRefused({"missing"}));
}

// Status 2 is what tells a service manager not to try again.
TEST_F(Operations, AnAddressThatCannotBeMeantIsAMistakeInTheSettings) {
  for (const char* flag : {"--listen", "--http"}) {
    for (const char* address : {"127.0.0.1", "127.0.0.1:", "127.0.0.1:65536", "127.0.0.1:0x"}) {
      EXPECT_THAT(run({program("lazaretd"), "--data", folder() / "data", flag, address}),
                  IsRefused({flag, "takes HOST:PORT"}));
    }
  }
  EXPECT_FALSE(fs::exists(folder() / "data"));
}

TEST_F(Operations, AServerThatIsWaitingToStartCanBeStopped) {
  const store::File tool(folder() / "cluster.lock", O_RDWR | O_CREAT);
  tool.lock();
  Process waiting({program("lazaretd"), "--data", folder(), "--listen", "127.0.0.1:0", "--http", "off"});
  wait_until("it waits", [&] { return waiting.err().find("waiting for") != std::string::npos; });
  waiting.signal(SIGTERM);
  wait_until("it ends", [&] { return !waiting.is_running(); });
  EXPECT_THAT(waiting.wait(), Exits(0));
  EXPECT_FALSE(fs::exists(folder() / "postgres/data"));
}

TEST_F(Operations, MetricsCountTheWorkAndOnlyTheirOwnTokenOpensThem) {
  start();
  define("[[filters]]\nfield = 'note'\nequals = 'void'");
  import(
      "id,amount,note\nsecret1,1.00,\nsecret2,secret,\nsecret1,3.00,\nsecret4,4.00,void\nsecret5,x,\nsecret6,"
      "6.00,\n");
  propose("write-off", "1", {"--line", "6"});
  approve("1");
  propose("correct", "1", {"--line", "3", "--set", "amount=2"});
  sql("alter table lazaret.manifest disable trigger append_only;"
      "update lazaret.manifest set submitted_at = submitted_at - interval '3 days';"
      "alter table lazaret.manifest enable always trigger append_only");
  expect_damage();
  ASSERT_THAT(cli({"audit", "checkpoint"}), Exits(0));

  auto values = metrics();
  EXPECT_THAT(values,
              IsSupersetOf({Pair(R"(lazaret_rows_total{definition="t",result="accepted"})", 2),
                            Pair(R"(lazaret_rows_total{definition="t",result="rejected"})", 3),
                            Pair(R"(lazaret_rows_total{definition="t",result="filtered"})", 1),
                            Pair(R"(lazaret_rejections{definition="t",state="OPEN"})", 1),
                            Pair(R"(lazaret_rejections{definition="t",state="PROPOSED"})", 1),
                            Pair(R"(lazaret_rejections{definition="t",state="WRITTEN_OFF"})", 1),
                            Pair(R"(lazaret_open_exceptions{definition="t",code="DUPLICATE_KEY"})", 1),
                            Pair(R"(lazaret_open_exceptions{definition="t",code="INVALID_AMOUNT"})", 1),
                            Pair(R"(lazaret_imports{definition="t",status="COMPLETED"})", 1),
                            Pair("lazaret_lease_takeovers_total", 0), Pair("lazaret_unsigned_events", 0),
                            Pair("lazaret_sealer_lag_seconds", 0), Pair("lazaret_ready", 1)}));
  EXPECT_EQ(static_cast<int>(values[R"(lazaret_oldest_open_exception_age_seconds{definition="t"})"] / 86400),
            3);
  EXPECT_THAT(server().scrape(), Not(HasSubstr("secret")));

  for (const auto& token : {std::string(), token_of("admin")}) {
    EXPECT_THAT(server().get("/metrics", token),
                testing::AllOf(testing::EndsWith("401"), Not(HasSubstr("lazaret_"))));
  }
  EXPECT_THAT(run({program("lazaret"), "manifests"},
                  {{"LAZARET_SERVER", server().address()},
                   {"LAZARET_TOKEN", file_content(server().data() / "metrics.token")}}),
              IsRefused({"token"}));
}

TEST_F(Operations, MetricsShowAQueueALostWorkerAndALogThatIsNotSigned) {
  start({"--workers", "0"});
  import("id,amount,note\na,1.00,\n", {"--no-wait"});
  EXPECT_GT(metrics()["lazaret_oldest_queued_import_age_seconds"], 0);
  // As a worker leaves it that claims the import and dies.
  sql("update lazaret.lease set holder = 'gone', expires_at = now(); update lazaret.job_instance set status "
      "= 'STARTED';"
      "update lazaret.job_execution set status = 'STARTED'");
  EXPECT_THAT(metrics(), Contains(Pair("lazaret_expired_leases", 1)));
  Server& rescuer = start_server();
  EXPECT_THAT(cli({"wait", "1"}), Exits(0));
  EXPECT_THAT(metrics(),
              IsSupersetOf({Pair("lazaret_expired_leases", 0), Pair("lazaret_lease_takeovers_total", 1)}));
  rescuer.stop();

  ASSERT_THAT(cli({"audit", "checkpoint"}), Exits(0));
  const auto checkpoint = file_content(server().data() / "checkpoint");
  write_file(server().data() / "checkpoint", "damaged");
  token_of("auditor");
  ASSERT_THAT(cli({"audit", "checkpoint"}), Exits(2));
  EXPECT_THAT(metrics(),
              IsSupersetOf({Pair("lazaret_unsigned_events", testing::Matcher<double>(1)),
                            Pair("lazaret_sealer_lag_seconds", testing::Matcher<double>(testing::Gt(0)))}));
  write_file(server().data() / "checkpoint", checkpoint);
}

TEST_F(Operations, TheExampleAlertsUseOnlyMetricsThatExist) {
  start();
  import("id,amount,note\na,x,\n");
  const auto scraped = server().scrape();
  const auto rules = file_content(LAZARET_SOURCE "/examples/alerts.yml");
  int used = 0;
  for (auto at = rules.find("lazaret_"); at != std::string::npos;
       at = rules.find("lazaret_", at + 1), ++used) {
    const auto name = rules.substr(at, rules.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", at) - at);
    EXPECT_THAT(scraped, HasSubstr("# TYPE " + name + ' '));
  }
  EXPECT_GT(used, 0);
}

TEST_F(Operations, JsonLinesCarryRequestAndManifestIdsButNoRowOrToken) {
  start({"--log-format", "json", "--log-level", "debug"});
  sql(R"(create function loud() returns trigger language plpgsql as $$
         begin
           raise warning '%', new;
           if new.id = 'secret9' then raise exception '%', new using errcode = '42501'; end if;
           return new;
         end $$;
         create trigger loud before insert on t for each row execute function loud())");
  EXPECT_THAT(import("id,amount,note\nsecret1,1.00,\nsecret2,secret,\n"), Exits(3));
  EXPECT_THAT(import("id,amount,note\nsecret9,9.00,\n"), Exits(1));
  const Reply refused =
      rpc(environment_of("approver"), "SignOff", {R"({"manifest_id": "1", "request_id": "a\"\n\u001b\\"})"});
  EXPECT_EQ(refused.reason, "WRONG_STATE");
  const auto tokens = {token_of("admin"), token_of("approver")};

  const std::string log = server().stop().err;
  Strings lines;
  for (Json line : Output{.out = log}.json_lines()) {
    EXPECT_THAT(line["time"].text, testing::MatchesRegex("20..-..-..T..:..:..\\....Z"));
    lines.push_back(fmt::format("{}|{}|{}|{}|{}", line["level"].text, line["message"].text,
                                line.fields["user"].text, line.fields["request_id"].text,
                                line.fields["manifest_id"].text));
  }
  EXPECT_THAT(
      lines, IsSupersetOf({"info|SignOff by approver: WRONG_STATE|approver|a\"\n\x1b\\|1",
                           "info|job 1: execution 1 is COMPLETED|||1", "warning|job 2: SQLSTATE 42501|||2"}));
  EXPECT_THAT(lines, Contains(testing::MatchesRegex("info\\|Import by admin\\|admin\\|.+\\|1")));
  EXPECT_THAT(log, Not(HasSubstr("secret")));
  for (const auto& token : tokens) EXPECT_THAT(log, Not(HasSubstr(token)));

  const Output failed = run({program("lazaretd"), "--log-format", "json", "setup", "--service-role", "r"});
  EXPECT_THAT(Json::parse(failed.err)["message"].text, testing::StartsWith("`setup` needs --database"));
}

TEST_F(Operations, ReadinessFollowsTheDatabaseAndLivenessDoesNot) {
  start();
  EXPECT_EQ(server().get("/readyz"), "ok\n200");
  EXPECT_EQ(grpc_health("lazaret.v1.Lazaret"), kServing);

  store::Transaction stall = database().begin();
  stall.exec("lock table lazaret.migration");
  wait_for_readiness("the database does not answer\n503");
  wait_until("gRPC says so too", [&] { return grpc_health("lazaret.v1.Lazaret") == kNotServing; });
  EXPECT_EQ(grpc_health(""), kNotServing);
  EXPECT_EQ(grpc_health("liveness"), kServing);
  EXPECT_EQ(server().get("/healthz"), "ok\n200");
  stall.exec("alter schema lazaret rename to away");
  stall.commit();
  wait_for_readiness("the database's schema is missing, or older than this lazaretd\n503");

  sql("alter schema away rename to lazaret");
  wait_until("gRPC is serving", [&] { return grpc_health("") == kServing; });
  EXPECT_EQ(server().get("/readyz"), "ok\n200");
}

TEST_F(Operations, AServerStopsWhenANewerOneMigratesItsDatabase) {
  start();
  sql("insert into lazaret.migration select max(version) + 1, 'from the future' from lazaret.migration");
  const Output ended = server().process().wait();
  EXPECT_THAT(ended, Exits(1));
  EXPECT_THAT(ended.err, HasSubstr("upgrade lazaretd"));
  EXPECT_THAT(
      run({program("lazaretd"), "reset-admin", "--data", server().data(), "--database", database_url()}),
      Exits(1));
}

TEST_F(Operations, AnEmptyDatabaseInPlaceOfTheOneThatAFolderServedIsRefusedAndLeftEmpty) {
  start();
  ASSERT_THAT(cli({"audit", "checkpoint"}), Exits(0));
  const auto token = token_of("admin");
  server().stop();
  sql("alter schema lazaret rename to away");
  EXPECT_THAT([&] { server().start_again(); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("restore a backup")));
  sql("alter schema away rename to lazaret");
  server().start_again();
  EXPECT_EQ(token_of("admin"), token);
}

}  // namespace
}  // namespace lazaret::harness
