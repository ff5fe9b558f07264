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

  // The two files of a dump.
  static constexpr const char* kRolesFile = "roles.sql";
  static constexpr const char* kDumpFile = "database.dump";

  // Creates the folder, but not yet the cluster. A new cluster is made by the programs in `programs`, or else
  // by the newest that are installed, and from then on it is run only by that major version.
  EmbeddedCluster(const std::filesystem::path& folder, const std::filesystem::path& programs);

  static bool exists_in(const std::filesystem::path& folder);

  // Creates the cluster if there is none, and starts it unless it is running already, as it is after its
  // previous owner was killed. Returns once it takes connections, with whether it did so already.
  bool ensure_running();

  // Starts it again if it has crashed, and throws why if it cannot. Cheap if it has not. It never makes a new
  // cluster in place of a lost one.
  void revive();

  // Whether there is too little room to be sure of the next commit. Thread-safe.
  bool is_disk_full() const;

  // For a process that leaves starting it to another.
  void wait_until_running() const;

  // Rolls back what is open, and returns once the server is gone.
  void stop();

  std::string url(const std::string& role, const std::string& database = "lazaret") const;

  // Runs psql as the superuser on this terminal, and returns its exit status.
  int run_psql(std::vector<std::string> arguments) const;

  // Writes one snapshot of the database, and the roles, into a folder. Writers do not wait for it.
  void dump(const std::filesystem::path& into) const;

  // Creates the cluster from such a folder, which an earlier major version may have written, and starts it.
  void create_from(const std::filesystem::path& dumped);

 private:
  bool takes_connections(const char* role = kSuperuser) const;
  pid_t start_program(const std::string& name, std::vector<std::string> arguments) const;
  int run_client(const std::string& name, const std::vector<std::string>& arguments) const;
  void create();
  void start();
  void create_roles_and_database() const;
  [[noreturn]] void fail(const std::string& what) const;

  const std::filesystem::path folder_;
  const std::optional<Account> account_;
  const File folder_fd_;
  const std::filesystem::path programs_;
  std::optional<pid_t> child_;
  pid_t server_ = 0;  // also one that an earlier process started
};

}  // namespace lazaret::store
