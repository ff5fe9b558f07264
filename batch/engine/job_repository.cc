#include "batch/engine/job_repository.h"

#include <fmt/format.h>

#include "store/locks.h"

namespace lazaret::batch {
namespace {

constexpr int kMaxDeaths = 5;

[[noreturn]] void refuse(JobId job, Status status, std::string_view why) {
  throw Refusal(Refusal::kWrongState, fmt::format("Job {} is {}: {}.", number_of(job), name_of(status), why));
}

// Locks the job's lease, if it has one, and says whether that has run out. A process that froze with a lease
// locked would keep anyone from taking the job over, so from here on the transaction may not idle for long.
bool lock_lease(store::Transaction& transaction, JobId job) {
  const auto lease = transaction.exec(R"(
      select expires_at < clock_timestamp(), set_config('idle_in_transaction_session_timeout', '5s', true)
      from lazaret.lease where job_id = $1 for update)",
                                      job);
  return !lease.empty() && lease.value<bool>();
}

std::string action_for(Status ending) {
  switch (ending) {
    case Status::kCompleted: return "job_completed";
    case Status::kStopped: return "job_stopped";
    default: return "job_failed";
  }
}

}  // namespace

void evict_open_chunks(store::Transaction& transaction, JobId job) {
  transaction.exec(R"(
      select pg_terminate_backend(pid) from pg_locks
      where locktype = 'advisory' and classid = $1 and objid = $2 and objsubid = 2 and granted
        and database = (select oid from pg_database where datname = current_database())
        and pid <> pg_backend_pid())",
                   store::LockSpace::kJob, store::lock_id(number_of(job)));
}

JobId JobRepository::launch(const std::string& job_name, const std::string& parameters,
                            const audit::Actor& actor) {
  const auto job =
      transaction_
          .exec("insert into lazaret.job_instance (name, parameters) values ($1, $2) returning id", job_name,
                parameters)
          .value<JobId>();
  queue(job, actor);
  log("job_launched", job, actor, {{"job", job_name}});
  return job;
}

void JobRepository::restart(JobId job, const std::optional<std::string>& new_parameters,
                            const audit::Actor& actor) {
  const Status status = lock(job);
  if (status == Status::kCompleted) refuse(job, status, "there is nothing left to restart");
  if (status == Status::kAbandoned) refuse(job, status, "it was given up for good");
  if (status == Status::kStarting) refuse(job, status, "it is already waiting for a worker");
  if (is_running(status)) {
    refuse(job, status,
           lease_has_run_out(job)
               ? "its worker has stopped answering. Run `recover` first, and then `restart`"
               : "it is running. If its worker has died, run `recover` once the lease has run out");
  }
  transaction_.exec(
      "update lazaret.job_instance set parameters = coalesce($2, parameters), deaths = 0 where id = $1", job,
      new_parameters);
  queue(job, actor);
  log("job_restarted", job, actor, {{"parameters", new_parameters.value_or("")}});
}

void JobRepository::stop(JobId job, const audit::Actor& actor) {
  const Status status = lock(job);
  if (!is_running(status)) refuse(job, status, "it is not running");
  if (status == Status::kStopping) return;
  if (status == Status::kStarting) return end(job, Status::kStopped, "", actor);
  transaction_.exec(R"(
      with instance as (update lazaret.job_instance set status = 'STOPPING' where id = $1)
      update lazaret.job_execution set status = 'STOPPING' where job_id = $1 and ended_at is null)",
                    job);
  log("job_stop_requested", job, actor);
}

void JobRepository::recover(JobId job, const audit::Actor& actor) {
  const bool lost = lease_has_run_out(job);
  if (lost) evict_open_chunks(transaction_, job);
  const Status status = lock(job);
  if (status != Status::kStarted && status != Status::kStopping) {
    refuse(job, status, "it has no worker to fence");
  }
  if (!lost) refuse(job, status, "its worker's lease is still live. Wait for it to run out, or use `stop`");
  log("job_recovered", job, actor);
  end(job, Status::kFailed,
      fmt::format("WorkerLost: the worker stopped answering, and {} fenced it.", actor.name), actor);
}

void JobRepository::abandon(JobId job, const std::string& reason, const audit::Actor& actor) {
  const Status status = lock(job);
  if (status == Status::kCompleted) refuse(job, status, "only a FAILED or STOPPED one can be abandoned");
  supersede(job, reason, actor);
}

void JobRepository::supersede(JobId job, const std::string& reason, const audit::Actor& actor) {
  const Status status = lock(job);
  if (is_running(status)) refuse(job, status, "`stop` it first");
  if (status == Status::kAbandoned) refuse(job, status, "it was given up already");
  transaction_.exec("update lazaret.job_instance set status = 'ABANDONED' where id = $1", job);
  log("job_abandoned", job, actor, {{"reason", reason}});
}

JobInstance JobRepository::instance(JobId job) {
  const auto found = instances({&job, 1});
  if (found.empty()) throw Refusal(Refusal::kNotFound, fmt::format("There is no job {}.", number_of(job)));
  return found.at(job);
}

std::map<JobId, JobInstance> JobRepository::instances(std::span<const JobId> jobs) {
  std::map<JobId, JobInstance> found;
  for (const auto row : transaction_.exec(R"(
           select id, status, step, checkpoint, commits, reads, skips from lazaret.job_instance
           where id = any ($1))",
                                          numbers_of(jobs))) {
    const auto [job, status, step, checkpoint, commits, reads, skips] =
        row.as<JobId, std::string, int, std::string, std::int64_t, std::int64_t, std::int64_t>();
    found[job] = {status_named(status), {step, checkpoint, commits, reads, skips}};
  }
  return found;
}

