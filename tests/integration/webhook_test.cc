// Webhooks, against receivers that each test starts on loopback.
#include <fmt/format.h>

#include <csignal>
#include <mutex>
#include <set>

#include "audit/proof/digest.h"
#include "rpc.h"
#include "service/api/webhook_sender.h"
#include "service/http/http_server.h"
#include "store/compression.h"
#include "tests/harness/fixture.h"
#include "transcript.h"

namespace lazaret::harness {
namespace {

using service::HttpExchange;
using testing::AllOf;
using testing::Each;
using testing::SizeIs;

using Answer = std::function<void(HttpExchange&)>;

Answer status(int code, const service::HttpHeaders& headers = {}) {
  return [=](HttpExchange& http) { http.respond(code, headers, ""); };
}

void never_answer(HttpExchange& http) {
  wait_until("the sender hangs up", [&] { return http.peer_has_left(); });
}

class Receiver {
 public:
  struct Request {
    std::string line;  // the method, the target and the content's type
    std::string id;
    std::string timestamp;
    std::string signature;
    std::string body;
  };

  explicit Receiver(Answer answer = status(200), const service::TlsFiles& tls = {})
      : answer_(std::move(answer)), server_("127.0.0.1:0", tls, [this](HttpExchange& http) { take(http); }) {
    // OpenSSL raises it when a sender has hung up. A handler, because the tests' children would inherit
    // SIG_IGN.
    std::signal(SIGPIPE, [](int) {});
  }

  std::string url(const std::string& scheme = "http") const {
    return fmt::format("{}://127.0.0.1:{}", scheme, server_.port());
  }

  void answer_with(Answer answer) {
    const std::lock_guard lock(mutex_);
    answer_ = std::move(answer);
  }

  // Once there are at least so many.
  std::vector<Request> requests(std::size_t count = 0) {
    std::vector<Request> so_far;
    wait_until("the requests arrive", [&] {
      const std::lock_guard lock(mutex_);
      return (so_far = requests_).size() >= count;
    });
    return so_far;
  }

  Strings ids(std::size_t count) {
    Strings ids;
    for (const auto& request : requests(count)) ids.push_back(request.id);
    return ids;
  }

 private:
  void take(HttpExchange& http) {
    Request request{fmt::format("{} {} {}", http.method(), http.target(), http.header("content-type")),
                    std::string(http.header("webhook-id")), std::string(http.header("webhook-timestamp")),
                    std::string(http.header("webhook-signature"))};
    for (auto piece = http.read(); !piece.empty(); piece = http.read()) request.body += piece;
    std::unique_lock lock(mutex_);
    requests_.push_back(request);
    const Answer answer = answer_;
    lock.unlock();
    answer(http);
  }

  std::mutex mutex_;
  Answer answer_;
  std::vector<Request> requests_;
  service::HttpServer server_;
};

// A payload's type and all of its data, but for where the manifest came from and went.
std::string summary_of(const Receiver::Request& request) {
  const Json payload = Json::parse(request.body);
  std::string summary = payload["type"].text;
  for (const auto& [name, value] : payload["data"].fields) {
    if (name != "definition" && name != "table" && name != "file_name") {
      summary += fmt::format(" {}={}", name, value.text);
    }
  }
  return summary;
}

class Webhooks : public Lazaret {
 protected:
  void SetUp() override { sql("create table t (id text primary key, amount numeric(12,2))"); }

  Reply call(const std::string& name, const std::string& request = "{}") {
    return rpc(environment_of("admin"), name, {request});
  }
  Json add(const std::string& url, const std::string& events = "") {
    return call("AddWebhook", fmt::format(R"({{"url": "{}", "events": [{}]}})", url, events)).response();
  }
  void import_one() { ASSERT_THAT(import(fmt::format("id,amount\n{},1.00\n", ++rows_)), Exits(0)); }

  // Each as "webhook manifest STATE error", newest first.
  Strings deliveries(const std::string& request = "{}") {
    const Reply reply = call("ListDeliveries", request);
    Strings found;
    for (const auto& one : reply.response()["deliveries"].items) {
      found.push_back(fmt::format("{} {} {}{}{}", one["webhook_id"].text, one["manifest_id"].text,
                                  one["state"].text, one["error"].text.empty() ? "" : " ",
                                  one["error"].text));
    }
    return found;
  }

