// The fixture of every test that drives the real programs: a database of its own, a server on it, and users.
#pragma once

#include <gmock/gmock.h>

#include <list>
#include <map>
#include <string>

#include "tests/harness/server.h"

namespace lazaret::harness {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// EXPECT_THAT(output, Exits(3)), which shows all that the program printed if it did not.
testing::Matcher<const Output&> Exits(int status);

// It exited 2, with a message that has each of these in it.
testing::Matcher<const Output&> IsRefused(const Strings& naming);

class Lazaret : public testing::Test {
 protected:
  explicit Lazaret(Cluster& cluster = Cluster::shared());
  void TearDown() override;

  // Another replica, with a data folder of its own and the shared signing key. The first that is started, by
  // this or by the first command, takes the commands until use() says otherwise.
  Server& start_server(Strings flags = {}, const std::string& database_url = "");
  Server& server();
  void use(Server& server) { current_ = &server; }

  // As the database's owner, who is no superuser.
  Strings sql(const std::string& query) { return rows_of(database_, query); }
  std::string value(const std::string& query) { return sql(query).at(0); }
  store::Database& database() { return database_; }
  std::string database_url(const std::string& role = "tester") const {
    return cluster_.url(database_name_, role);
  }

  // Runs `lazaret --json ARGUMENTS`. A user is added when first named, with the role that their name begins
  // with: importer, reviewer, reviewer2, approver...
  Output cli(const Strings& arguments) { return as("admin", arguments); }
  Output as(const std::string& user, const Strings& arguments) { return start_as(user, arguments)->wait(); }
  std::unique_ptr<Process> start_as(const std::string& user, Strings arguments);

  // Without --json.
  Output text_as(const std::string& user, Strings arguments, const std::string& input = "");
  std::string token_of(const std::string& user);
  Environment environment_of(const std::string& user);

  // Writes a file in the test's folder, and returns its path.
  std::string file(const std::string& content, const std::string& name = "");
  std::filesystem::path folder() const { return folder_.path(); }

  // Registers the definition `t` of the table `t`, with `settings` after its name and table.
  void define(const std::string& settings = "");

  // Imports `content` by that definition, which is registered if it has not been.
  Output import(const std::string& content, const Strings& more = {});

  // `correct` or `write-off` as a reviewer, and `approve --all` as an approver. Both must succeed.
  void propose(const std::string& command, const std::string& manifest, Strings more);
  void approve(const std::string& manifest);

  Json report(const std::string& manifest);

  // Each record of a set as "line key amount".
  Strings ids(const std::string& manifest, const std::string& set);

  // One field of each record of a set, such as its "key".
  Strings ids(const std::string& manifest, const std::string& set, const std::string& field);

  // Each rejection as "line STATE CODE CODE...".
  Strings rejections(const std::string& manifest);

  // The actions of the audit log, in order.
  Strings actions(const Strings& filters = {});

  // The four sets are disjoint and match the report's counts and amounts, the bridge holds in each currency,
  // and the table holds what was accepted. It is checked for every manifest at the end of each test, and so
  // is the audit log, unless the test has called expect_damage().
  void expect_conserved(const std::string& manifest);
  void expect_damage() { is_damaged_ = true; }

 private:
  Cluster& cluster_;
  store::TemporaryFolder folder_;
  std::string database_name_;
  store::Database database_;
  std::list<Server> servers_;
  Server* current_ = nullptr;
  std::map<std::string, std::string> tokens_;
  int files_ = 0;
  bool is_defined_ = false;
  bool is_damaged_ = false;
};

}  // namespace lazaret::harness
