// The data folder, with the database that goes with it. An embedded cluster runs while this lives.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/options.h"
#include "store/embedded_cluster.h"

namespace lazaret::service {

// Creates the data folder if need be, and holds its two locks open.
struct FolderLocks {
  explicit FolderLocks(const std::filesystem::path& folder);

  const store::File server;
  const store::File cluster;  // its holder starts and stops the embedded database
};

class Site {
 public:
  // A folder has one server at a time, which migrates the schema. A tool shares the server's cluster, or else
  // has it to itself until it is done, and leaves it as it found it.
  enum Role { kServer, kTool };

  // Throws rather than begin a new database in a folder that has signed the log of another, or that another
  // is being restored into.
  Site(const Options& options, Role role);
  ~Site();

  const std::string& url() const { return url_; }
  store::EmbeddedCluster* cluster() { return cluster_ ? &*cluster_ : nullptr; }  // null if it is external

 private:
  void open_cluster(const Options& options, Role role);
  void migrate(const Options& options);

  std::string url_;
  FolderLocks locks_;
  std::optional<store::EmbeddedCluster> cluster_;
  bool stops_cluster_ = false;
};

// For a tool that would have nothing to do on a new one.
void require_database(const Options& options);

// The folders of restores into a data folder that are running, or were killed.
std::vector<std::filesystem::path> unfinished_restores(const std::filesystem::path& folder);

// As the schema's owner, migrates it and grants the service's role what it needs.
void migrate_embedded(const store::EmbeddedCluster& cluster);

}  // namespace lazaret::service
