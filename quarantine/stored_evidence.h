// The evidence as the database holds it: for the verifier to check, and for an evidence pack.
#pragma once

#include "audit/sealer.h"
#include "audit/verifier.h"
#include "batch/formats/byte_source.h"
#include "quarantine/case_store.h"

namespace lazaret::quarantine {

// Checks every definition and manifest against the log, and then every stored state, count and sum against
// what that evidence adds up to.
class StoredEvidence final : public audit::EvidenceSource {
 public:
  void check(store::Transaction& snapshot) override;

  std::int64_t manifests() const { return manifests_; }

 private:
  std::int64_t manifests_ = 0;
};

// Logs the export, and passes on the zip.
void export_evidence(store::Database& database, audit::Sealer& sealer, ManifestId id,
                     const audit::Actor& actor, const formats::ByteSink& sink);

}  // namespace lazaret::quarantine
