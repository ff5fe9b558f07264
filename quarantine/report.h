// The reconciliation report. It is derived on each read, from the tally and the job's record, and its outcome
// is apart from its status: an import that completed with one open rejection is EXCEPTIONS_OPEN.
#pragma once

#include <optional>
#include <vector>

#include "batch/engine/job.h"
#include "quarantine/case_store.h"

namespace lazaret::quarantine {

enum class Detail {
  kBrief,    // for a list
  kCounted,  // for a list, with the unprocessed records
  kQuick,    // all but the unprocessed records, which take reading the file
  kFull,
};

// Unless the manifest's row is locked, `transaction` should be a snapshot.
v1::Report build_report(store::Transaction& transaction, const Manifest& manifest, Detail detail);

// The same for several, in their order, with no more queries than for one.
std::vector<v1::Report> build_brief_reports(store::Transaction& transaction, std::span<const ManifestId> ids);

v1::Progress load_progress(store::Transaction& transaction, const Manifest& manifest);

// Newest first, from below `before`.
std::vector<ManifestId> find_manifests(store::Sql& sql, const v1::ManifestFilter& filter, const Scope& scope,
                                       std::optional<ManifestId> before, int limit);

v1::PeriodReport build_period_report(store::Transaction& transaction, const v1::ManifestFilter& filter,
                                     const Scope& scope);

// The import job's second step. It checks that every record read is accounted for, ties the counts and
// amounts to the controls, and logs the result.
class ReportTasklet final : public batch::Tasklet {
 public:
  void execute(store::Transaction& transaction, const batch::Claim& claim) override;
};

}  // namespace lazaret::quarantine
