#include "service/site.h"

#include <fcntl.h>
#include <spdlog/spdlog.h>

#include "store/migrations.h"

namespace lazaret::service {
namespace {

namespace fs = std::filesystem;
using store::EmbeddedCluster;

fs::path prepare(fs::path folder) {
  if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
  return folder;
}

}  // namespace

Site::Site(const fs::path& folder, std::string database_url, Role role)
    : url_(std::move(database_url)),
      server_lock_(prepare(folder) / "server.lock", O_RDWR | O_CREAT),
      cluster_lock_(folder / "cluster.lock", O_RDWR | O_CREAT) {
  if (role == kServer && !server_lock_.try_lock()) {
    throw std::runtime_error("another lazaretd is using " + folder.string());
  }
  if (!url_.empty()) return;
  cluster_.emplace(folder / "postgres");
  url_ = cluster_->url(EmbeddedCluster::kService);
  if (!cluster_lock_.try_lock()) {
    if (role == kTool) {
      cluster_->wait_until_running();
      return;
    }
    spdlog::info("waiting for `lazaretd sql` to finish with the database");
    cluster_lock_.lock();
  }
  stops_cluster_ = !cluster_->ensure_running() || role == kServer;
  try {
    store::Database as_owner(cluster_->url(EmbeddedCluster::kOwner), 1);
    store::migrate(as_owner);
    store::grant_service_role(as_owner, EmbeddedCluster::kService);
  } catch (const std::exception&) {
    if (stops_cluster_) cluster_->stop();
    throw;
  }
}

Site::~Site() {
  if (stops_cluster_) cluster_->stop();
}

}  // namespace lazaret::service
