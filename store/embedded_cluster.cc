#include "store/embedded_cluster.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <pwd.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

#include "store/connection.h"
#include "store/errors.h"
#include "store/postgres_programs.h"

namespace lazaret::store {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr auto kPoll = std::chrono::milliseconds(10);
constexpr auto kMaxRecovery = std::chrono::minutes(10);
constexpr auto kMaxWaitForOldBackends = std::chrono::seconds(10);
constexpr const char* kPidFile = "data/postmaster.pid";
constexpr const char* kVersionFile = "data/PG_VERSION";
constexpr std::uintmax_t kLeastRoomBytes = 32 << 20;  // two segments of the write-ahead log

// Enough for the most workers that a server may have, each with all its lanes, and for the tools.
constexpr const char* kMaxConnections = "--max_connections=300";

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

fs::path programs_for(const fs::path& folder, const fs::path& chosen) {
  const auto installed = installed_postgres(chosen);
  const auto made_by = read_file(folder / kVersionFile);
  if (!made_by) return installed[0].folder;
  const int major = std::atoi(made_by->c_str());
  const auto same = std::ranges::find(installed, major, &PostgresPrograms::major);
  if (same == installed.end()) {
    throw std::runtime_error(
        fmt::format("this database was made by PostgreSQL {0}, and only that version can open it: install "
                    "postgresql-{0}, or name its bin folder with --postgres-bin",
                    major));
  }
  if (installed[0].major > major) {
    spdlog::info(
        "this database stays on PostgreSQL {}, which made it. To move to {}: stop the server, run `lazaretd "
        "backup FILE`, move {} aside, and run `lazaretd restore FILE`",
        major, installed[0].major, folder.string());
  }
  return same->folder;
}

bool has_exited(pid_t child) { return waitpid(child, nullptr, WNOHANG) != 0; }

}  // namespace

EmbeddedCluster::EmbeddedCluster(const fs::path& folder, const fs::path& programs)
    : folder_(folder),
      account_(prepare_folder(folder)),
      folder_fd_(folder, O_RDONLY | O_DIRECTORY),
      programs_(programs_for(folder, programs)) {}

bool EmbeddedCluster::exists_in(const fs::path& folder) { return fs::exists(folder / "data"); }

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
  if (!exists_in(folder_)) create();
  start();
  create_roles_and_database();
  return !child_;
}

void EmbeddedCluster::revive() {
  if (child_ ? !has_exited(*child_) : server_ > 0 && kill(server_, 0) == 0) return;
  child_.reset();
  if (std::exchange(server_, 0) > 0) spdlog::error("the embedded database has stopped: starting it again");
  start();
}

bool EmbeddedCluster::is_disk_full() const {
  std::error_code unknown;  // which gives the largest number
  return fs::space(folder_, unknown).available < kLeastRoomBytes;
}

void EmbeddedCluster::wait_until_running() const {
  for (const auto began = Clock::now(); !takes_connections(kService); std::this_thread::sleep_for(kPoll)) {
    if (Clock::now() - began > kMaxWaitForOldBackends) fail("the database is not running");
  }
}

pid_t EmbeddedCluster::start_program(const std::string& name, std::vector<std::string> arguments) const {
  const File log(folder_ / "log", O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW);
  arguments.insert(arguments.begin(), programs_ / name);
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
  settings.write(kSettings);
  settings.flush();
  fs::rename(folder_ / draft, folder_ / "data");
}

void EmbeddedCluster::start() {
  const auto began = Clock::now();
  while (!takes_connections()) {
    if (!fs::exists(folder_ / kVersionFile)) {
      throw std::runtime_error(fmt::format(
          "the database's files are missing from {}: put them back, or restore a backup", folder_.string()));
    }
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
      child_ = start_program("postgres", {"-D", fmt::format("{}/data", kChildFolder), "-k",
                                          std::string(kChildFolder), kMaxConnections});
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
  if (child_) server_ = *child_;  // it may not have come up yet
  if (server_ <= 0 || kill(server_, SIGINT) != 0) return;
  if (child_) wait_for_exit(*std::exchange(child_, std::nullopt));
  std::error_code ignored;
  while (fs::exists(folder_ / kPidFile, ignored) && kill(server_, 0) == 0) std::this_thread::sleep_for(kPoll);
}

int EmbeddedCluster::run_client(const std::string& name, const std::vector<std::string>& arguments) const {
  std::vector<std::string> command = {programs_ / name, fmt::format("--host={}", kChildFolder), "--port=5432",
                                      std::string("--username=") + kSuperuser};
  if (!fs::exists(command[0])) throw std::runtime_error(command[0] + " is not installed");
  command.insert(command.end(), arguments.begin(), arguments.end());
  return wait_for_exit(spawn({std::move(command), folder_fd_.fd()}));
}

int EmbeddedCluster::run_psql(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "--dbname=lazaret");
  return run_client("psql", arguments);
}

void EmbeddedCluster::dump(const fs::path& into) const {
  if (run_client("pg_dump", {"--dbname=lazaret", "--format=custom", "--compress=1", "--no-sync", "--file",
                             into / kDumpFile}) != 0 ||
      run_client("pg_dumpall", {"--roles-only", "--no-sync", "--file", into / kRolesFile}) != 0) {
    throw std::runtime_error("the database could not be dumped");
  }
  // Every cluster has that role already, and no other error should have to be passed over.
  auto roles = read_file(into / kRolesFile).value();
  const auto superuser = fmt::format("CREATE ROLE {};\n", kSuperuser);
  if (const auto at = roles.find(superuser); at != std::string::npos) roles.erase(at, superuser.size());
  write_private_file(into / kRolesFile, roles);
}

void EmbeddedCluster::create_from(const fs::path& dumped) {
  create();
  start();
  if (run_client("psql", {"--dbname=postgres", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--file",
                          dumped / kRolesFile}) != 0 ||
      run_client("pg_restore",
                 {"--dbname=postgres", "--create", "--exit-on-error", "--", dumped / kDumpFile}) != 0) {
    throw std::runtime_error(is_disk_full() ? "the disk is full" : "the dump could not be loaded");
  }
  Connection(url(kSuperuser)).run("analyze");
}

void EmbeddedCluster::fail(const std::string& what) const {
  throw std::runtime_error(fmt::format("{}{}: see {}", what, is_disk_full() ? ", and its disk is full" : "",
                                       (folder_ / "log").string()));
}

}  // namespace lazaret::store
