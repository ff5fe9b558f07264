// A lazaretd with no --database, as an operator has it: a data folder, the server, and the tools.
#pragma once

#include <fmt/format.h>

#include <optional>

#include "matrix.h"

namespace lazaret::harness {

inline bool answers(store::Sql& sql) {
  try {
    sql.exec("select");
    return true;
  } catch (const store::TemporaryError&) {
    return false;
  }
}

struct Installation {
  explicit Installation(std::filesystem::path folder) : data(std::move(folder)) {}

  // Only a lazaretd that is asked to stop takes its database down.
  ~Installation() {
    if (server && server->process().is_running()) server->stop();
  }

  void start(Strings flags = {}) {
    flags.insert(flags.end(), {"--lease-seconds", "2", "--http", "127.0.0.1:0"});
    server.emplace(data, flags);
  }

  // As the superuser.
  std::string url() const {
    return fmt::format("host={} port=5432 user=postgres dbname=lazaret", cluster.string());
  }

  Output tool(Strings arguments) const {
    arguments.insert(arguments.begin(), {program("lazaretd"), "--data", data});
    return run(arguments);
  }

  Output cli(Strings arguments) const {
    arguments.insert(arguments.begin(), {program("lazaret"), "--json", "--timeout", "120"});
    return run(arguments, {{"LAZARET_SERVER", server->address()},
                           {"LAZARET_TOKEN", file_content(data / "admin.token")}});
  }

  // Into the table `t`, in chunks of five.
  Output start_import(const std::string& content, Strings more = {}) const {
    const store::TemporaryFolder folder;
    write_file(folder.path() / "file.csv", content);
    more.insert(more.begin(),
                {"import", folder.path() / "file.csv", "--table", "t", "--set", "chunk_size=5", "--no-wait"});
    return cli(more);
  }

  Json expect_state(const std::string& content, const State& expected) {
    return expect_state_of([&](const Strings& arguments) { return cli(arguments); }, database, content,
                           expected);
  }

  const std::filesystem::path data;
  const std::filesystem::path cluster = data / "postgres";
  store::Database database{url(), 1};
  std::optional<Server> server;
};

}  // namespace lazaret::harness
