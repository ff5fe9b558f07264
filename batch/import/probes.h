// Asks the database which rows a constraint would refuse, with one query for a whole chunk. The database does
// the comparing, so collations and case-insensitive types count as they will on insert.
//
// Probes only save time. Whatever they miss, the insert itself finds.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "batch/import/recipe.h"
#include "batch/import/row.h"

namespace lazaret::imports {

// What the probes found out about one row.
struct Objection {
  const Constraint* constraint = nullptr;

  // It duplicates an earlier row of those probed, and so is refused only if that one lands.
  bool is_provisional = false;
};

// Thread-safe. `recipe` must outlive it.
class Probes {
 public:
  explicit Probes(const Recipe& recipe);

  // Checks come first, then foreign keys, then unique indexes.
  std::size_t size() const { return probes_.size(); }
  std::size_t depth_of(const Constraint& constraint) const;

  // Runs the first `depth` probes, and gives each row's first objection. A row duplicates an earlier one only
  // if nothing objects to that one, or to the rest of its journal.
  std::vector<Objection> run(store::Transaction& transaction, Items rows, std::size_t depth) const;

  // Rejects a row for a constraint, in the same words whether a probe or the insert found it.
  void reject_for(Item& item, const Constraint& constraint) const;

  // Says of each DUPLICATE_KEY whether the row that it collides with is identical.
  void compare_duplicates(store::Transaction& transaction, Items rows) const;

  // Fills in `collides_with` from the table as it is now. That row is another manifest's, so it is never
  // stored.
  void show_collisions(store::Transaction& transaction, Items rows) const;

 private:
  struct Probe {
    const Constraint* constraint;
    std::vector<std::size_t> fields;
    std::string query;
  };

  // For each row: whether it is refused, and for a unique index the first of the rows with the same values.
  struct Answers {
    std::vector<bool> refused;
    std::vector<std::optional<std::size_t>> twin;
  };

  Answers ask(store::Transaction& transaction, const Probe& probe, Items rows) const;
  std::string typed_rows(const std::vector<std::size_t>& fields) const;
  std::string query_for(const Constraint& constraint, const std::vector<std::size_t>& fields) const;
  template <class Visit>
  void for_each_collision(store::Transaction& transaction, Items rows, bool with_values, Visit visit) const;
  std::string comparison_query(const Constraint& index, const std::vector<std::size_t>& fields,
                               bool with_values) const;

  const Recipe& recipe_;
  std::vector<Probe> probes_;
};

// The fields that fill a constraint's columns. Empty unless the file supplies them all.
std::vector<std::size_t> fields_of(const Constraint& constraint, const Recipe& recipe);

}  // namespace lazaret::imports
