// Who may do what, and how tokens and text travel.
#include <fmt/format.h>

#include <set>

#include "rpc.h"
#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

class Access : public Lazaret {
 protected:
  void SetUp() override { sql("create table t (id text primary key, amount numeric(12,2))"); }

  Output with_token(const std::string& token, Strings arguments, Environment more = {}) {
    arguments.insert(arguments.begin(), {program("lazaret"), "--json"});
    more.insert({{"LAZARET_TOKEN", token}, {"LAZARET_SERVER", server().address()}});
    return run(arguments, more);
  }
};

TEST_F(Access, EveryCallIsTriedWithEachRoleWithNoTokenAndWithADisabledUsers) {
  const std::map<std::string, std::set<std::string>> beyond_reading = {
      {"importer", {"Draft", "Upload", "Import", "Restart", "Stop", "Recover", "Abandon", "ProposeReversal"}},
      {"reviewer", {"Upload", "Propose", "SubmitCorrections", "SubmitSpreadsheet", "Annotate", "Reprocess"}},
      {"approver", {"Annotate", "Approve", "Decline", "SignOff", "ApproveReversal", "DeclineReversal"}},
      {"auditor", {}}};
  const std::set<std::string> for_admins = {"Define",       "AddUser",       "UpdateUser",
                                            "AddWebhook",   "ListWebhooks",  "RemoveWebhook",
                                            "RetryWebhook", "ListDeliveries"};
  const std::set<std::string> for_everyone = {"ListDefinitions",  "WatchManifest",   "ListManifests",
                                              "GetReport",        "GetPeriodReport", "ExportReport",
                                              "ListIds",          "Trace",           "ListRejections",
                                              "GetRejection",     "ListCauses",      "GetAgeing",
                                              "ExportRejections", "ListEvents",      "GetVerifierKey",
                                              "GetCheckpoint",    "Verify",          "ExportEvidence",
                                              "WhoAmI",           "ListUsers",       "RotateToken"};
  const Environment disabled = environment_of("admin2");
  cli({"user", "disable", "admin2"});
  const Environment nobody = {{"LAZARET_SERVER", server().address()}, {"LAZARET_TOKEN", ""}};

  for (const auto& call : all_calls()) {
    SCOPED_TRACE(call);
    // With no request, a call that is allowed gets as far as asking for one, and changes nothing.
    const auto reason = [&](const Environment& user) { return rpc(user, call, {}).reason; };
    EXPECT_EQ(reason(nobody), "UNAUTHENTICATED");
    EXPECT_EQ(reason(disabled), "UNAUTHENTICATED");
    EXPECT_EQ(reason(environment_of("admin")), "INVALID_REQUEST");
    bool has_rule = for_everyone.contains(call) || for_admins.contains(call);
    for (const auto& [role, calls] : beyond_reading) {
      has_rule |= calls.contains(call);
      EXPECT_EQ(reason(environment_of(role)),
                for_everyone.contains(call) || calls.contains(call) ? "INVALID_REQUEST" : "NOT_ALLOWED")
          << role;
    }
    EXPECT_TRUE(has_rule);
  }
  EXPECT_THAT(actions({"--action", "sign_in_failed"}), testing::SizeIs(1));
}

TEST_F(Access, TokensAreReplacedAndExpireAndAreStoredOnlyAsDigests) {
  const auto first = token_of("reviewer");
  const auto second = with_token(first, {"user", "rotate"}).json()["token"].text;
  EXPECT_THAT(with_token(first, {"whoami"}), IsRefused({"token"}));
  EXPECT_EQ(with_token(second, {"whoami"}).json()["user"]["token_issuer"].text, "admin");
  EXPECT_THAT(with_token(second, {"user", "rotate", "admin"}), IsRefused({"admin"}));
  EXPECT_THAT(sql(fmt::format("select from lazaret.account a where a::text like '%{}%'", second.substr(4))),
              IsEmpty());

  cli({"user", "expire", "reviewer", "--on", "2999-01-01"});
  const Json third = with_token(second, {"user", "rotate", "--expires", "3000-01-01"}).json();
  EXPECT_THAT(third["token_expire_time"].text, HasSubstr("2999"));
  cli({"user", "update", "reviewer", "--role", "auditor"});
  EXPECT_THAT(with_token(third["token"].text, {"reprocess", "1"}), IsRefused({"reviewer"}));
  cli({"user", "expire", "reviewer"});
  EXPECT_THAT(with_token(third["token"].text, {"whoami"}), IsRefused({"expired"}));

  EXPECT_THAT(cli({"user", "disable", "admin"}), IsRefused({"no admin"}));
  EXPECT_THAT(cli({"user", "add", "Reviewer", "--role", "approver"}), IsRefused({"already"}));
  EXPECT_THAT(cli({"user", "add", "lazaretd", "--role", "approver"}), IsRefused({"service itself"}));
}

