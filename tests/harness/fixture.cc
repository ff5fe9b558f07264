#include "tests/harness/fixture.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "batch/formats/decimal.h"

namespace lazaret::harness {
namespace {

using formats::Decimal;

constexpr std::size_t kConnections = 8;

// A command that hangs fails its own test, not the whole run.
constexpr const char* kCommandTimeout = "120";

Decimal decimal(const Json& json) { return Decimal::parse(json.text).value_or(Decimal()); }

}  // namespace

testing::Matcher<const Output&> Exits(int status) {
  return testing::Field("status", &Output::status, status);
}

testing::Matcher<const Output&> IsRefused(const Strings& naming) {
  std::vector<testing::Matcher<const Output&>> all = {Exits(2)};
  for (const auto& text : naming) all.push_back(testing::Field("err", &Output::err, HasSubstr(text)));
  return testing::AllOfArray(all);
}

Lazaret::Lazaret(Cluster& cluster)
    : cluster_(cluster), database_name_(cluster.create_database()), database_(database_url(), kConnections) {}

void Lazaret::TearDown() {
  if (is_damaged_ || IsSkipped() || HasFailure() || current_ == nullptr ||
      !current_->process().is_running()) {
    return;
  }
  for (const auto& manifest : cli({"manifests"}).json_lines()) {
    if (!std::set<std::string>{"STARTED", "STOPPING"}.contains(manifest["status"].text)) {
      expect_conserved(manifest["manifest_id"].text);
    }
  }
  EXPECT_THAT(cli({"audit", "verify"}), Exits(0));
}

Server& Lazaret::start_server(Strings flags, const std::string& url) {
  flags.insert(flags.end(), {"--database", url.empty() ? database_url() : url});
  if (std::ranges::count(flags, "--signing-key") == 0) {
    flags.insert(flags.end(), {"--signing-key", folder() / "signing.key"});
  }
  Server& started = servers_.emplace_back(folder() / fmt::format("server{}", servers_.size()), flags);
  if (current_ == nullptr) current_ = &started;
  return started;
}

Server& Lazaret::server() { return current_ != nullptr ? *current_ : start_server(); }

std::string Lazaret::token_of(const std::string& user) {
  if (tokens_.contains(user)) return tokens_[user];
  server();
  if (user == "admin") {
    const auto line = file_content(servers_.front().data() / "admin.token");
    return line.substr(0, line.size() - 1);
  }
  return tokens_[user] =
             cli({"user", "add", user, "--role", user.substr(0, user.find_first_of("0123456789"))})
                 .json()["token"]
                 .text;
}

Environment Lazaret::environment_of(const std::string& user) {
  return {{"LAZARET_TOKEN", token_of(user)}, {"LAZARET_SERVER", server().address()}};
}

std::unique_ptr<Process> Lazaret::start_as(const std::string& user, Strings arguments) {
  arguments.insert(arguments.begin(), {program("lazaret"), "--json"});
  if (std::ranges::count(arguments, "--timeout") == 0) {
    arguments.insert(arguments.begin() + 1, {"--timeout", kCommandTimeout});
  }
  return std::make_unique<Process>(arguments, environment_of(user));
}

Output Lazaret::text_as(const std::string& user, Strings arguments, const std::string& input) {
  arguments.insert(arguments.begin(), {program("lazaret"), "--timeout", kCommandTimeout});
  return run(arguments, environment_of(user), input);
}

std::string Lazaret::file(const std::string& content, const std::string& name) {
  const auto path = folder() / (name.empty() ? fmt::format("file{}.csv", ++files_) : name);
  write_file(path, content);
  return path;
}

void Lazaret::define(const std::string& settings) {
  is_defined_ = true;
  ASSERT_THAT(cli({"define", file("name = 't'\ntable = 't'\n" + settings, "t.toml")}), Exits(0));
}

Output Lazaret::import(const std::string& content, const Strings& more) {
  if (!is_defined_) define();
  Strings arguments = {"import", file(content), "--as", "t"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return cli(arguments);
}

void Lazaret::propose(const std::string& command, const std::string& manifest, Strings more) {
  more.insert(more.begin(), {command, manifest, "--reason", "as the invoice has it"});
  ASSERT_THAT(as("reviewer", more), Exits(0));
}

void Lazaret::approve(const std::string& manifest) {
  ASSERT_THAT(as("approver", {"approve", manifest, "--all", "--yes"}), Exits(0));
}

Json Lazaret::report(const std::string& manifest) { return cli({"report", manifest}).json(); }

Strings Lazaret::ids(const std::string& manifest, const std::string& set) {
  Strings records;
  for (const auto& id : cli({"ids", manifest, set}).json_lines()) {
    records.push_back(fmt::format("{} {} {}", id["line"].text, id["key"].text, id["amount"].text));
  }
  return records;
}

Strings Lazaret::ids(const std::string& manifest, const std::string& set, const std::string& field) {
  const Output listed = cli({"ids", manifest, set});
  EXPECT_THAT(listed, Exits(0));
  return Json{.items = listed.json_lines()}.each(field);
}

Strings Lazaret::rejections(const std::string& manifest) {
  Strings found;
  for (const auto& one : cli({"rejections", manifest}).json_lines()) {
    found.push_back(fmt::format("{} {} {}", one["line"].text, one["state"].text,
                                fmt::join(one["problems"].each("code"), " ")));
  }
  return found;
}

Strings Lazaret::actions(const Strings& filters) {
  Strings arguments = {"audit", "list"};
  arguments.insert(arguments.end(), filters.begin(), filters.end());
  return Json{.items = cli(arguments).json_lines()}.each("action");
}

void Lazaret::expect_conserved(const std::string& manifest) {
  SCOPED_TRACE("manifest " + manifest);
  const Output checked = cli({"report", manifest, "--check-target"});
  ASSERT_THAT(checked, Exits(0));
  const Json whole = checked.json();
  std::set<std::string> lines;
  for (const std::string set : {"accepted", "rejected", "filtered", "unprocessed"}) {
    const bool is_empty = whole["counts"][set].number() == 0 && set != "accepted";
    const auto records = is_empty ? std::vector<Json>() : cli({"ids", manifest, set}).json_lines();
    EXPECT_EQ(std::ssize(records), whole["counts"][set].number()) << set;
    std::map<std::string, Decimal> sums;
    for (const auto& id : records) {
      EXPECT_TRUE(lines.insert(id["line"].text).second) << "line " << id["line"].text << " is in two sets";
      sums[id["currency"].text] += decimal(id["amount"]);
    }
    for (const auto& total : whole["totals"].items) {
      EXPECT_EQ(sums[total["currency"].text].text(), decimal(total[set]).text()) << set;
    }
  }
  EXPECT_EQ(std::ssize(lines), whole["counts"]["records"].number());
  for (const auto& total : whole["totals"].items) {
    const Decimal bridged = decimal(total["received"]) - decimal(total["filtered"]) - decimal(total["open"]) -
                            decimal(total["written_off"]) - decimal(total["unprocessed"]) +
                            decimal(total["corrections"]);
    EXPECT_EQ(bridged.text(), decimal(total["accepted"]).text());
  }
}

}  // namespace lazaret::harness
