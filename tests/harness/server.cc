#include "tests/harness/server.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "store/connection.h"

namespace lazaret::harness {

namespace {

std::string first_line(const std::filesystem::path& file) {
  const auto text = file_content(file);
  return text.substr(0, text.find('\n'));
}

}  // namespace

std::filesystem::path postgres_programs() {
  const char* chosen = std::getenv("LAZARET_POSTGRES_BIN");
  return chosen != nullptr ? chosen : "";
}

Cluster::Cluster() : embedded_(folder(), postgres_programs()) {
  embedded_.ensure_running();
  store::Connection(url("postgres", "postgres")).run("create role tester login");
}

Cluster& Cluster::shared() {
  static Cluster cluster;
  return cluster;
}

std::string Cluster::create_database() {
  auto name = fmt::format("test_{}", ++databases_);
  store::Connection(url("postgres", "postgres")).run(fmt::format("create database {} owner tester", name));
  return name;
}

std::string Cluster::url(const std::string& database, const std::string& role) const {
  auto own = embedded_.url(role, database);
  return own.replace(own.find("self"), 4, std::to_string(getpid()));
}

Strings rows_of(store::Sql& sql, const std::string& query) {
  Strings rows;
  const auto result = sql.exec(query);
  for (const auto row : result) {
    std::string& text = rows.emplace_back();
    for (int column = 0; column < result.columns(); ++column) {
      text.append(column > 0 ? "|" : "").append(row.text(column));
    }
  }
  return rows;
}

Server::Server(std::filesystem::path data, Strings flags) : data_(std::move(data)), flags_(std::move(flags)) {
  start_again();
}

void Server::start_again() {
  std::filesystem::remove(data_ / "address");
  Strings arguments = {program("lazaretd"), "--data", data_, "--listen", address_};
  if (std::ranges::count(flags_, "--http") == 0) arguments.insert(arguments.end(), {"--http", "off"});
  arguments.insert(arguments.end(), flags_.begin(), flags_.end());
  process_ = std::make_unique<Process>(arguments);
  wait_until("lazaretd listens", [&] {
    if (!process_->is_running()) throw std::runtime_error("lazaretd did not start: " + process_->err());
    return std::filesystem::exists(data_ / "address");
  });
  address_ = first_line(data_ / "address");
}

std::string Server::get(const std::string& path, const std::string& token) const {
  return run({"curl", "--silent", "--noproxy", "*", "--write-out", "%{http_code}", "--header",
              token.empty() ? "Authorization:" : "Authorization: Bearer " + token,
              first_line(data_ / "console") + path})
      .out;
}

std::string Server::scrape() const { return get("/metrics", first_line(data_ / "metrics.token")); }

void Server::kill() {
  process_->signal(SIGKILL);
  process_->wait();
}

Output Server::stop() {
  process_->signal(SIGTERM);
  return process_->wait();
}

}  // namespace lazaret::harness
