#include "service/backup.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "audit/event.h"
#include "audit/log.h"
#include "audit/proof/digest.h"
#include "quarantine/evidence/zip_archive.h"
#include "service/site.h"

namespace lazaret::service {
namespace {

namespace fs = std::filesystem;
using store::EmbeddedCluster;

constexpr const char* kDigestsFile = "SHA256SUMS";

// All that a backup may hold besides its digests. The first two it always has.
constexpr std::array kMembers = {EmbeddedCluster::kDumpFile, EmbeddedCluster::kRolesFile, kCheckpointFile,
                                 kSigningKeyFile, wire::kAdminTokenFile};

void require_embedded(const Options& options) {
  if (options.database.empty()) return;
  throw std::runtime_error(
      "`backup` and `restore` are for the embedded database. Back up another with PostgreSQL's own tools, "
      "and keep a copy of the signing key");
}

std::string digest_of(const fs::path& file) {
  proof::Sha256 digest;
  store::stream_file(file, [&](std::string_view bytes) { digest.add(bytes); });
  return digest.finish_hex();
}

std::vector<std::string> members_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::ranges::copy_if(kMembers, std::back_inserter(names),
                       [&](auto name) { return fs::exists(folder / name); });
  return names;
}

// As sha256sum writes them.
std::string digests_of(const fs::path& folder) {
  std::string lines;
  for (const auto& name : members_in(folder)) {
    lines += fmt::format("{}  {}\n", digest_of(folder / name), name);
  }
  return lines;
}

void copy_if_there(const fs::path& from, const fs::path& to) {
  if (const auto content = store::read_file(from)) store::write_private_file(to, *content);
}

bool holds_key_of(store::Sql& sql, const fs::path& key_file) {
  const auto key = proof::SigningKey::parse(store::read_file(key_file).value_or(""));
  const auto log_key = audit::stored_key(sql);
  return key && log_key && key->verifier().text() == log_key->text();
}

// A dump has a table's name for its oid, but for a dropped table only the number, which in a new cluster may
// be that of another.
void forget_dropped_tables(store::Sql& sql) {
  sql.exec(R"(
      update lazaret.target set relation = 0
      where relation::oid <> 0 and not exists (select from pg_class where oid = relation))");
}

void unpack(const fs::path& file, const fs::path& folder) try {
  const quarantine::ZipReader archive(file);
  for (const auto& name : archive.names()) {
    if (name != kDigestsFile && std::ranges::count(kMembers, name) == 0) continue;
    const store::File member(folder / name, O_WRONLY | O_CREAT | O_TRUNC);
    archive.stream(name, [&](std::string_view bytes) { member.write(bytes); });
  }
  if (!fs::exists(folder / EmbeddedCluster::kDumpFile)) throw std::runtime_error("it has no database in it");
  if (store::read_file(folder / kDigestsFile) != digests_of(folder)) {
    throw std::runtime_error("it is damaged");
  }
} catch (const std::runtime_error& error) {
  throw std::runtime_error(fmt::format("cannot restore {}: {}", file.string(), error.what()));
}

void check_destination(const Options& options, const FolderLocks& locks) {
  if (!locks.server.try_lock() || !locks.cluster.try_lock()) {
    throw std::runtime_error("another lazaretd is using " + options.data.string());
  }
  if (fs::exists(options.data / kClusterFolder)) {
    throw std::runtime_error(
        fmt::format("{} is in the way, and a restore replaces nothing: move it aside, or give another --data",
                    (options.data / kClusterFolder).string()));
  }
}

// Or root would fill the service's folder with files that the service cannot read.
void require_owner_of(const fs::path& folder) {
  struct stat status = {};
  if (stat(folder.c_str(), &status) != 0 || status.st_uid == geteuid()) return;
  throw std::runtime_error(folder.string() + " belongs to another user: restore as that user");
}

// What a killed restore left. Its PostgreSQL outlives it, and may still be loading. One that cannot be
// stopped here ends when it finds its files gone.
void discard(const Options& options, const fs::path& draft) {
  try {
    EmbeddedCluster cluster(draft / kClusterFolder, options.postgres_bin);
    store::Database(cluster.url(EmbeddedCluster::kSuperuser, "postgres"), 1).exec("select");
    cluster.revive();  // it answers, so this only finds its process
    cluster.stop();
  } catch (const std::exception& error) {
    spdlog::debug("no database was stopped in {}: {}", draft.string(), store::loggable(error));
  }
  std::error_code left_for_next_time;
  fs::remove_all(draft, left_for_next_time);
}

// Leaves a stopped cluster in `folder`, beside the unpacked files that it was made from.
void load(const Options& options, const fs::path& folder, const std::string& backup_digest) {
  EmbeddedCluster cluster(folder / kClusterFolder, options.postgres_bin);
  try {
    cluster.create_from(folder);
    migrate_embedded(cluster);
    store::Database database(cluster.url(EmbeddedCluster::kService), 1);
    if (fs::exists(options.key_file()) && !holds_key_of(database, options.key_file())) {
      throw std::runtime_error(options.key_file().string() +
                               " is the key of another log: move it aside, or give another --data");
    }
    audit::append(database, audit::Actor::service(),
                  {"database_restored", std::nullopt, {{"backup_sha256", backup_digest}}});
  } catch (const std::exception&) {
    cluster.stop();
    throw;
  }
  cluster.stop();
}

void install_files(const Options& options, const fs::path& folder) {
  if (!fs::exists(options.key_file())) copy_if_there(folder / kSigningKeyFile, options.key_file());
  if (!fs::exists(options.key_file())) {
    spdlog::warn("this backup has no signing key: put your copy at {}", options.key_file().string());
  }
  copy_if_there(folder / wire::kAdminTokenFile, options.data / wire::kAdminTokenFile);
  // A later checkpoint is the one proof of what was lost, so it stays.
  const auto kept = store::read_file(options.data / kCheckpointFile);
  if (!kept) return copy_if_there(folder / kCheckpointFile, options.data / kCheckpointFile);
  if (kept == store::read_file(folder / kCheckpointFile)) return;
  spdlog::warn(
      "{} is not this backup's. If it covers events that the backup lacks, the log will not be signed until "
      "you accept their loss by moving that file aside",
      (options.data / kCheckpointFile).string());
}

}  // namespace

