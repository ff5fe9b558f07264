// Inserts rows by COPY, and rejects those that the database refuses, with the same result as inserting each
// journal alone, in order. A duplicate therefore loses only to a row that really landed.
//
// It never replays a chunk row by row. A clean chunk is one COPY. After a failure the constraints are probed
// set-wise, and while chunks keep failing they are probed first. What no probe can see, such as a trigger, is
// found by following the line number in COPY's errors over short windows, or by halving where there is none.
#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "batch/import/probes.h"
#include "batch/import/row_processor.h"

namespace lazaret::imports {

// Thread-safe, for different rows in different transactions. `recipe` must outlive it.
class Inserter {
 public:
  enum class Outlook { kUnknown, kLikelyRefused };

  explicit Inserter(const Recipe& recipe)
      : recipe_(recipe), columns_(copy_columns(recipe)), probes_(recipe) {}

  // `rows` are whole journals. A journal with a rejected row is left out, but its other rows are not marked.
  void insert(store::Transaction& transaction, Items rows, Outlook outlook);

  const Probes& probes() const { return probes_; }

 private:
  class Search;

  // Empty if every row landed. Otherwise `transaction` must be rolled back.
  std::optional<store::Diagnosis> copy(store::Transaction& transaction, Items rows) const;
  std::int64_t count_inserted(store::Transaction& transaction) const;
  void reject_as_database_says(Item& item, const store::Diagnosis& diagnosis) const;

  const Recipe& recipe_;
  const std::vector<std::string> columns_;
  const Probes probes_;

  // What the last chunk taught: how many probes are worth running first, and whether COPY's lines can be
  // believed.
  std::atomic<std::size_t> probe_depth_ = 0;
  std::atomic<bool> lines_mislead_ = false;
};

}  // namespace lazaret::imports
