// The C++ client, its example, and the parts of the command line that no other suite is about.
#include "clients/cpp/client.h"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <future>
#include <sstream>

#include "tests/harness/fixture.h"

namespace lazaret::harness {
namespace {

using client::Client;

class CppClient : public Lazaret {
 protected:
  void SetUp() override {
    sql("create table t (id int primary key, amount numeric(12,2) not null)");
    define("skip_limit = 'none'");
    as_t_.set_definition("t");
  }

  client::Settings settings_of(const std::string& user) { return {server().address(), token_of(user)}; }
  Strings table() { return sql("select id || ' ' || amount from t order by id"); }

  v1::ImportRequest as_t_;
};

template <class Failure>
std::string reason_for(const std::function<void()>& call) {
  try {
    call();
  } catch (const Failure& failure) {
    return failure.reason();
  }
  return "none";
}

TEST_F(CppClient, CorrectsMoreRejectionsThanAPageOrACallHolds) {
  constexpr int kBad = 10'003;
  std::string content = "id,amount\n0,7.25\n";
  for (int id = 1; id <= kBad; ++id) content += fmt::format("{},n/a\n", id);
  Client client(settings_of("admin"));
  const auto imported = client.wait(client.import_file(file(content), as_t_).manifest_id());
  EXPECT_EQ(imported.outcome(), v1::Report::EXCEPTIONS_OPEN);
  EXPECT_EQ(imported.totals(0).accepted(), "7.25");

  v1::ListRejectionsRequest all;
  all.set_manifest_id(imported.manifest_id());
  v1::SubmitCorrectionsRequest request;
  request.set_request_id("once");
  request.set_manifest_id(imported.manifest_id());
  request.set_reason("as the bank confirmed");
  client.for_each_rejection(all, [&](const v1::Rejection& rejection) {
    auto& correction = *request.add_corrections();
    correction.set_line(rejection.line());
    correction.set_etag(rejection.etag());
    auto& change = *correction.add_changes();
    change.set_kind(v1::Change::SET);
    change.set_field("amount");
    change.set_value(rejection.key() == "10002" ? "still bad" : "1.00");
  });

  const auto answer = client.submit_corrections(request);
  ASSERT_EQ(answer.results_size(), kBad);
  for (int id = 1; id <= kBad; ++id) {
    ASSERT_EQ(answer.results(id - 1).line(), id + 2);
    ASSERT_EQ(answer.results(id - 1).error_reason(), id == 10'002 ? "INVALID_CORRECTION" : "");
  }
  // Carried out again, each would find its etag stale.
  EXPECT_EQ(client.submit_corrections(request).SerializeAsString(), answer.SerializeAsString());
  EXPECT_EQ(client.report(imported.manifest_id()).counts().proposed(), kBad - 1);
}

TEST_F(CppClient, ThrowsATypeAndAReasonForEachFailure) {
  Client client(settings_of("importer"));
  EXPECT_EQ(reason_for<client::Refused>([&] { client.report("9"); }), "NOT_FOUND");
  EXPECT_EQ(reason_for<client::Refused>([&] { client.report(std::string(5 << 20, '9')); }),
            "INVALID_REQUEST");
  EXPECT_EQ(reason_for<client::Refused>([&] { client.import_file(folder() / "none", as_t_); }),
            "CANNOT_READ");
  EXPECT_EQ(reason_for<client::Refused>([&] { client.import_file(file("a,b\n1,2\n"), as_t_); }),
            "LAYOUT_MISMATCH");
  EXPECT_EQ(reason_for<client::Refused>([&] { client.call<v1::Report>("Nothing", v1::WhoAmIRequest()); }),
            "INVALID_REQUEST");
  client.set_deadline(std::chrono::system_clock::now());
  EXPECT_EQ(reason_for<client::TimedOut>([&] { client.report("9"); }), "TIMED_OUT");
  client.set_deadline(std::nullopt);
  client.set_patience({});
  server().kill();
  EXPECT_EQ(reason_for<client::Unavailable>([&] { client.report("9"); }), "TRY_AGAIN");
}

TEST_F(CppClient, AFileOfAnyNameIsImported) {
  Client client(settings_of("importer"));
  Strings names;
  for (const char* name : {"März 💶.csv", "M\xe4rz.csv", "half \xed\xa0\x80.csv", "cut \xc3"}) {
    const auto path = file(fmt::format("id,amount\n{},1.00\n", names.size()), name);
    names.push_back(client.wait(client.import_file(path, as_t_).manifest_id()).submission().file_name());
  }
  EXPECT_THAT(names, ElementsAre("März 💶.csv", "M?rz.csv", "half ???.csv", "cut ?"));
}

TEST_F(CppClient, AnImportOutlivesAServerThatIsKilledDuringItsUpload) {
  Client client(settings_of("importer"));
  client.call<v1::Identity>("WhoAmI", v1::WhoAmIRequest());
  std::future<void> restart;
  const auto admitted = client.import_file(file("id,amount\n1,2.50\n"), as_t_, [&](auto, auto) {
    if (restart.valid()) return;
    server().kill();
    restart = std::async(std::launch::async, [&] { server().start_again(); });
  });
  restart.get();
  EXPECT_EQ(client.wait(admitted.manifest_id()).outcome(), v1::Report::FULLY_ACCEPTED);
  EXPECT_THAT(table(), ElementsAre("1 2.50"));
}

TEST_F(CppClient, TheExampleCorrectsWhatItsLookupTableKnows) {
  ASSERT_THAT(import("id,amount\n1,1.00\n2,\"4,8OO.00\"\n3,\"a \"\"lot\"\"\"\n4,tbc\n5,?\n"), Exits(3));
  const auto correct = [&](const std::string& field, const std::string& lookup) {
    return run({program("correct_from_lookup"), "1", field, file(lookup)}, environment_of("reviewer"));
  };
  EXPECT_THAT(correct("amount", "wrong,right\ntbc,1\ntbc,2\n"), IsRefused({"two right values"}));
  EXPECT_THAT(correct("amont", "wrong,right\ntbc,1\n"), IsRefused({"no field amont"}));

  const Output corrected =
      correct("amount", "wrong,right\r\n\"4,8OO.00\",4800.00\r\n\r\n\"a \"\"lot\"\"\", 9.99\r\ntbc,soon");
  EXPECT_THAT(corrected, Exits(1));
  EXPECT_EQ(corrected.out, "2 proposed, 1 refused, 1 not in the lookup.\n");
  EXPECT_EQ(corrected.err, "line 5: INVALID_CORRECTION\n");
  approve("1");
  cli({"reprocess", "1"});
  EXPECT_THAT(table(), ElementsAre("1 1.00", "2 4800.00", "3 9.99"));
}

// A port of loopback that is ours, and refuses every connection.
class ClosedPort {
 public:
  ClosedPort() {
    auto* address = reinterpret_cast<sockaddr*>(&address_);
    socklen_t size = sizeof(address_);
    if (bind(socket_, address, size) != 0 || getsockname(socket_, address, &size) != 0) {
      throw std::runtime_error("cannot take a port");
    }
  }
  ~ClosedPort() { close(socket_); }

  std::string url() const { return fmt::format("http://127.0.0.1:{}/hook", ntohs(address_.sin_port)); }

 private:
  const int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address_ = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
};

using CommandLine = CppClient;

TEST_F(CommandLine, AddsListsRetriesAndRemovesAWebhook) {
  const ClosedPort port;
  EXPECT_THAT(as("importer", {"webhook", "add", port.url()}), IsRefused({"admin"}));
  EXPECT_THAT(cli({"webhook", "add", port.url(), "--event", "import.begun"}), IsRefused({"import.finished"}));
  const Output added = text_as("admin", {"webhook", "add", port.url(), "--event", "import.finished"});
  EXPECT_THAT(added.out, testing::MatchesRegex("whsec_[A-Za-z0-9+/=]+\n"));
  const Json listed = cli({"webhook", "list"}).json();
  const std::string id = listed["id"].text;
  EXPECT_EQ(listed["url"].text, port.url());
  EXPECT_EQ(listed["secret"].text, "");

  ASSERT_THAT(import("id,amount\n1,1.00\n"), Exits(0));
  EXPECT_THAT(text_as("admin", {"webhook", "list"}).out,
              testing::ContainsRegex("/hook +import.finished +1 +0\n"));
  EXPECT_THAT(text_as("admin", {"webhook", "deliveries", id}).out,
              testing::ContainsRegex("import.finished +1 +PENDING"));
  EXPECT_EQ(cli({"webhook", "deliveries", "--failed"}).out, "");
  EXPECT_THAT(text_as("admin", {"webhook", "retry", id}).out, HasSubstr("has 1 event to send now"));
  EXPECT_THAT(cli({"webhook", "remove", id}), Exits(0));
  EXPECT_EQ(cli({"webhook", "list"}).out, "");
  EXPECT_THAT(cli({"webhook", "remove", id}), Exits(2));
}

TEST_F(CommandLine, RefusesAnOptionThatItWouldIgnore) {
  EXPECT_THAT(cli({"report", "--from", "2026-01-01", "--check-target"}), IsRefused({"one manifest"}));
  EXPECT_THAT(cli({"audit", "list", "--manifest", "1", "--line", "2", "--line", "3"}),
              IsRefused({"one line"}));
  EXPECT_THAT(cli({"audit", "list", "--follow", "--out", folder() / "log"}), IsRefused({"--follow"}));
}

TEST_F(CommandLine, AnExportThatFailsLeavesTheLastOneAndALinkIsNotReplaced) {
  const auto last = file("last month's\n");
  EXPECT_THAT(cli({"audit", "list", "--manifest", "9", "--out", last}), IsRefused({"manifest"}));
  EXPECT_EQ(file_content(last), "last month's\n");

  ASSERT_THAT(import("id,amount\n1,2.50\n"), Exits(0));
  const auto link = folder() / "link.csv";
  std::filesystem::create_symlink(last, link);
  EXPECT_THAT(cli({"report", "1", "--out", link}), Exits(0));
  EXPECT_TRUE(is_symlink(link));
  EXPECT_THAT(file_content(last), HasSubstr("2.50"));
}

TEST_F(CommandLine, AReversalIsApprovedOnlyAsItWasPreviewed) {
  ASSERT_THAT(import("id,amount\n1,2.50\n2,x\n"), Exits(3));
  const auto preview = [&] {
    return as("approver", {"approve", "1", "--reversal", "--preview"}).json()["etag"].text;
  };
  const auto approve_as_of = [&](const std::string& etag) {
    return as("approver", {"approve", "1", "--reversal", "--yes", "--etag", etag});
  };
  ASSERT_THAT(cli({"reverse", "1", "--reason", "wrong month"}), Exits(0));
  const auto seen = preview();
  ASSERT_THAT(as("approver2", {"decline", "1", "--reversal", "--reason", "is it?"}), Exits(0));
  ASSERT_THAT(cli({"reverse", "1", "--reason", "wrong bank"}), Exits(0));
  EXPECT_THAT(approve_as_of(seen), IsRefused({"changed"}));
  EXPECT_THAT(table(), ElementsAre("1 2.50"));
  EXPECT_THAT(approve_as_of(preview()), Exits(0));
  EXPECT_THAT(table(), IsEmpty());
}

// In a help text, commands and options are indented by two spaces, under headings.
void expect_documented(const Strings& command, const std::string& manual, int& commands) {
  Strings words = {program("lazaret")};
  words.insert(words.end(), command.begin(), command.end());
  words.emplace_back("--help");
  std::istringstream help(run(words).out);
  for (std::string line, heading; std::getline(help, line);) {
    if (line.ends_with(':') && !line.starts_with(' ')) heading = line;
    if (line.find_first_not_of(' ') != 2 || line.starts_with("  lazaret") || heading == "Positionals:") {
      continue;
    }
    const std::string name = line.substr(2, line.find(' ', 2) - 2);
    if (name.starts_with('-')) {
      EXPECT_NE(manual.find(name.substr(name.find("--"))), std::string::npos) << name;
      continue;
    }
    Strings longer = command;
    longer.push_back(name);
    EXPECT_NE(manual.find(fmt::format("`{}", fmt::join(longer, " "))), std::string::npos) << name;
    expect_documented(longer, manual, ++commands);
  }
}

TEST(Manual, NamesEveryCommandAndOptionOfTheHelp) {
  int commands = 0;
  expect_documented({}, file_content(LAZARET_SOURCE "/docs/cli.md"), commands);
  EXPECT_GT(commands, 50);
}

}  // namespace
}  // namespace lazaret::harness
