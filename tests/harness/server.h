// Real PostgreSQL clusters and real lazaretd processes, for tests.
#pragma once

#include <memory>
#include <string>

#include "store/database.h"
#include "store/embedded_cluster.h"
#include "tests/harness/process.h"

namespace lazaret::harness {

// The folder that LAZARET_POSTGRES_BIN names, as lazaretd reads it too. Empty for the newest installed.
std::filesystem::path postgres_programs();

// A cluster in a temporary folder, with its default settings. It is stopped and removed at the end of its
// scope.
class Cluster {
 public:
  Cluster();
  ~Cluster() { embedded_.stop(); }

  // One for all the tests of a program that need not harm it.
  static Cluster& shared();

  // Creates an empty database, owned by the ordinary role `tester`, and returns its name.
  std::string create_database();

  // Good for this process and its children.
  std::string url(const std::string& database, const std::string& role = "tester") const;

  // It holds `data`, `log` and the socket.
  std::filesystem::path folder() const { return folder_.path() / "postgres"; }
  store::EmbeddedCluster& embedded() { return embedded_; }

 private:
  store::TemporaryFolder folder_;
  store::EmbeddedCluster embedded_;
  int databases_ = 0;
};

// Each row as its values joined by bars, as `psql -At` prints it.
Strings rows_of(store::Sql& sql, const std::string& query);

// One lazaretd on a free port of loopback. It is killed at the end of its scope.
class Server {
 public:
  // Starts it, and waits until it listens.
  Server(std::filesystem::path data, Strings flags);

  // A new process on the same folder and port, after the last has ended.
  void start_again();

  // Sends SIGKILL, or SIGTERM, and waits for the end.
  void kill();
  Output stop();

  Process& process() { return *process_; }
  const std::filesystem::path& data() const { return data_; }
  const std::string& address() const { return address_; }

  // The body of a GET from its --http address, and then the status on a line of its own.
  std::string get(const std::string& path, const std::string& token = "") const;
  std::string scrape() const;  // /metrics, with its token

 private:
  std::filesystem::path data_;
  Strings flags_;
  std::string address_ = "127.0.0.1:0";
  std::unique_ptr<Process> process_;
};

}  // namespace lazaret::harness
