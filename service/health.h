// Whether the server can do its work. It asks the database on a connection of its own and remembers the
// answer, so that a probe costs nothing and is answered even while the database is not answering.
#pragma once

#include <atomic>
#include <future>
#include <string>

#include "store/database.h"
#include "store/embedded_cluster.h"

namespace lazaret::service {

class Health {
 public:
  enum State { kReady, kUnreachable, kSilent, kDiskFull, kReadOnly, kSchemaLost, kSchemaNewer };

  // `cluster` is null for an external database.
  Health(const std::string& database_url, const store::EmbeddedCluster* cluster);

  // Looks again, for a few seconds at most, and logs a change. For one thread.
  State check();

  // As of the last check. Thread-safe.
  State state() const { return state_; }

  // A fixed phrase, fit for anyone to read. Empty when it is ready.
  static const char* obstacle(State state);

 private:
  State probe();

  store::Database database_;
  const store::EmbeddedCluster* cluster_;
  std::atomic<State> state_ = kReady;
  std::future<State> probe_;  // outlives a check if the database is silent
};

}  // namespace lazaret::service
