// The data folder, with the database that goes with it. An embedded cluster runs while this lives.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "store/embedded_cluster.h"

namespace lazaret::service {

class Site {
 public:
  // A folder has one server at a time. A tool shares the server's cluster, or else has it to itself until it
  // is done, and leaves it as it found it.
  enum Role { kServer, kTool };

  // `database_url` is empty for the embedded cluster.
  Site(const std::filesystem::path& folder, std::string database_url, Role role);
  ~Site();

  const std::string& url() const { return url_; }
  std::optional<store::EmbeddedCluster>& cluster() { return cluster_; }

 private:
  std::string url_;
  store::File server_lock_;
  store::File cluster_lock_;
  std::optional<store::EmbeddedCluster> cluster_;
  bool stops_cluster_ = false;
};

}  // namespace lazaret::service
