// Job instances and their executions, in PostgreSQL. Every change writes its audit event in the caller's
// transaction. A change that the job's status does not allow is a Refusal that says why.
//
//   STARTING -> STARTED -> COMPLETED
//                       -> STOPPING -> STOPPED -> restart: STARTING, or ABANDONED
//                       -> FAILED              -> restart: STARTING, or ABANDONED
#pragma once

#include <map>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "batch/engine/execution.h"
#include "store/database.h"

namespace lazaret::batch {

// For a statement's parameter.
inline auto numbers_of(std::span<const JobId> jobs) { return std::views::transform(jobs, number_of); }

class JobRepository {
 public:
  explicit JobRepository(store::Transaction& transaction) : transaction_(transaction) {}

  // Creates an instance, and queues its first execution.
  JobId launch(const std::string& job_name, const std::string& parameters, const audit::Actor& actor);

  // Queues another execution of a FAILED or STOPPED job, which resumes at the checkpoint.
  void restart(JobId job, const std::optional<std::string>& new_parameters, const audit::Actor& actor);

  // A queued job stops at once, and a running one after its chunk.
  void stop(JobId job, const audit::Actor& actor);

  // Fences a worker whose lease has run out, and records its execution as FAILED.
  void recover(JobId job, const audit::Actor& actor);

  // Gives up a FAILED or STOPPED job for good.
  void abandon(JobId job, const std::string& reason, const audit::Actor& actor);

  // Abandons a job that is not running, even a COMPLETED one, because another takes its place.
  void supersede(JobId job, const std::string& reason, const audit::Actor& actor);

  JobInstance instance(JobId job);
  std::map<JobId, JobInstance> instances(std::span<const JobId> jobs);
  std::vector<JobExecution> executions(JobId job);
  Counts total_counts(JobId job);  // over all steps and executions

  // The rest is for workers. Each needs the job's lease row to be locked.

  // Starts the queued execution under a new epoch.
  Claim start(JobId job, const std::string& worker);

  // Ends the running execution, and with it the lease and the epoch. `failure` goes with kFailed.
  void end(JobId job, Status status, const std::string& failure, const audit::Actor& actor);

  // Fences a worker whose lease has run out, ends its execution, and queues another. It queues none, and
  // returns false, if the job was asked to stop or has lost too many workers without getting anywhere.
  bool take_over(JobId job);

  // Queues another execution on behalf of whoever asked for the last.
  void resume(JobId job);

  // Locks the lease row, if there is one, and then the instance. All who lock both do so in this order.
  Status lock(JobId job);

 private:
  void queue(JobId job, const audit::Actor& actor);
  bool lease_has_run_out(JobId job);
  void log(const std::string& action, JobId job, const audit::Actor& actor,
           std::map<std::string, std::string> detail = {});

  store::Transaction& transaction_;
};

// Ends the database sessions that have a chunk of this job open. A frozen worker never lets go by itself, and
// no timeout frees a session whose client has stopped in the middle of a COPY.
void evict_open_chunks(store::Transaction& transaction, JobId job);

}  // namespace lazaret::batch
