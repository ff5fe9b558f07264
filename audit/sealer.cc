#include "audit/sealer.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <spdlog/stopwatch.h>

#include "audit/log.h"
#include "store/file.h"
#include "store/locks.h"

namespace lazaret::audit {
namespace {

constexpr int kEventsAtOnce = 10'000;

// A replica that freezes while it has the turn must not stop the others for long.
store::Transaction take_turn(store::Database& database) {
  store::Transaction transaction = database.begin();
  transaction.exec("set local idle_in_transaction_session_timeout = '5s'");
  lock(transaction, store::LockSpace::kSealer);
  return transaction;
}

std::optional<proof::SigningKey> read_key(const std::filesystem::path& file) {
  const auto text = store::read_file(file);
  if (!text) return std::nullopt;
  auto key = proof::SigningKey::parse(*text);
  if (!key) throw std::runtime_error(file.string() + " is not a signing key that lazaretd wrote");
  return key;
}

// Returns how many events got a leaf.
std::size_t grow(store::Transaction& transaction, proof::Frontier& tree) {
  const auto events = transaction.exec(fmt::format(R"(
      with taken as (
        delete from lazaret.audit_pending
        where event_id = any (array(select event_id from lazaret.audit_pending order by event_id limit {}))
        returning event_id)
      select 0, {} from taken join lazaret.audit_event e on e.id = taken.event_id order by e.id)",
                                                   kEventsAtOnce, kEntryColumns));
  std::array<store::Array, 3> leaves;
  for (const auto row : events) {
    const proof::Entry entry = read_entry(row);
    leaves[0].add(static_cast<std::int64_t>(tree.size()));
    leaves[1].add(entry.id);
    std::string hashes;
    for (const auto& hash : tree.append(proof::leaf_hash(entry.leaf_data()))) hashes += proof::bytes_of(hash);
    leaves[2].add(proof::to_base64(hashes));
  }
  // Not COPY: no timeout ends a session whose client has frozen inside one, and this one has the turn.
  transaction.exec(R"(
      insert into lazaret.audit_leaf select leaf, event_id, decode(hashes, 'base64')
      from unnest($1::bigint[], $2::bigint[], $3::text[]) l (leaf, event_id, hashes))",
                   leaves[0], leaves[1], leaves[2]);
  return events.size();
}

}  // namespace

Sealer::Sealer(store::Database& database, const std::filesystem::path& key_file,
               std::filesystem::path checkpoint_file)
    : database_(database), checkpoint_file_(std::move(checkpoint_file)) {
  store::Transaction transaction = take_turn(database_);
  key_ = read_key(key_file);
  if (!transaction.exec("select from lazaret.audit_key").empty()) return;
  if (!key_) {
    key_ = proof::SigningKey::generate("lazaret/" + proof::to_hex(proof::random_bytes(8)));
    store::write_private_file(key_file, key_->secret_text() + '\n');
  }
  transaction.exec("insert into lazaret.audit_key (verifier_key) values ($1)", key_->verifier().text());
  transaction.commit();
}

void Sealer::seal() {
  const std::lock_guard lock(mutex_);
  if (!logged_obstacle_ || !database_.exec("select from lazaret.audit_pending limit 1").empty()) {
    seal_pending();
  }
}

std::string Sealer::checkpoint() {
  const std::lock_guard lock(mutex_);
  Seal seal = seal_pending();
  if (seal.note.empty()) {
    throw Refusal(Refusal::kLogInconsistent, "No checkpoint can be signed. " + seal.obstacle);
  }
  return std::move(seal.note);
}

Sealer::Seal Sealer::seal_pending() {
  const spdlog::stopwatch watch;
  Seal seal;
  store::Transaction transaction = take_turn(database_);
  try {
    proof::Frontier tree(tree_size(transaction), stored_subtrees(transaction));
    while (grow(transaction, tree) == kEventsAtOnce) {
    }
    seal.note = sign(transaction, tree);
  } catch (const proof::Discrepancy& discrepancy) {
    seal.obstacle = discrepancy.what();
  }
  transaction.commit();
  // Only now: a file that ran ahead of the database would look like a rollback after a crash.
  if (!seal.note.empty() && seal.note != kept_checkpoint()) {
    store::write_private_file(checkpoint_file_, seal.note);
  }
  if (!seal.obstacle.empty() && seal.obstacle != logged_obstacle_) {
    spdlog::critical("THE AUDIT LOG IS NOT BEING SIGNED. {}", seal.obstacle);
  }
  logged_obstacle_ = seal.obstacle;
  spdlog::debug("sealed in {:.6f} s", watch);
  return seal;
}

std::string Sealer::sign(store::Transaction& transaction, const proof::Frontier& tree) const {
  const auto log_key = stored_key(transaction);
  if (!key_ || !log_key || log_key->text() != key_->verifier().text()) {
    throw proof::Discrepancy(
        "This lazaretd does not have the log's key: give every replica the same --signing-key.");
  }
  const proof::TreeHead head{tree.size(), tree.root()};
  const auto subtrees = stored_subtrees(transaction);
  for (const auto& note : {kept_checkpoint(), latest_checkpoint(transaction)}) {
    const auto old = note ? log_key->open(*note) : proof::TreeHead();
    if (old.size == 0) continue;
    if (old.size > head.size ||
        !verify_consistency(old, head, proof::prove_consistency(old.size, head.size, subtrees))) {
      throw proof::Discrepancy(
          fmt::format("The log no longer begins with the {} events of its last checkpoint: the database was "
                      "rewritten, or restored from an older backup.",
                      old.size));
    }
  }
  std::string note = key_->sign(head);
  transaction.exec("insert into lazaret.audit_checkpoint values ($1, $2) on conflict do nothing", head.size,
                   note);
  return note;
}

proof::VerifierKey Sealer::verifier_key() {
  if (key_) return key_->verifier();
  const auto key = stored_key(database_);
  if (!key) throw proof::Discrepancy("The audit log's verifier key is missing.");
  return *key;
}

std::optional<std::string> Sealer::kept_checkpoint() const { return store::read_file(checkpoint_file_); }

}  // namespace lazaret::audit
