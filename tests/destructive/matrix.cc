#include "matrix.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <csignal>

#include "audit/proof/digest.h"

namespace lazaret::harness {

Ids from_to(int first, int last, const std::set<int>& except) {
  Ids ids;
  for (int id = first; id <= last; ++id) {
    if (!except.contains(id)) ids.push_back(id);
  }
  return ids;
}

std::string records(int count, const std::set<int>& bad, const std::string& note) {
  std::string content = "id,amount,note\n";
  for (int id = 1; id <= count; ++id)
    content += fmt::format("{},{},{}\n", id, bad.contains(id) ? "abc" : fmt::format("{}.25", id), note);
  return content;
}

Json expect_state_of(const std::function<Output(const Strings&)>& cli, store::Sql& sql,
                     const std::string& content, const State& expected) {
  SCOPED_TRACE(fmt::format("when {} with {} accepted", expected.status, expected.accepted.size()));
  const auto listed = [&](const char* set) {
    const Output output = cli({"ids", "1", set});
    EXPECT_THAT(output, Exits(0));
    Ids ids;
    for (const Json& record : output.json_lines()) ids.push_back(std::stoi(record["key"].text));
    return ids;
  };
  Json report = cli({"report", "1"}).json();
  EXPECT_EQ(report["job_instance_id"].text, "1");
  EXPECT_EQ(report["status"].text, expected.status) << report["failure"].text;
  EXPECT_EQ(report["input_sha256"].text, proof::sha256_hex(content));
  EXPECT_EQ(listed("accepted"), expected.accepted);
  EXPECT_EQ(listed("rejected"), expected.rejected);
  EXPECT_EQ(listed("unprocessed"), expected.unprocessed);
  Strings rows;
  for (const int id : expected.accepted) rows.push_back(fmt::format("{0}|{0}.25", id));
  EXPECT_EQ(rows_of(sql, "select id, amount from t order by id"), rows);
  return report;
}

void freeze(Server& server) {
  server.process().signal(SIGSTOP);
  siginfo_t info{};
  ASSERT_EQ(waitid(P_PID, server.process().pid(), &info, WSTOPPED), 0);
}

void wait_for_log(Server& server, const std::string& text) {
  wait_until("lazaretd logs " + text, [&] { return server.process().err().find(text) != std::string::npos; });
}

Strings Matrix::options_for(const std::string& content, const Strings& settings) {
  content_ = content;
  define("chunk_size = 5");
  Strings options;
  for (const auto& setting : settings) options.insert(options.end(), {"--set", setting});
  return options;
}

Output Matrix::run_import(const std::string& content, const Strings& settings) {
  return import(content, options_for(content, settings));
}

void Matrix::start_import(const std::string& content, const Strings& settings) {
  Strings options = options_for(content, settings);
  options.emplace_back("--no-wait");
  ASSERT_THAT(import(content, options), Exits(0));
}

Json Matrix::expect_state(const State& expected) {
  return expect_state_of([&](const Strings& arguments) { return cli(arguments); }, database(), content_,
                         expected);
}

void Matrix::fail_when(const std::string& condition, const std::string& sqlstate) {
  sql(fmt::format(R"(
      create function failure() returns trigger language plpgsql as $$
      begin
        if {} then raise exception 'the ledger is closed' using errcode = '{}'; end if;
        return new;
      end $$;
      create trigger failure before insert on t for each row execute function failure())",
                  condition, sqlstate));
}

void Matrix::wait_until_true(const std::string& query) {
  wait_until(query, [&] { return sql(query) == Strings{"t"}; });
}

void Matrix::wait_until_the_lease_runs_out() {
  wait_until_true("select expires_at < clock_timestamp() from lazaret.lease");
}

}  // namespace lazaret::harness
