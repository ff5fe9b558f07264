// Follows one record: to the manifests that have its key, and to the events that concern it.
#pragma once

#include "quarantine/case_store.h"

namespace lazaret::quarantine {

// The ids of the audit events that concern one record: that of its chunk, and those of its revisions.
std::vector<std::int64_t> events_of_record(store::Sql& sql, ManifestId manifest, std::int64_t line);

// Reads every receipt in scope: keys are not indexed, which keeps Lazaret's own storage small.
v1::TraceResponse trace(store::Transaction& transaction, const std::string& key, const Scope& scope);

}  // namespace lazaret::quarantine
