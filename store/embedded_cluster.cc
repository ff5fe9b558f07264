#include "store/embedded_cluster.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <pwd.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "store/connection.h"
#include "store/errors.h"

namespace lazaret::store {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr auto kPoll = std::chrono::milliseconds(10);
constexpr auto kMaxRecovery = std::chrono::minutes(10);
constexpr auto kMaxWaitForOldBackends = std::chrono::seconds(10);
constexpr const char* kPidFile = "data/postmaster.pid";
constexpr const char* kDebianPrograms = "/usr/lib/postgresql";

// log_min_messages = log leaves out errors, which quote rows.
constexpr std::string_view kSettings = R"(
listen_addresses = ''
cluster_name = 'lazaret'
shared_buffers = 256MB
max_wal_size = 2GB
log_min_messages = log
log_min_error_statement = panic
log_checkpoints = off
)";

std::optional<Account> prepare_folder(const fs::path& folder) {
  if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
  if (geteuid() != 0) return std::nullopt;
  struct stat status = {};
  if (stat(folder.c_str(), &status) == 0 && status.st_uid != 0) return Account{status.st_uid, status.st_gid};
  const passwd* account = getpwnam("postgres");
  if (account == nullptr) account = getpwnam("nobody");
  if (account == nullptr || chown(folder.c_str(), account->pw_uid, account->pw_gid) != 0) {
    throw std::runtime_error("cannot give " + folder.string() + " to the account postgres or nobody");
  }
  return Account{account->pw_uid, account->pw_gid};
}

// The programs of the major version that made the cluster, or for a new cluster the newest.
fs::path find_programs(const fs::path& folder) {
  if (const char* chosen = std::getenv("LAZARET_POSTGRES_BIN")) return fs::absolute(chosen);
  const auto programs = [](int major) { return fs::path(kDebianPrograms) / std::to_string(major) / "bin"; };
  if (const auto made_by = read_file(folder / "data/PG_VERSION")) {
    const int major = std::stoi(*made_by);
    if (fs::exists(programs(major) / "postgres")) return programs(major);
    throw std::runtime_error(fmt::format(
        "this database was made by PostgreSQL {0}: install postgresql-{0}, or name its bin folder in "
        "LAZARET_POSTGRES_BIN",
        major));
  }
  for (int major = 99; major >= 15; --major) {
    if (fs::exists(programs(major) / "postgres")) return programs(major);
  }
  throw std::runtime_error(
      "PostgreSQL 15 or later is not installed: install the package postgresql, name its bin folder in "
      "LAZARET_POSTGRES_BIN, or give --database");
}

bool has_exited(pid_t child) { return waitpid(child, nullptr, WNOHANG) != 0; }

}  // namespace

EmbeddedCluster::EmbeddedCluster(const fs::path& folder)
    : folder_(folder), account_(prepare_folder(folder)), folder_fd_(folder, O_RDONLY | O_DIRECTORY) {}

std::string EmbeddedCluster::url(const std::string& role, const std::string& database) const {
  return fmt::format("host=/proc/self/fd/{} port=5432 user={} dbname={}", folder_fd_.fd(), role, database);
}

bool EmbeddedCluster::takes_connections(const char* role) const {
  try {
    const Connection probe(url(role, "postgres"));
    return true;
  } catch (const TemporaryError&) {
    return false;
  }
}

bool EmbeddedCluster::ensure_running() {
  if (!fs::exists(folder_ / "data")) create();
  start();
  create_roles_and_database();
  return !child_;
}

void EmbeddedCluster::revive() {
  if (child_ ? !has_exited(*child_) : kill(server_, 0) == 0) return;
  child_.reset();
  spdlog::error("the embedded database has stopped: starting it again");
  start();
}

void EmbeddedCluster::wait_until_running() const {
  for (const auto began = Clock::now(); !takes_connections(kService); std::this_thread::sleep_for(kPoll)) {
    if (Clock::now() - began > kMaxWaitForOldBackends) fail("the database is not running");
  }
}

