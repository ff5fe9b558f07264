// Keeps money from loading twice into a table that has no key to stop it.
//
// Each loaded record leaves a fingerprint of its typed values. A record of another manifest with the same
// values is a POSSIBLE_REPEAT, occurrence for occurrence: if one is loaded and a file has two, one is held.
// Identical rows within one file are separate payments. Two manifests are compared on the fields that both
// supplied.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "batch/import/fingerprints.h"
#include "batch/import/manifest.h"
#include "batch/import/row.h"

namespace lazaret::imports {

// Thread-safe, for different rows in different transactions. `manifest` and `recipe` must outlive it.
class RepeatGuard {
 public:
  RepeatGuard(store::Transaction& transaction, const Manifest& manifest, const Recipe& recipe);

  // If not, the calls below do nothing, and every record counts as new.
  bool is_active() const { return is_active_; }

  // From here to the end of the transaction, other imports into the table wait. False if one has had a turn
  // since the first answer of find_new(), so that none of its answers can be relied on.
  bool take_turn(store::Transaction& transaction) const;

  // In the turn: rejects the records that repeat another manifest's, as they are or as they came. A record
  // that was bad already is checked too.
  void check(store::Transaction& transaction, Items records) const;

  // Before the turn: which records check() will find nothing against, whatever earlier chunks do. It knows of
  // none unless this import has had the table to itself.
  std::vector<bool> find_new(store::Transaction& transaction, Items records);

  // Leaves fingerprints of these records, as they are and as they came. In the turn, or for new records
  // before it.
  void remember(store::Transaction& transaction, std::span<const Row* const> rows) const;

 private:
  // The other live manifests that supplied one set of fields.
  struct Others {
    std::vector<std::string> manifests;
    FieldNames fields;
    FieldNames basis;  // those that this manifest supplies too
  };

  // Gets the rows that have one fingerprint, and the loaded records with it that have not answered for a
  // repeat in this manifest, earliest first.
  using Loaded = std::pair<std::int64_t, std::int64_t>;  // manifest and line
  using OnMatch = std::function<void(std::span<const Fingerprint>, std::span<const Loaded>)>;

  std::vector<Others> find_others(store::Transaction& transaction) const;
  void seek(store::Transaction& transaction, const Others& others, std::span<const Row* const> rows,
            const OnMatch& on_match) const;
  void extend_fingerprints(store::Transaction& transaction, const Others& others) const;

  const Manifest& manifest_;
  const Recipe& recipe_;
  const FieldNames fields_;
  const bool is_active_;
  std::atomic<std::int64_t> trusted_turn_ = 0;  // the one in which find_new() first answered
};

// The fields that a new manifest's fingerprints will cover, or none if it needs none. Throws a Refusal if the
// guard would be blind to what is loaded already.
std::optional<std::vector<std::string>> plan_fingerprints(store::Transaction& transaction,
                                                          std::int64_t target_id, const Recipe& recipe,
                                                          bool again);

// Notes that a record was skipped because the table holds its key, which a reversal must know.
void note_skipped_keys(store::Transaction& transaction, ManifestId manifest,
                       std::span<const Row* const> rows);

// The earlier manifests whose records this one repeats.
std::vector<v1::Overlap> find_overlaps(store::Sql& sql, ManifestId manifest);

}  // namespace lazaret::imports