std::vector<JobExecution> JobRepository::executions(JobId job) {
  const auto rows = transaction_.exec(R"(
      select e.number, e.status, e.requested_by, extract(epoch from e.created_at) * 1e6,
             extract(epoch from e.started_at) * 1e6, extract(epoch from e.ended_at) * 1e6, e.failure,
             s.name, s.status, extract(epoch from s.started_at) * 1e6, extract(epoch from s.ended_at) * 1e6,
             s.read_count, s.write_count, s.filter_count, s.skip_count, s.commit_count, s.rollback_count
      from lazaret.job_execution e left join lazaret.step_execution s on (s.job_id, s.execution) = (e.job_id, e.number)
      where e.job_id = $1 order by e.number, s.step)",
                                      job);
  std::vector<JobExecution> executions;
  for (const auto row : rows) {
    const auto number = [&](int column) { return row.get<std::int64_t>(column); };
    const auto text = [&](int column) { return row.get<std::string>(column); };
    if (executions.empty() || executions.back().number != number(0)) {
      executions.push_back(
          {row.get<int>(0), status_named(text(1)), text(2), number(3), number(4), number(5), text(6)});
    }
    if (row.is_null(7)) continue;
    const Counts counts{number(11), number(12), number(13), number(14)};
    executions.back().steps.push_back(
        {text(7), status_named(text(8)), number(9), number(10), counts, number(15), number(16)});
  }
  return executions;
}

Counts JobRepository::total_counts(JobId job) {
  Counts total;
  for (const auto& execution : executions(job)) {
    for (const auto& step : execution.steps) total += step.counts;
  }
  return total;
}

Claim JobRepository::start(JobId job, const std::string& worker) {
  const auto rows = transaction_.exec(R"(
      with instance as (
        update lazaret.job_instance set status = 'STARTED', epoch = epoch + 1 where id = $1 and status = 'STARTING'
        returning *)
      update lazaret.job_execution e set status = 'STARTED', started_at = clock_timestamp(), worker = $2
      from instance i where (e.job_id, e.number) = (i.id, i.execution)
      returning i.name, i.parameters, i.execution, i.epoch, e.requested_by, e.token_issuer)",
                                      job, worker);
  const auto [name, parameters, execution, epoch, requested_by, token_issuer] =
      rows[0].as<std::string, std::string, int, Epoch, std::string, std::string>();
  const audit::Actor actor{requested_by, token_issuer};
  log("job_started", job, actor, {{"execution", std::to_string(execution)}, {"worker", worker}});
  return {job, name, parameters, execution, epoch, actor};
}

void JobRepository::end(JobId job, Status status, const std::string& failure, const audit::Actor& actor) {
  transaction_.exec(R"(
      with lease as (delete from lazaret.lease where job_id = $1),
      instance as (update lazaret.job_instance set status = $2::text, epoch = epoch + 1 where id = $1),
      steps as (
        update lazaret.step_execution set status = $2::text, ended_at = clock_timestamp()
        where job_id = $1 and ended_at is null)
      update lazaret.job_execution set status = $2::text, failure = $3, ended_at = clock_timestamp()
      where job_id = $1 and ended_at is null)",
                    job, name_of(status), failure);
  std::map<std::string, std::string> detail;
  if (!failure.empty()) detail["failure"] = failure;
  log(action_for(status), job, actor, std::move(detail));
}

bool JobRepository::take_over(JobId job) {
  const auto service = audit::Actor::service();
  evict_open_chunks(transaction_, job);
  const auto rows = transaction_.exec(
      "update lazaret.job_instance set deaths = deaths + 1 where id = $1 returning status, deaths", job);
  const auto [status, deaths] = rows[0].as<std::string, int>();
  log("job_recovered", job, service);
  if (status_named(status) == Status::kStopping) {
    end(job, Status::kStopped, "", service);
    return false;
  }
  if (deaths >= kMaxDeaths) {
    end(job, Status::kFailed,
        fmt::format(
            "WorkerLost: {} workers in a row died before committing a chunk. Find the cause, then restart.",
            deaths),
        service);
    return false;
  }
  end(job, Status::kFailed, "WorkerLost: the worker stopped answering, and another took over.", service);
  resume(job);
  return true;
}

void JobRepository::resume(JobId job) {
  const auto last = transaction_.exec(R"(
      select requested_by, token_issuer from lazaret.job_execution
      where job_id = $1 order by number desc limit 1)",
                                      job);
  queue(job, {last[0].get<std::string>(0), last[0].get<std::string>(1)});
  log("job_restarted", job, audit::Actor::service());
}

Status JobRepository::lock(JobId job) {
  // A frozen worker may hold the instance's row. Waiting long for it would keep the lease from its rescuer.
  transaction_.exec("set local lock_timeout = '3s'");
  lock_lease(transaction_, job);
  transaction_.exec("select from lazaret.job_instance where id = $1 for no key update", job);
  transaction_.exec("set local lock_timeout to default");
  return instance(job).status;
}

void JobRepository::queue(JobId job, const audit::Actor& actor) {
  transaction_.exec(R"(
      with instance as (
        update lazaret.job_instance set status = 'STARTING', execution = execution + 1 where id = $1 returning *),
      lease as (insert into lazaret.lease (job_id, job_name) select id, name from instance)
      insert into lazaret.job_execution (job_id, number, requested_by, token_issuer)
      select id, execution, $2, $3 from instance)",
                    job, actor.name, actor.token_issuer);
}

bool JobRepository::lease_has_run_out(JobId job) { return lock_lease(transaction_, job); }

void JobRepository::log(const std::string& action, JobId job, const audit::Actor& actor,
                        std::map<std::string, std::string> detail) {
  audit::append(transaction_, actor, {action, number_of(job), std::move(detail)});
}

}  // namespace lazaret::batch
