// The server's chores, once a second on a thread of their own: revives the embedded database, seals the log,
// and sweeps what has expired. None of it is urgent, and all of it is tried again.
#pragma once

#include <string>
#include <thread>

#include "service/api/api.h"
#include "store/embedded_cluster.h"

namespace lazaret::service {

class Housekeeper {
 public:
  // `cluster` is null for an external database.
  Housekeeper(store::EmbeddedCluster* cluster, store::Database& database, audit::Sealer& sealer, Api& api);

 private:
  void work(const std::stop_token& stop);

  // Returns what went wrong, in words fit for the log, or nothing.
  std::string do_chores(bool sweeps);

  store::EmbeddedCluster* cluster_;
  store::Database& database_;
  audit::Sealer& sealer_;
  Api& api_;
  std::jthread thread_;
};

}  // namespace lazaret::service
