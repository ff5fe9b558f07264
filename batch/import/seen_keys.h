// Remembers the unique values of the rows that one execution has read, in a Bloom filter of bounded size.
//
// A row whose values are all new cannot collide with any row of an earlier chunk. So it can be written while
// those chunks are still open, and only the few others need wait for their turn and be probed.
#pragma once

#include <cstdint>
#include <vector>

#include "batch/import/recipe.h"
#include "batch/import/row.h"

namespace lazaret::imports {

// The same for any two values that the table would hold as the same number or text.
std::uint64_t digest_field(const Row& row, std::size_t field, const Column& column, std::uint64_t seed = 0);

// Not thread-safe. `recipe` must outlive it.
class SeenKeys {
 public:
  // Whether rows can affect each other only through unique values that this can compare. Triggers, sequences
  // and references to the table itself make their order matter.
  static bool suffices_for(const Recipe& recipe);

  // Whether one row can keep another out of the table.
  static bool has_keys(const Recipe& recipe);

  SeenKeys(const Recipe& recipe, std::uint64_t file_bytes);

  // For each row, in order: true if no earlier row had any of its unique values, and false if one may have.
  std::vector<bool> add(Items rows);

 private:
  std::vector<std::vector<std::pair<std::size_t, const Column*>>> indexes_;
  std::vector<std::uint64_t> words_;
};

}  // namespace lazaret::imports
