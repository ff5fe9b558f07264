// What Prometheus scrapes. The figures of the work come from the database's running sums, so they survive a
// restart, are the same on every replica, and cost the same however many rows there are. They hold counts and
// ages: never an amount, nor anything that was read from a file.
#pragma once

#include <string>

#include "service/health.h"
#include "service/options.h"

namespace lazaret::service {

// Thread-safe.
class Metrics {
 public:
  // Makes the token's file if there is none.
  Metrics(const Options& options, const std::string& database_url, const Health& health);

  // It opens the metrics and nothing else, and works while the database is away.
  const std::string& token() const { return token_; }

  // In Prometheus's text format. Without the database, only the figures of this process.
  std::string scrape();

 private:
  const std::filesystem::path data_;
  const std::string token_;
  const Health& health_;
  store::Database database_;
};

}  // namespace lazaret::service
