// Lazaret's advisory locks. Each is a pair: one of these spaces, and an id within it. All end with their
// transaction.
#pragma once

#include <cstdint>

#include "store/database.h"

namespace lazaret::store {

// "Lz" and a number, to keep clear of other applications in the same database.
enum class LockSpace : std::int32_t {
  kMigration = 0x4c7a0001,
  kJob,         // shared by a job's open chunks
  kAdmission,   // of files into one table
  kRepeats,     // the turn to check and add one table's fingerprints
  kDefinition,  // new versions of definitions
  kRequest,     // one request_id
  kUsers,
  kSealer,
};

// Ids that are 2^31 apart share a lock.
inline std::int32_t lock_id(std::int64_t id) { return static_cast<std::int32_t>(id & 0x7fffffff); }

inline void lock(Transaction& transaction, LockSpace space, std::int64_t id = 0) {
  transaction.exec("select pg_advisory_xact_lock($1, $2)", space, lock_id(id));
}

inline void lock_shared(Transaction& transaction, LockSpace space, std::int64_t id) {
  transaction.exec("select pg_advisory_xact_lock_shared($1, $2)", space, lock_id(id));
}

}  // namespace lazaret::store
