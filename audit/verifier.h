// Recomputes the whole audit log from its events, in flat memory, and holds it against its checkpoints.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "audit/proof/checkpoint.h"
#include "store/database.h"

namespace lazaret::audit {

// Whatever else is stored that the log's events vouch for.
class EvidenceSource {
 public:
  virtual ~EvidenceSource() = default;

  // Throws Discrepancy for the first thing that differs from the events, which are known to be genuine.
  virtual void check(store::Transaction& snapshot) = 0;
};

// Throws Discrepancy, naming the first thing that differs, or returns the number of events. `checkpoints`
// were kept outside the database, and the log must extend each.
std::uint64_t verify(store::Transaction& snapshot, const proof::VerifierKey& key,
                     std::span<const std::string> checkpoints, EvidenceSource& evidence);

}  // namespace lazaret::audit
