// A real PostgreSQL cluster of the service's own, in one folder, listening only on a Unix socket inside it.
//
// Whoever can enter the folder is trusted, and nobody else can connect. PostgreSQL refuses to run as root, so
// for root it runs as an unprivileged account. That account may be unable to enter the folders above (/root,
// say), and a socket's path may be only 107 bytes long, so everyone reaches the folder by descriptor.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "store/child_process.h"
#include "store/file.h"

namespace lazaret::store {

class EmbeddedCluster {
 public:
  static constexpr const char* kSuperuser = "postgres";
  static constexpr const char* kOwner = "lazaret_owner";  // of the schema; it migrates
  static constexpr const char* kService = "lazaretd";     // may use whatever the superuser creates

  // Creates the folder, but not yet the cluster.
  explicit EmbeddedCluster(const std::filesystem::path& folder);

  // Creates the cluster if there is none, and starts it unless it is running already, as it is after its
  // previous owner was killed. Returns once it takes connections, with whether it did so already.
  bool ensure_running();

  // Starts it again if it has crashed. Cheap if it has not.
  void revive();

  // For a process that leaves starting it to another.
  void wait_until_running() const;

  // Rolls back what is open, and returns once the server is gone.
  void stop();

  std::string url(const std::string& role, const std::string& database = "lazaret") const;

  // Runs psql as the superuser on this terminal, and returns its exit status.
  int run_psql(const std::vector<std::string>& arguments) const;

 private:
  bool takes_connections(const char* role = kSuperuser) const;
  pid_t start_program(const std::string& name, std::vector<std::string> arguments) const;
  void create();
  void start();
  void create_roles_and_database() const;
  [[noreturn]] void fail(const std::string& what) const;

  const std::filesystem::path folder_;
  const std::optional<Account> account_;
  const File folder_fd_;
  std::optional<pid_t> child_;
  pid_t server_ = 0;  // also one that an earlier process started
};

}  // namespace lazaret::store
