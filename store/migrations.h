// The schema `lazaret`: numbered SQL files, applied in order, each once.
#pragma once

#include <string>

#include "store/database.h"

namespace lazaret::store {

enum class Schema { kAbsent, kOlder, kCurrent, kNewer };  // than this program's

Schema compare_schema(Sql& sql);

// Brings the schema up to date in one transaction. Safe when several processes start at once, and needs no
// privilege beyond reading when there is nothing to do. Throws if the schema is newer than this program.
void migrate(Database& database);

// As the schema's owner, gives `role` what the service needs and no more. On append-only tables that is
// SELECT and INSERT.
void grant_service_role(Database& database, const std::string& role);

}  // namespace lazaret::store
