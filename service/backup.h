// A backup of the embedded database is one zip file: pg_dump's snapshot and the roles, the signing key, the
// admin's token, the last checkpoint, and their digests. Each function throws what the operator must be told.
#pragma once

#include <filesystem>

#include "service/options.h"

namespace lazaret::service {

// Works whether or not the server is running. The file is private, appears whole or not at all, and never
// takes the place of another.
void back_up(const Options& options, const std::filesystem::path& file, bool with_key);

// Only into a data folder that has no database and no server. The database appears whole or not at all. A key
// or a checkpoint that is there already is never replaced.
void restore(const Options& options, const std::filesystem::path& file);

}  // namespace lazaret::service
