// The registered definitions. A version, once registered, never changes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "audit/event.h"
#include "lazaret/v1/definition.pb.h"

namespace lazaret::imports {

// Checks the definition against its table, and registers it unless it is the same text as the newest version.
v1::Definition define(store::Transaction& transaction, const v1::DefineRequest& request,
                      const audit::Actor& actor);

// Throws a Refusal if there is none of this name.
v1::Definition newest_definition(store::Sql& sql, const std::string& name);

// The newest version of each, by name. `among` is empty for all.
std::vector<v1::Definition> list_definitions(store::Sql& sql, const std::vector<std::string>& among,
                                             const std::string& after, int limit);

// The name of a definition whose newest version loads this table.
std::optional<std::string> definition_for_table(store::Sql& sql, const std::string& table);

}  // namespace lazaret::imports