  void wait_until_all(const std::string& condition) {
    wait_until("every delivery has " + condition, [&] {
      return value(fmt::format("select bool_and({}) from lazaret.delivery", condition)) == "t";
    });
  }

  // Without an issuer it is self-signed.
  service::TlsFiles certify(const std::string& name, const std::string& host,
                            const service::TlsFiles& issuer = {}) {
    service::TlsFiles made{folder() / (name + ".pem"), folder() / (name + ".key")};
    Strings command = {"openssl",
                       "req",
                       "-x509",
                       "-newkey",
                       "ec",
                       "-pkeyopt",
                       "ec_paramgen_curve:P-256",
                       "-nodes",
                       "-subj",
                       "/CN=" + name,
                       "-addext",
                       "subjectAltName=" + host,
                       "-keyout",
                       made.key,
                       "-out",
                       made.certificate};
    if (!issuer.key.empty()) command.insert(command.end(), {"-CA", issuer.certificate, "-CAkey", issuer.key});
    EXPECT_THAT(run(command), Exits(0));
    return made;
  }

 private:
  int rows_ = 0;
};

TEST(WebhookSignature, IsThatOfTheStandardsPublishedExample) {
  EXPECT_EQ(service::sign_webhook(proof::from_base64("MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw").value(),
                                  "msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330, R"({"test": 2432232314})"),
            "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
}

TEST_F(Webhooks, EachEventIsSentWithoutRowDataByTheRestrictedRole) {
  const auto role = value("select 'service_' || current_database()");
  store::Database(database_url("postgres"), 1).exec(fmt::format("create role {} login", role));
  ASSERT_THAT(run({program("lazaretd"), "setup", "--database", database_url(), "--service-role", role}),
              Exits(0));
  sql("grant select, insert, delete on t to " + role);
  start_server({}, database_url(role));
  Receiver all;
  Receiver sign_offs;
  add(all.url());
  add(sign_offs.url(), R"("manifest.signed_off")");

  import("id,amount\nPRIVATE-1,1.00\nPRIVATE-2,PRIVATE\nPRIVATE-3,PRIVATE\n", {"--set", "skip_limit=0"});
  ASSERT_THAT(report("1")["failure"].text, HasSubstr("PRIVATE"));
  as("importer", {"restart", "1", "--skip-limit", "none"});
  as("reviewer", {"correct", "1", "--line", "3", "--set", "amount=2.00", "--reason", "PRIVATE"});
  as("reviewer", {"write-off", "1", "--line", "4", "--reason", "PRIVATE"});
  approve("1");
  cli({"reprocess", "1"});
  as("approver", {"sign-off", "1", "--explain", "PRIVATE"});
  as("importer", {"reverse", "1", "--reason", "PRIVATE"});
  wait_until_all("state = 'DELIVERED'");

  Strings summaries;
  for (const auto& request : all.requests()) {
    summaries.push_back(summary_of(request));
    EXPECT_THAT(request.body, Not(HasSubstr("PRIVATE")));
  }
  EXPECT_THAT(
      summaries,
      ElementsAre("import.failed actor=admin failure=SkipLimitExceeded manifest_id=1",
                  "import.finished accepted=1 actor=importer filtered=0 manifest_id=1 "
                  "outcome=EXCEPTIONS_OPEN records=3 rejected=2",
                  "approval.needed actor=reviewer kind=correction manifest_id=1 records=1",
                  "approval.needed actor=reviewer kind=write-off manifest_id=1 records=1",
                  "manifest.signed_off actor=approver manifest_id=1 outcome=RECONCILED_WITH_EXCEPTIONS",
                  "approval.needed actor=importer kind=reversal manifest_id=1"));
  EXPECT_THAT(sign_offs.ids(1), ElementsAre(all.ids(6)[4]));
}

TEST_F(Webhooks, TheManualsReceiverAcceptsARequestAndRefusesItAlteredOrOld) {
  Receiver receiver;
  const auto secret = add(receiver.url() + "/in?team=ap")["secret"].text;
  define();
  const std::string name = R"(März "1".csv)";
  cli({"import", file("id,amount\na,1.00\n", name), "--as", "t"});
  const auto request = receiver.requests(1)[0];
  EXPECT_EQ(request.line, "POST /in?team=ap application/json");
  const Json payload = Json::parse(request.body);
  EXPECT_EQ(payload["data"]["file_name"].text, name);
  EXPECT_EQ(payload["data"]["definition"].text, "t");
  EXPECT_EQ(payload["data"]["table"].text, "public.t");
  EXPECT_EQ(value(fmt::format("select action from lazaret.audit_event where time = '{}'",
                              payload["timestamp"].text)),
            "job_completed");

  const auto script = blocks_in("docs/webhooks.md", {"Checking a request"}, "python") + R"(
import sys
headers = dict(zip(["webhook-id", "webhook-timestamp", "webhook-signature"], sys.argv[2:]))
body = sys.stdin.buffer.read()
print(is_genuine(sys.argv[1], headers, body), is_genuine(sys.argv[1], headers, body + b" "), end=" ")
time.time = lambda: int(sys.argv[3]) + 301
print(is_genuine(sys.argv[1], headers, body)))";
  const Output checked = run(
      {"python3", "-c", script, secret, request.id, request.timestamp, request.signature}, {}, request.body);
  EXPECT_EQ(checked.out, "True False False\n") << checked;
}

TEST_F(Webhooks, ADeliveryIsQueuedExactlyIfItsChangeCommits) {
  Receiver receiver;
  import("id,amount\na,x\n");
  add(receiver.url());
  EXPECT_THAT(import("id,amount\nb,1.00\n", {"--dry-run"}), Exits(0));
  const auto write_off = [&](const std::string& more) {
    return call("Propose",
                R"({"manifest_id": "1", "selection": {"all": true}, "changes": [{"kind": "WRITE_OFF"}],
                               "reason": "void", )" +
                    more + "}");
  };
  EXPECT_EQ(write_off(R"("validate_only": true)").code, 0);
  sql("alter table lazaret.delivery add constraint broken check (false)");
  EXPECT_EQ(write_off(R"("request_id": "once")").reason, "INTERNAL");
  EXPECT_THAT(rejections("1"), ElementsAre("2 OPEN INVALID_AMOUNT"));
  sql("alter table lazaret.delivery drop constraint broken");

  for (int time = 0; time < 2; ++time) EXPECT_EQ(write_off(R"("request_id": "once")").code, 0);
  wait_until_all("state = 'DELIVERED'");
  EXPECT_THAT(deliveries(), ElementsAre("1 1 DELIVERED"));
}

TEST_F(Webhooks, AFailingDeliveryBacksOffIsGivenUpAndCanBeRetried) {
  int attempts = 0;
  Receiver receiver([&](HttpExchange& http) {
    const std::map<int, std::string> retry_after = {{2, "1"}, {3, "1000"}, {4, "9999999"}};
    const auto asked = retry_after.find(++attempts);
    http.respond(503, {{"Retry-After", asked == retry_after.end() ? "0" : asked->second}}, "");
  });
  add(receiver.url());
  // Notes each wait, and skips it.
  sql(R"(create table waits (attempt int, seconds numeric);
         create function skip() returns trigger language plpgsql as $$ begin
           insert into waits values (new.attempts, extract(epoch from new.due_at - now()));
           new.due_at = now(); return new; end $$;
         create trigger skip before update on lazaret.delivery for each row when (new.due_at > now())
           execute function skip())");
  import_one();
  wait_until_all("state = 'FAILED'");
  EXPECT_THAT(sql(R"(select seconds between least and least * 1.1
                     from waits full join unnest('{5,60,1000,21600,7200,18000,36000,50400,72000,86400}'::int[])
                       with ordinality planned (least, attempt) using (attempt))"),
              AllOf(SizeIs(10), Each("t")));
  EXPECT_THAT(deliveries(R"({"states": ["FAILED"]})"), ElementsAre("1 1 FAILED HTTP 503"));
  EXPECT_THAT(deliveries(R"({"states": ["PENDING", "DELIVERED"]})"), IsEmpty());
  EXPECT_EQ(call("ListWebhooks").response()["webhooks"].at(0)["failed"].text, "1");

  receiver.answer_with(status(202));
  EXPECT_EQ(call("RetryWebhook", R"({"webhook_id": "1"})").response()["pending"].text, "1");
  wait_until_all("state = 'DELIVERED'");
  const auto requests = receiver.requests();
  EXPECT_THAT(requests, AllOf(SizeIs(12), Each(testing::Field(&Receiver::Request::id, requests[0].id)),
                              Each(testing::Field(&Receiver::Request::body, requests[0].body))));
}

TEST_F(Webhooks, NoRedirectIsFollowedNoBodyIsReadAndNoUnknownCertificateIsTrusted) {
  Receiver elsewhere;
  Receiver redirecting(status(307, {{"Location", elsewhere.url()}}));
  Receiver endless([](HttpExchange& http) {
    http.begin(200, {});
    for (;;) http.write(std::string(1 << 16, 'x'));
  });
  Receiver self_signed(status(200), certify("own", "IP:127.0.0.1"));
  add(redirecting.url());
  add(endless.url());
  add(self_signed.url("https"));
  import_one();
  wait_until_all("attempts > 0");
  EXPECT_THAT(deliveries(), ElementsAre(AllOf(HasSubstr("3 1 PENDING"), HasSubstr("certificate")),
                                        "2 1 DELIVERED", "1 1 PENDING HTTP 307"));
  EXPECT_THAT(elsewhere.requests(), IsEmpty());
  EXPECT_THAT(self_signed.requests(), IsEmpty());
}

TEST_F(Webhooks, HttpsReachesOnlyAReceiverThatATrustedAuthorityCertifiedForItsHost) {
  const auto authority = certify("authority", "DNS:authority.invalid");
  start_server({"--webhook-ca", authority.certificate});
  Receiver certified(status(200), certify("certified", "IP:127.0.0.1", authority));
  Receiver misnamed(status(200), certify("misnamed", "DNS:other.invalid", authority));
  Receiver self_signed(status(200), certify("own", "IP:127.0.0.1"));
  for (const Receiver* receiver : {&certified, &misnamed, &self_signed}) add(receiver->url("https"));
  import_one();
  wait_until_all("attempts > 0");
  EXPECT_THAT(deliveries(),
              ElementsAre(AllOf(HasSubstr("3 1 PENDING"), HasSubstr("certificate")),
                          AllOf(HasSubstr("2 1 PENDING"), HasSubstr("certificate")), "1 1 DELIVERED"));
  EXPECT_EQ(summary_of(certified.requests().at(0)),
            "import.finished accepted=1 actor=admin filtered=0 manifest_id=1 outcome=FULLY_ACCEPTED "
            "records=1 rejected=0");
  EXPECT_THAT(misnamed.requests(), IsEmpty());
  EXPECT_THAT(self_signed.requests(), IsEmpty());
}

TEST_F(Webhooks, ALastingFaultInTheDatabaseIsLoggedOnceAndLosesNothing) {
  Receiver receiver;
  add(receiver.url());
  sql(R"(create sequence polls;
         create function refuse() returns trigger language plpgsql as $$ begin
           perform nextval('polls'); raise read_only_sql_transaction; end $$;
         create trigger refuse before update on lazaret.delivery execute function refuse())");
  import_one();
  wait_until("it has failed again and again",
             [&] { return value("select last_value > 3 from polls") == "t"; });
  sql("drop trigger refuse on lazaret.delivery");
  wait_until_all("state = 'DELIVERED'");
  const std::string log = server().process().err();
  EXPECT_THAT(log, HasSubstr("webhooks: SQLSTATE 25006"));
  EXPECT_EQ(log.find("webhooks: "), log.rfind("webhooks: ")) << log;
}

TEST_F(Webhooks, AGoneReceiverIsSentNothingMoreUntilAnAdminRetries) {
  Receiver receiver(status(410));
  add(receiver.url());
  import_one();
  wait_until_all("state = 'FAILED'");
  import_one();
  EXPECT_THAT(deliveries(), ElementsAre("1 2 FAILED The webhook is disabled", "1 1 FAILED HTTP 410"));
  EXPECT_EQ(call("ListWebhooks").response()["webhooks"].at(0)["disabled"].text, "true");
  EXPECT_THAT(actions({"--action", "webhook_disabled"}), SizeIs(1));

  receiver.answer_with(status(200));
  call("RetryWebhook", R"({"webhook_id": "1"})");
  wait_until_all("state = 'DELIVERED'");
  EXPECT_THAT(receiver.requests(), SizeIs(3));
}

TEST_F(Webhooks, ASilentReceiverHoldsUpNeitherAnotherNorTheStopAndNoProxyIsUsed) {
  Receiver silent(never_answer);
  Receiver prompt;
  add(silent.url());
  add(prompt.url());
  import_one();
  import_one();
  const auto ids = prompt.ids(2);
  EXPECT_THAT(silent.ids(1), ElementsAre(ids[0]));
  EXPECT_THAT(server().stop(), Exits(0));
  // Had anything waited for it, its attempt would have timed out and been counted.
  EXPECT_THAT(sql("select attempts, claimed_until from lazaret.delivery where webhook_id = 1"),
              ElementsAre("0|", "0|"));

  Receiver proxy;
  silent.answer_with(status(200));
  const Process next(
      {program("lazaretd"), "--data", server().data(), "--database", database_url(), "--signing-key",
       folder() / "signing.key", "--listen", "127.0.0.1:0", "--http", "off"},
      {{"http_proxy", proxy.url()}, {"all_proxy", proxy.url()}, {"no_proxy", ""}, {"NO_PROXY", ""}});
  wait_until_all("state = 'DELIVERED'");
  EXPECT_THAT(proxy.requests(), IsEmpty());
  EXPECT_THAT(silent.ids(0), ElementsAre(ids[0], ids[0], ids[1]));
}

TEST_F(Webhooks, WhatAKilledReplicaWasSendingIsSentByAnotherOnceItsClaimEnds) {
  Receiver receiver(never_answer);
  add(receiver.url());
  import_one();
  const auto first = receiver.ids(1)[0];
  server().kill();
  receiver.answer_with(status(200));
  use(start_server());
  import_one();
  const auto second = receiver.ids(2)[1];
  EXPECT_NE(second, first);

  sql("update lazaret.delivery set claimed_until = now() where manifest_id = 1");
  wait_until_all("state = 'DELIVERED'");
  EXPECT_THAT(receiver.ids(0), ElementsAre(first, second, first));
}

TEST_F(Webhooks, TwoReplicasSendEachDeliveryOnce) {
  Receiver receiver;
  add(receiver.url());
  start_server();
  sql(R"(insert into lazaret.delivery (webhook_id, message_id, event, manifest_id, event_at, payload, state, due_at)
         select 1, 'msg_' || n, 'import.finished', n, now(), '{}', 'PENDING', now() from generate_series(1, 200) n)");
  wait_until_all("state = 'DELIVERED'");
  const auto ids = receiver.ids(0);
  EXPECT_THAT(ids, SizeIs(200));
  EXPECT_THAT(std::set(ids.begin(), ids.end()), SizeIs(200));

  const Json first_page = call("ListDeliveries", R"({"webhook_id": "1", "page_size": 198})").response();
  EXPECT_THAT(deliveries(fmt::format(R"({{"page_token": "{}"}})", first_page["next_page_token"].text)),
              ElementsAre("1 2 DELIVERED", "1 1 DELIVERED"));
}

TEST_F(Webhooks, OldDeliveriesAreForgottenUnlessTheyArePending) {
  Receiver receiver;
  add(receiver.url());
  server().stop();
  sql(R"(insert into lazaret.delivery (webhook_id, message_id, event, manifest_id, event_at, payload, state, due_at)
         select webhook, 'msg_' || n, 'import.finished', n, now() - days * interval '1 day', '{}', state,
                case when state = 'PENDING' then now() + interval '1 day' end
         from (values (1, 1, 31, 'DELIVERED'), (2, 1, 31, 'FAILED'), (3, 1, 31, 'PENDING'), (4, 1, 29, 'FAILED'),
                      (5, 2, 0, 'PENDING')) planted (n, webhook, days, state))");
  server().start_again();
  wait_until_all("manifest_id <> 1");
  EXPECT_THAT(deliveries(), ElementsAre("1 4 FAILED", "1 3 PENDING"));
}

TEST_F(Webhooks, TheSecretIsShownOnceAndChangesAreLoggedWithoutTheUrlsPath) {
  Receiver receiver(status(500));
  start_server({"--log-level", "debug"});
  const auto request = fmt::format(R"({{"request_id": "a", "url": "{}/PRIVATE"}})", receiver.url());
  const auto secret = call("AddWebhook", request).response()["secret"].text;
  ASSERT_THAT(secret, testing::MatchesRegex("whsec_[A-Za-z0-9+/]{43}="));
  const Json repeated = call("AddWebhook", request).response();
  EXPECT_EQ(repeated["id"].text + repeated["secret"].text, "1");
  EXPECT_THAT(call("ListWebhooks").response()["webhooks"].each("secret"), ElementsAre(""));
  const auto stored =
      database().exec("select response from lazaret.request where id = 'a'").value<store::Bytes>();
  EXPECT_THAT(store::decompress(stored.value),
              AllOf(HasSubstr(receiver.url()), Not(HasSubstr(secret.substr(6)))));

  import_one();
  wait_until_all("attempts > 0");
  call("RetryWebhook", R"({"webhook_id": "1"})");
  EXPECT_EQ(call("RemoveWebhook", R"({"webhook_id": "1"})").code, 0);
  import_one();
  EXPECT_THAT(deliveries(), IsEmpty());
  EXPECT_THAT(
      sql("select actor, action, detail ->> 'origin', detail ->> 'undelivered' from lazaret.audit_event"
          " where action like 'webhook%' order by id"),
      ElementsAre("admin|webhook_added|" + receiver.url() + "|0",
                  "admin|webhook_retried|" + receiver.url() + "|1",
                  "admin|webhook_removed|" + receiver.url() + "|1"));
  EXPECT_THAT(server().process().err(), HasSubstr("failed: HTTP 500"));
  EXPECT_THAT(Strings({cli({"audit", "list"}).out, server().process().err()}),
              Each(AllOf(Not(HasSubstr(secret.substr(6))), Not(HasSubstr("PRIVATE")))));
}

TEST_F(Webhooks, WhatCannotBeAWebhookIsRefusedWithTheReason) {
  Receiver receiver;
  const auto refusal = [&](const std::string& url, const std::string& event = "import.failed") {
    const Reply reply = call("AddWebhook", fmt::format(R"({{"url": "{}", "events": ["{}"]}})", url, event));
    return reply.reason + ": " + reply.message;
  };
  const auto says = [](const std::string& text) {
    return AllOf(HasSubstr("INVALID_REQUEST"), HasSubstr(text));
  };
  EXPECT_THAT(refusal(""), says("https://"));
  EXPECT_THAT(refusal(receiver.url("ftp")), says("https://"));
  EXPECT_THAT(refusal("http://"), says("well formed"));
  EXPECT_THAT(refusal(receiver.url() + "99999"), says("well formed"));
  EXPECT_THAT(refusal(receiver.url().insert(7, "ana:hunter2@")), says("password"));
  EXPECT_THAT(refusal(receiver.url() + R"(/a\r\nb)"), says("ASCII"));
  EXPECT_THAT(refusal(receiver.url() + R"(/a\u0000b)"), says("ASCII"));
  EXPECT_THAT(refusal(receiver.url() + '/' + std::string(2000, 'a')), says("2,000"));
  EXPECT_THAT(refusal(receiver.url(), "import.done"), says("import.finished"));
  for (const auto* name : {"RemoveWebhook", "RetryWebhook", "ListDeliveries"}) {
    EXPECT_EQ(call(name, R"({"webhook_id": "one\u0000"})").reason, "NOT_FOUND");
  }
  for (int count = 0; count < 20; ++count) add(receiver.url());
  EXPECT_THAT(refusal(receiver.url()), HasSubstr("WRONG_STATE: There are 20"));
  EXPECT_THAT(call("ListWebhooks").response()["webhooks"].items, SizeIs(20));
}

}  // namespace
}  // namespace lazaret::harness
