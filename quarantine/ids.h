// Names the records behind a report's counts, and finds a key across manifests.
#pragma once

#include <functional>

#include "quarantine/case_store.h"

namespace lazaret::quarantine {

// In pages, in file order. Given the database, it holds no connection while `visit` runs.
void list_ids(store::Sql& sql, const Manifest& manifest, v1::ListIdsRequest::Set set,
              const std::function<void(const v1::ListIdsResponse&)>& visit);

// Reads the records that the import has not yet committed. Throws a Refusal or a FormatError if it cannot.
void for_each_unprocessed(store::Sql& sql, const Manifest& manifest,
                          const std::function<void(const ledger::Entry&)>& visit);

// The ids of the audit events that concern one record: that of its chunk, and those of its revisions.
std::vector<std::int64_t> events_of_record(store::Sql& sql, ManifestId manifest, std::int64_t line);

// Reads every receipt in scope: keys are not indexed, which keeps Lazaret's own storage small.
v1::TraceResponse trace(store::Transaction& transaction, const std::string& key, const Scope& scope);

}  // namespace lazaret::quarantine