TEST_F(Access, AnApprovalShowsWhoIssuedTheTokenThatWasUsed) {
  import("id,amount\n1,x\n");
  propose("correct", "1", {"--all", "--set", "amount=1"});
  token_of("approver");
  const auto borrowed = as("admin2", {"user", "rotate", "approver"}).json()["token"].text;
  with_token(borrowed, {"approve", "1", "--all", "--yes"});
  EXPECT_EQ(cli({"audit", "list", "--action", "approved"}).json()["token_issuer"].text, "admin2");
  EXPECT_EQ(cli({"rejections", "1"}).json()["latest"]["token_issuer"].text, "admin2");
}

TEST_F(Access, AUserLimitedToADefinitionSeesNothingOfTheOthers) {
  sql("create table payroll (like t including all)");
  cli({"define", file("name = 'payroll'\ntable = 'payroll'")});
  cli({"import", file("id,amount\nk,5000\nsecret,x\n", "secret.csv"), "--as", "payroll"});
  import("id,amount\nk,1.00\nopen,y\n");
  const auto token =
      cli({"user", "add", "limited", "--role", "importer,reviewer,approver", "--definition", "t"})
          .json()["token"]
          .text;

  for (const Strings& list : std::vector<Strings>{{"manifests"},
                                                  {"rejections"},
                                                  {"causes"},
                                                  {"trace", "k"},
                                                  {"audit", "list"},
                                                  {"definitions"},
                                                  {"report", "--from", "2000-01-01"}}) {
    const Output output = with_token(token, list);
    EXPECT_THAT(output.out, Not(IsEmpty())) << list[0];
    for (const char* leak : {"payroll", "secret", "5000.", "\"x\""}) {
      EXPECT_THAT(output.out, Not(HasSubstr(leak))) << list[0];
    }
  }
  EXPECT_EQ(with_token(token, {"ageing"}).json()["bands"].at(0)["records"].text, "1");
  const std::string out = folder() / "out.csv";
  for (const Strings& command : std::vector<Strings>{{"report", "1"},
                                                     {"report", "1", "--out", out},
                                                     {"ids", "1", "accepted"},
                                                     {"rejections", "1"},
                                                     {"wait", "1"},
                                                     {"export", "1", "--out", out},
                                                     {"audit", "pack", "1", "--out", out},
                                                     {"audit", "list", "--manifest", "1"},
                                                     {"write-off", "1", "--all", "--reason", "x"},
                                                     {"reverse", "1", "--reason", "x"},
                                                     {"restart", "1"}}) {
    EXPECT_THAT(with_token(token, command), IsRefused({"no manifest"})) << command[0];
  }
  EXPECT_THAT(with_token(token, {"import", file("id,amount\n9,9\n"), "--as", "payroll"}),
              IsRefused({"only as: t"}));
  EXPECT_THAT(with_token(token, {"audit", "verify"}), Exits(2));
}

