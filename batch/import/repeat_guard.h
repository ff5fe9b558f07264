// Keeps money from loading twice into a table that has no key to stop it.
//
// Each loaded record leaves a fingerprint of its typed values. A record of another manifest with the same
// values is a POSSIBLE_REPEAT, occurrence for occurrence: if one is loaded and a file has two, one is held.
// Identical rows within one file are separate payments. Two manifests are compared on the fields that both
// supplied.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "batch/import/manifest.h"
#include "batch/import/row.h"

namespace lazaret::imports {

// `manifest` and `recipe` must outlive it.
class RepeatGuard {
 public:
  RepeatGuard(store::Transaction& transaction, const Manifest& manifest, const Recipe& recipe);

  // If not, the calls below do nothing.
  bool is_active() const { return is_active_; }

  // Rejects the records that repeat another manifest's, as they are or as they came. A record that was bad
  // already is checked too. From here to the end of the transaction, other imports into the table wait.
  void check(store::Transaction& transaction, Items records) const;

  // Leaves fingerprints of these records, as they are and as they came.
  void remember(store::Transaction& transaction, std::span<const Row* const> rows) const;

 private:
  using Names = std::vector<std::string>;

  struct Form {
    std::size_t record;
    const Row* row;
  };

  std::vector<std::uint64_t> digest(const Row& row, const Names& fields) const;
  void extend_fingerprints(store::Transaction& transaction, const Names& manifests, const Names& fields,
                           const Names& basis) const;

  const Manifest& manifest_;
  const Recipe& recipe_;
  Names fields_;  // sorted
  bool is_active_;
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
