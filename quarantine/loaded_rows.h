// The rows that a manifest loaded, held against the table: by their origin columns where it has them, and
// otherwise by their key. Keys, amounts and currencies are compared.
#pragma once

#include <string>

#include "quarantine/case_store.h"

namespace lazaret::quarantine {

// One at a time in a transaction.
class LoadedRows {
 public:
  // To a reversal it is no difference if every one of them is gone, as after the table was emptied or made
  // anew. There is then nothing to delete, and refusing would leave reports counting them for ever.
  enum class Purpose { kCheck, kReversal };

  LoadedRows(store::Transaction& transaction, const Manifest& manifest, Purpose purpose = Purpose::kCheck);

  // A temporary table of the accepted records, with the columns `line` and `key`.
  static const char* table() { return "pg_temp.lazaret_loaded"; }

  v1::TargetCheck compare() { return check(false); }

  // Deletes them, and compares what was deleted. Unless that MATCHES, the transaction must be rolled back.
  // Throws a Refusal if the database refuses, or would change rows of other tables along with them.
  v1::TargetCheck remove();

 private:
  v1::TargetCheck check(bool deleting);
  bool are_all_gone() const;
  bool is_intact() const;
  std::string query(bool deleting) const;
  std::string compared_columns() const;
  std::string same_key() const;

  store::Transaction& transaction_;
  const Manifest& manifest_;
  const imports::Target target_;
  const bool is_checkable_;
  const bool needs_no_removal_;
  std::vector<const imports::Column*> key_;
  std::int64_t records_ = 0;
};

}  // namespace lazaret::quarantine
