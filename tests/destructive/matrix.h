// What the tests of failure and recovery share: one table, one import into it, and what to assert about that
// import at each boundary. Record N has the id N and the amount N.25.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "gate.h"
#include "tests/harness/fixture.h"

namespace lazaret::harness {

using Ids = std::vector<int>;

constexpr const char* kCreateTable =
    "create table t (id int primary key, amount numeric(12,2) not null, note text)";

// The ids from `first` to `last`.
Ids from_to(int first, int last, const std::set<int>& except = {});

// A file of `count` records. The amounts of those in `bad` are unreadable.
std::string records(int count, const std::set<int>& bad = {}, const std::string& note = "");

struct State {
  std::string status;
  Ids accepted;
  Ids rejected;
  Ids unprocessed;
};

// Manifest 1 is still job instance 1, has the digest of `content` and is in this state, and the table holds
// the accepted records and no others. Returns its report.
Json expect_state_of(const std::function<Output(const Strings&)>& cli, store::Sql& sql,
                     const std::string& content, const State& expected);

// Returns once SIGSTOP has taken effect.
void freeze(Server& server);

void wait_for_log(Server& server, const std::string& text);

class Matrix : public Lazaret {
 protected:
  using Lazaret::Lazaret;

  void SetUp() override { sql(kCreateTable); }

  // A replica that runs no import. Started first, it takes the commands and outlives those that do.
  Server& start_front() { return start_server({"--workers", "0"}); }

  // A replica that the test will kill or freeze, so its lease is short. Start its successor only after that,
  // or a busy machine could hand the import over early.
  Server& start_victim(const std::string& database_url = "") {
    return start_server({"--lease-seconds", "1"}, database_url);
  }

  // Both import `content` as manifest 1, in chunks of five unless `settings` say otherwise.
  Output run_import(const std::string& content, const Strings& settings = {});
  void start_import(const std::string& content, const Strings& settings = {});

  Json expect_state(const State& expected);

  // The status of each execution, in order.
  Strings executions() { return report("1")["executions"].each("status"); }

  // Until mend(), a trigger raises this SQLSTATE for a row of which `condition` holds.
  void fail_when(const std::string& condition, const std::string& sqlstate);
  void mend() { sql("drop trigger failure on t"); }

  void wait_until_true(const std::string& query);
  void wait_until_the_lease_runs_out();

 private:
  Strings options_for(const std::string& content, const Strings& settings);

  std::string content_;
};

}  // namespace lazaret::harness
