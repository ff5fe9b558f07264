// The chunked step that loads a manifest's file into its table.
#pragma once

#include <memory>

#include "batch/engine/job.h"
#include "batch/import/manifest.h"
#include "batch/import/row.h"

namespace lazaret::imports {

// The job's parameters are empty, or a skip limit that replaces the definition's.
std::unique_ptr<batch::Step> make_import_step(store::Sql& sql, const batch::Claim& claim,
                                              std::unique_ptr<batch::SkipListener<Row>> skip_listener);

}  // namespace lazaret::imports