TEST_F(Access, QuotesSqlAndEscapesStayTextInQueriesLogsAndTheTerminal) {
  const std::string nasty = "'); drop table t; -- \x1b[2J\u009b\u202e\"";
  start_server({"--log-level", "debug"});
  sql(R"(create table "o'dd ""t" ("a""; b" text primary key, "c,'{d}" numeric(12,2), "e\f" text references t))");
  const auto quoted = "\"" + nasty + "\"\"";
  const auto path = file(
      fmt::format("\"a\"\"; b\",\"c,'{{d}}\",e\\f,{0}\n{0},1.00,,\n{0},2.00,,\nk,{0},,\nf,1,{0},\n", quoted),
      "n\x1b[1m'.csv");
  std::string shown = text_as("admin", {"import", path, "--table", R"("o'dd ""t")"}).out;
  EXPECT_THAT(rejections("1"),
              ElementsAre("3 OPEN DUPLICATE_KEY", "4 OPEN INVALID_AMOUNT", "5 OPEN FOREIGN_KEY"));
  EXPECT_THAT(sql(R"(select "a""; b" from "o'dd ""t")"), ElementsAre(nasty));

  for (const Strings& command : std::vector<Strings>{
           {"correct", "1", "--line", "4", "--set", "c,'{d}=" + nasty, "--reason", "x"},
           {"correct", "1", "--line", "3", "--set", "a\"; b=2" + nasty, "--reason", nasty + "\nApproved."},
           {"rejections", "1"},
           {"causes"},
           {"manifests"},
           {"ids", "1", "accepted"},
           {"trace", nasty},
           {"audit", "list"},
           {"report", nasty}}) {
    const Output output = text_as("admin", command);
    shown += output.out + output.err;
  }
  EXPECT_THAT(shown, HasSubstr(R"(drop table t; -- \x1b[2J\u009b\u202e)"));
  for (const char* raw : {"\x1b", "\u009b", "\u202e", "\nApproved."}) EXPECT_THAT(shown, Not(HasSubstr(raw)));
  EXPECT_EQ(cli({"audit", "list", "--action", "proposed"}).json()["detail"]["reason"].text,
            nasty + "\nApproved.");
  for (const auto& secret : {std::string("drop table"), token_of("admin")}) {
    EXPECT_THAT(server().process().err(), Not(HasSubstr(secret)));
  }
}

TEST_F(Access, ListeningBeyondLoopbackWithoutTlsIsRefused) {
  for (const char* flag : {"--listen", "--http"}) {
    const Output started = run(
        {program("lazaretd"), "--data", folder() / "data", "--database", database_url(), flag, "0.0.0.0:0"});
    EXPECT_THAT(started, IsRefused({"--tls-cert"}));
  }
}

TEST_F(Access, WithTlsEachSideVerifiesTheOther) {
  const auto make_certificate = [&](const std::string& name) {
    const std::string base = folder() / name;
    run({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj",
         "/CN=" + name, "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", base + ".key", "-out",
         base + ".pem"});
    return base;
  };
  const auto own = make_certificate("server");
  const auto client = make_certificate("client");
  start_server({"--tls-cert", own + ".pem", "--tls-key", own + ".key", "--tls-client-ca", client + ".pem",
                "--http", "127.0.0.1:0"});
  const auto who = [&](const Environment& tls) { return with_token(token_of("admin"), {"whoami"}, tls); };
  EXPECT_THAT(who({{"LAZARET_CA", own + ".pem"},
                   {"LAZARET_CERT", client + ".pem"},
                   {"LAZARET_KEY", client + ".key"}}),
              Exits(0));
  EXPECT_THAT(who({{"LAZARET_CA", client + ".pem"},
                   {"LAZARET_CERT", client + ".pem"},
                   {"LAZARET_KEY", client + ".key"}}),
              Exits(75));
  EXPECT_THAT(who({{"LAZARET_CA", own + ".pem"}}), Exits(75));
  EXPECT_THAT(who({}), Exits(75));

  auto url = file_content(server().data() / "console");
  url.pop_back();
  Strings curl = {"curl",
                  "-s",
                  "--noproxy",
                  "*",
                  "--cacert",
                  own + ".pem",
                  "--json",
                  "{}",
                  "-H",
                  "Authorization: Bearer " + token_of("admin"),
                  url + "/lazaret.v1.Lazaret/WhoAmI"};
  EXPECT_THAT(run(curl), Not(Exits(0)));
  curl.insert(curl.end(), {"--cert", client + ".pem", "--key", client + ".key"});
  EXPECT_EQ(run(curl).json()["user"]["name"].text, "admin");
  expect_damage();  // the fixture's own commands have no certificate
}

}  // namespace
}  // namespace lazaret::harness
