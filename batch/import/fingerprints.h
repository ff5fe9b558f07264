// How the guard against repeats knows a record: by a 112-bit hash of its typed values in some set of fields,
// the *basis*. A digest of each field is kept too, so that fingerprints on a smaller basis can be made later
// without reading the file again.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "batch/import/recipe.h"
#include "batch/import/row.h"

namespace lazaret::imports {

// Sorted.
using FieldNames = std::vector<std::string>;

// A field that the definition's default fills goes by another name here, so it is compared with another
// import's constant, but never with what another import's file supplied.
FieldNames supplied_fields(const v1::Layout& layout);

struct Fingerprint {
  std::int64_t hash;  // the part that is indexed
  std::int64_t rest;
  std::size_t record;  // its place in the FieldDigests

  friend auto operator<=>(const Fingerprint&, const Fingerprint&) = default;
};

class FieldDigests {
 public:
  FieldDigests(const Recipe& recipe, FieldNames fields, std::span<const Row* const> rows);

  // As save() left them.
  FieldDigests(store::Transaction& transaction, FieldNames fields, std::int64_t manifest,
               std::int64_t number);

  // In ascending order. `basis` is some or all of the fields.
  std::vector<Fingerprint> fingerprints(std::int64_t target_id, const FieldNames& basis) const;

  void save(store::Transaction& transaction, std::int64_t manifest) const;
  void save_fingerprints(store::Transaction& transaction, std::int64_t target_id, std::int64_t manifest,
                         const FieldNames& basis) const;

 private:
  std::size_t records() const { return words_.size() / (fields_.size() + 1); }

  FieldNames fields_;
  std::vector<std::uint64_t> words_;  // all the lines, and then each field in turn, which packs best
};

}  // namespace lazaret::imports
