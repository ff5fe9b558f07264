#include "service/api/import_job.h"

#include "batch/import/import_step.h"
#include "quarantine/report.h"
#include "quarantine/skip_listener.h"

namespace lazaret::service {

batch::Job make_import_job(store::Sql& sql, const batch::Claim& claim) {
  batch::Job job;
  job.steps.push_back(
      imports::make_import_step(sql, claim, std::make_unique<quarantine::QuarantineListener>(claim.job)));
  job.steps.push_back(
      std::make_unique<batch::TaskletStep>("report", std::make_unique<quarantine::ReportTasklet>()));
  return job;
}

}  // namespace lazaret::service