void back_up(const Options& options, const fs::path& file, bool with_key) {
  require_embedded(options);
  require_database(options);
  if (fs::exists(fs::symlink_status(file))) {
    throw std::runtime_error(file.string() + " exists, and a backup replaces nothing: give a new name");
  }
  Site site(options, Site::kTool);
  store::Database database(site.url(), 1);
  if (with_key && !holds_key_of(database, options.key_file())) {
    throw std::runtime_error(options.key_file().string() +
                             " is not this log's key: give the server's --signing-key, or --without-key");
  }
  forget_dropped_tables(database);

  store::leave_interrupts_to_children();
  const store::TemporaryFolder draft(file.string() + ".unfinished-");
  // The checkpoint before the snapshot: one that ran ahead of it would look like a rollback.
  copy_if_there(options.data / kCheckpointFile, draft.path() / kCheckpointFile);
  if (with_key) {
    copy_if_there(options.key_file(), draft.path() / kSigningKeyFile);
    copy_if_there(options.data / wire::kAdminTokenFile, draft.path() / wire::kAdminTokenFile);
  }
  site.cluster()->dump(draft.path());
  store::write_private_file(draft.path() / kDigestsFile, digests_of(draft.path()));

  auto names = members_in(draft.path());
  names.emplace_back(kDigestsFile);
  const auto archive = draft.path() / "backup.zip";
  quarantine::write_zip(archive, draft.path(), names);
  fs::permissions(archive, fs::perms::owner_read | fs::perms::owner_write);
  store::publish(archive, file);
  spdlog::info("wrote {}, of {} bytes, {} the signing key", file.string(), fs::file_size(file),
               with_key ? "with" : "without");
}

void restore(const Options& options, const fs::path& file) {
  require_embedded(options);
  require_owner_of(options.data);
  const FolderLocks locks(options.data);
  check_destination(options, locks);
  for (const auto& draft : unfinished_restores(options.data)) discard(options, draft);

  store::leave_interrupts_to_children();
  const store::TemporaryFolder draft(options.data / kRestorePrefix);
  unpack(file, draft.path());
  load(options, draft.path(), digest_of(file));
  install_files(options, draft.path());
  store::publish(draft.path() / kClusterFolder, options.data / kClusterFolder);
  spdlog::info("restored into {}. Start the server, and run `lazaret audit verify`", options.data.string());
}

}  // namespace lazaret::service
