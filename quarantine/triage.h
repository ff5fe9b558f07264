// What is still unresolved, seen as a few causes instead of many records, and by its age.
#pragma once

#include <optional>
#include <vector>

#include "quarantine/case_reader.h"

namespace lazaret::quarantine {

// Of one manifest, or of all in scope that are neither reversed nor abandoned. Largest first.
std::vector<v1::Cause> list_causes(store::Sql& sql, std::optional<ManifestId> manifest, const Scope& scope,
                                   int limit);

// For each cause, looks for one other date format, or the other decimal mark, that mends its open records. A
// fix is evident only if no rival mends as many.
void suggest_fixes(store::Transaction& transaction, const Manifest& manifest, std::span<v1::Cause> causes);

v1::Ageing measure_ageing(store::Sql& sql, const Scope& scope);

}  // namespace lazaret::quarantine