pid_t EmbeddedCluster::start_program(const std::string& name, std::vector<std::string> arguments) const {
  const File log(folder_ / "log", O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW);
  arguments.insert(arguments.begin(), find_programs(folder_) / name);
  return spawn({std::move(arguments), folder_fd_.fd(), log.fd(), account_});
}

// Made under another name and then renamed, so that a kill leaves no half of a cluster in its place.
void EmbeddedCluster::create() {
  spdlog::info("creating a database in {}", folder_.string());
  const auto draft = fmt::format("new-{}", getpid());
  fs::remove_all(folder_ / draft);
  const pid_t initdb = start_program(
      "initdb", {fmt::format("--pgdata={}/{}", kChildFolder, draft), std::string("--username=") + kSuperuser,
                 "--auth=trust", "--encoding=UTF8", "--locale=C", "--lc-ctype=C.UTF-8", "--data-checksums"});
  if (wait_for_exit(initdb) != 0) {
    fs::remove_all(folder_ / draft);
    fail("could not create the database");
  }
  const File settings(folder_ / draft / "postgresql.conf", O_WRONLY | O_APPEND | O_NOFOLLOW);
  if (write(settings.fd(), kSettings.data(), kSettings.size()) < 0 || fsync(settings.fd()) != 0) {
    fail("could not configure the database");
  }
  fs::rename(folder_ / draft, folder_ / "data");
}

void EmbeddedCluster::start() {
  const auto began = Clock::now();
  while (!takes_connections()) {
    if (child_ && has_exited(*child_)) {
      // It will not start while an earlier server is recovering, or a crashed one's backends are still
      // leaving.
      child_.reset();
      if (Clock::now() - began > kMaxWaitForOldBackends) fail("the database did not start");
      std::this_thread::sleep_for(20 * kPoll);
      continue;
    }
    if (Clock::now() - began > kMaxRecovery) fail("the database is still not taking connections");
    if (!child_) {
      child_ = start_program("postgres",
                             {"-D", fmt::format("{}/data", kChildFolder), "-k", std::string(kChildFolder)});
    }
    std::this_thread::sleep_for(kPoll);
  }
  // Only now can the file be believed: a crashed server's may name a process that has nothing to do with us.
  server_ = std::stoi(read_file(folder_ / kPidFile).value());
  if (child_ && child_ != server_) wait_for_exit(*std::exchange(child_, std::nullopt));
}

// Each step is skipped if it was done, as a kill may have come between any two.
void EmbeddedCluster::create_roles_and_database() const {
  Connection cluster(url(kSuperuser, "postgres"));
  if (cluster.run("select from pg_database where datname = 'lazaret'").empty()) {
    cluster.run("create database lazaret");
  }
  if (!cluster.run(fmt::format("select from pg_roles where rolname = '{}'", kService)).empty()) return;
  Connection(url(kSuperuser))
      .run(fmt::format(R"(
          create role {0} login;
          create role {1} login;
          grant create on database lazaret to {0};
          grant create on schema public to {1};
          alter default privileges grant all on tables to {1};
          alter default privileges grant all on sequences to {1};
          alter default privileges grant all on schemas to {1})",
                       kOwner, kService));
}

void EmbeddedCluster::stop() {
  if (server_ <= 0 || kill(server_, SIGINT) != 0) return;
  if (child_) wait_for_exit(*std::exchange(child_, std::nullopt));
  std::error_code ignored;
  while (fs::exists(folder_ / kPidFile, ignored) && kill(server_, 0) == 0) std::this_thread::sleep_for(kPoll);
}

int EmbeddedCluster::run_psql(const std::vector<std::string>& arguments) const {
  std::vector<std::string> command = {find_programs(folder_) / "psql", fmt::format("--host={}", kChildFolder),
                                      "--port=5432", std::string("--username=") + kSuperuser,
                                      "--dbname=lazaret"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return wait_for_exit(spawn({std::move(command), folder_fd_.fd()}));
}

void EmbeddedCluster::fail(const std::string& what) const {
  throw std::runtime_error(fmt::format("{}: see {}", what, (folder_ / "log").string()));
}

}  // namespace lazaret::store
