#include "service/site.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "audit/log.h"
#include "service/stop_signals.h"
#include "store/migrations.h"

namespace lazaret::service {
namespace {

namespace fs = std::filesystem;
using store::EmbeddedCluster;

fs::path prepare(fs::path folder) {
  if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
  return folder;
}

bool has_signed(const Options& options) { return fs::exists(options.data / kCheckpointFile); }

// An empty database in its place would take every file as new, and load it a second time.
[[noreturn]] void refuse_lost_database(const Options& options, std::string_view symptom) {
  throw std::runtime_error(
      fmt::format("{} has served a database before, but {}. Check --database and the disk, or restore a "
                  "backup. To begin again with nothing, use another --data",
                  options.data.string(), symptom));
}

void check_may_begin(const Options& options) {
  if (const auto drafts = unfinished_restores(options.data); !drafts.empty()) {
    throw std::runtime_error(fmt::format(
        "a restore into {} has not finished: run `lazaretd restore` again. To begin with nothing, delete {}",
        options.data.string(), drafts.front().string()));
  }
  if (has_signed(options)) refuse_lost_database(options, "there is none in it now");
}

}  // namespace

FolderLocks::FolderLocks(const fs::path& folder)
    : server(prepare(folder) / "server.lock", O_RDWR | O_CREAT),
      cluster(folder / "cluster.lock", O_RDWR | O_CREAT) {}

Site::Site(const Options& options, Role role) : url_(options.database), locks_(options.data) {
  if (role == kServer && !locks_.server.try_lock()) {
    throw std::runtime_error("another lazaretd is using " + options.data.string());
  }
  if (url_.empty()) open_cluster(options, role);
  try {
    if (role == kServer) migrate(options);
  } catch (const std::exception&) {
    if (stops_cluster_) cluster_->stop();
    throw;
  }
}

Site::~Site() {
  if (stops_cluster_) cluster_->stop();
}

void Site::open_cluster(const Options& options, Role role) {
  if (!EmbeddedCluster::exists_in(options.data / kClusterFolder)) check_may_begin(options);
  cluster_.emplace(options.data / kClusterFolder, options.postgres_bin);
  url_ = cluster_->url(EmbeddedCluster::kService);
  if (!locks_.cluster.try_lock()) {
    if (role == kTool) return cluster_->wait_until_running();
    spdlog::info("waiting for `lazaretd sql` or `lazaretd backup` to finish with the database");
    locks_.cluster.lock();
  }
  if (role == kServer) defer_stop_signals();  // or they would leave the cluster running
  stops_cluster_ = !cluster_->ensure_running() || role == kServer;
}

void Site::migrate(const Options& options) {
  store::Database database(url_, 1);
  if (has_signed(options) &&
      (store::compare_schema(database) == store::Schema::kAbsent || !audit::stored_key(database))) {
    refuse_lost_database(options, "the one that it is given now has no audit log");
  }
  if (cluster_) return migrate_embedded(*cluster_);
  store::migrate(database);
}

void require_database(const Options& options) {
  if (options.database.empty() && !EmbeddedCluster::exists_in(options.data / kClusterFolder)) {
    throw std::runtime_error(options.data.string() + " has no database: is that the server's --data?");
  }
}

std::vector<fs::path> unfinished_restores(const fs::path& folder) {
  std::vector<fs::path> drafts;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with(kRestorePrefix)) drafts.push_back(entry);
  }
  return drafts;
}

void migrate_embedded(const EmbeddedCluster& cluster) {
  store::Database as_owner(cluster.url(EmbeddedCluster::kOwner), 1);
  store::migrate(as_owner);
  store::grant_service_role(as_owner, EmbeddedCluster::kService);
}

}  // namespace lazaret::service
