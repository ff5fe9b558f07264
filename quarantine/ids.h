// Names the records behind a report's counts.
#pragma once

#include <functional>

#include "quarantine/case_store.h"

namespace lazaret::quarantine {

void describe(const ledger::Entry& entry, const v1::Layout& layout, v1::RecordId& id);
v1::ListIdsRequest::Set set_of(ledger::Mark mark);

// As it was loaded if it was, and otherwise as it came.
ledger::Entry entry_of(const Case& one);

// In pages, in file order. Given the database, it holds no connection while `visit` runs.
void list_ids(store::Sql& sql, const Manifest& manifest, v1::ListIdsRequest::Set set,
              const std::function<void(const v1::ListIdsResponse&)>& visit);

// Reads the records that the import has not yet committed. Throws a Refusal or a FormatError if it cannot.
void for_each_unprocessed(store::Sql& sql, const Manifest& manifest,
                          const std::function<void(const ledger::Entry&)>& visit);

}  // namespace lazaret::quarantine
