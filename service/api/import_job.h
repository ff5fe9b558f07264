// The import job, assembled: the chunked import with the quarantine as its SkipListener, then the report.
#pragma once

#include "batch/engine/job.h"

namespace lazaret::service {

batch::Job make_import_job(store::Sql& sql, const batch::Claim& claim);

}  // namespace lazaret::service
