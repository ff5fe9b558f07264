#include "batch/engine/step_context.h"

#include <spdlog/spdlog.h>

#include <tuple>

#include "batch/engine/job_repository.h"
#include "batch/engine/sleep.h"
#include "store/locks.h"

namespace lazaret::batch {
namespace {

constexpr auto kWaitForDatabase = std::chrono::milliseconds(250);
constexpr auto kWaitForRoom = std::chrono::seconds(2);

void check_epoch(store::Transaction& transaction, const Claim& claim) {
  if (transaction
          .exec("select from lazaret.job_instance where id = $1 and epoch = $2", claim.job, claim.epoch)
          .empty()) {
    throw Fenced();
  }
}

auto position(const Progress& progress) { return std::tuple(progress.step, progress.commits); }

// Throws `failure`, or whatever the handler throws in its place.
[[noreturn]] void rethrow_through(ExceptionHandler* handler, const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    if (handler != nullptr) handler->handle(error);
    throw;
  }
}

}  // namespace

void StepContext::settle() {
  patiently([&] {
    store::Transaction transaction = sql_.begin();
    check_epoch(transaction, claim_);
    if (is_concurrent()) {
      transaction.exec("set local lock_timeout = '2s'");
      evict_open_chunks(transaction, claim_.job);
      lock(transaction, store::LockSpace::kJob, number_of(claim_.job));
    }
    const JobInstance instance = JobRepository(transaction).instance(claim_.job);
    progress_ = instance.progress;
    stop_requested_ = instance.status == Status::kStopping;
  });
}

store::Transaction StepContext::begin() const {
  store::Transaction transaction = sql_.begin();
  lock_shared(transaction, store::LockSpace::kJob, number_of(claim_.job));
  // The check that counts is in advance(). This one keeps a fenced worker from getting in its successor's
  // way.
  check_epoch(transaction, claim_);
  return transaction;
}

void StepContext::begin_step(const std::string& name) {
  patiently([&] {
    store::Transaction transaction = begin();
    const auto begun = transaction.exec(R"(
        with instance as (select from lazaret.job_instance where id = $1 and epoch = $5 for share),
        step as (
          insert into lazaret.step_execution (job_id, execution, step, name) select $1, $2, $3, $4 from instance
          on conflict do nothing)
        select from instance)",
                                        claim_.job, claim_.execution, progress_.step, name, claim_.epoch);
    if (begun.empty()) throw Fenced();
    transaction.commit();
  });
}

void StepContext::commit_chunk(Commit& commit, const Counts& counts, const std::string& checkpoint) {
  commit.event.detail.insert({{"read", std::to_string(counts.reads)},
                              {"written", std::to_string(counts.writes)},
                              {"filtered", std::to_string(counts.filters)},
                              {"skipped", std::to_string(counts.skips)},
                              {"checkpoint", checkpoint}});
  audit::append(commit.transaction, claim_.actor, commit.event);
  advance(commit.transaction,
          {progress_.step, checkpoint, progress_.commits + 1, progress_.reads + counts.reads,
           progress_.skips + counts.skips},
          counts, true);
}

void StepContext::complete_step(store::Transaction& transaction, bool count_commit) {
  advance(transaction, {.step = progress_.step + 1}, {}, count_commit);
}

void StepContext::advance(store::Transaction& transaction, const Progress& next, const Counts& counts,
                          bool count_commit) {
  const auto advanced =
      transaction.exec(R"(
      with instance as (
        update lazaret.job_instance set step = $6, checkpoint = $7, commits = $8, reads = $9, skips = $10, deaths = 0
        where id = $1 and epoch = $2 and step = $4 and commits = $5
        returning status)
      update lazaret.step_execution
      set read_count = read_count + $11, write_count = write_count + $12, filter_count = filter_count + $13,
          skip_count = skip_count + $14, commit_count = commit_count + $15,
          status = case when $6 = $4 then 'STARTED' else 'COMPLETED' end,
          ended_at = case when $6 <> $4 then clock_timestamp() end
      from instance where job_id = $1 and execution = $3 and step = $4
      returning instance.status)",
                       claim_.job, claim_.epoch, claim_.execution, progress_.step, progress_.commits,
                       next.step, next.checkpoint, next.commits, next.reads, next.skips, counts.reads,
                       counts.writes, counts.filters, counts.skips, count_commit);
  if (advanced.size() != 1) throw Fenced();
  transaction.commit();
  progress_ = next;
  stop_requested_ = status_named(advanced[0].text(0)) == Status::kStopping;
}

void StepContext::persist(const RetryPolicy& retry, ExceptionHandler* handler,
                          const std::function<void()>& attempt) {
  const int step = progress_.step;
  auto failed_at = position(progress_);
  for (int retries = 0; progress_.step == step;) {
    std::exception_ptr failure;
    try {
      return attempt();
    } catch (const Fenced&) {
      throw;
    } catch (const std::exception&) {
      failure = std::current_exception();
    } catch (...) {
      failure =
          std::make_exception_ptr(std::runtime_error("it threw something that is not a std::exception"));
    }

    const auto believed = position(progress_);
    settle();
    if (position(progress_) != believed) continue;  // the commit was in doubt, and it did commit
    patiently([&] {
      // By begin(), so that a worker that freezes with this row locked can be evicted.
      store::Transaction transaction = begin();
      transaction.exec(R"(
          update lazaret.step_execution set rollback_count = rollback_count + 1
          where job_id = $1 and execution = $2 and ended_at is null)",
                       claim_.job, claim_.execution);
      transaction.commit();
    });
    retries = std::exchange(failed_at, believed) == believed ? retries + 1 : 1;
    try {
      rethrow_through(handler, failure);
    } catch (const store::DiskFull& error) {
      if (!is_concurrent()) throw;  // a dry run does not wait
      spdlog::error("job {}: waiting, after {}", number_of(claim_.job), store::loggable(error));
      sleep_unless_stopped(shutdown_, kWaitForRoom);
      retries = 0;  // it goes on once there is room, however long that takes
    } catch (const store::TemporaryError& error) {
      if (retries > retry.limit) throw;
      spdlog::warn("job {}: retry {} of {} after {}", number_of(claim_.job), retries, retry.limit,
                   store::loggable(error));
    }
    sleep_unless_stopped(shutdown_, retry.delay(retries));
    if (should_stop()) return;
  }
}

void StepContext::finish(Status status, const std::string& failure) {
  patiently([&] {
    store::Transaction transaction = begin();
    JobRepository jobs(transaction);
    const Status before = jobs.lock(claim_.job);
    check_epoch(transaction, claim_);
    const bool goes_on = status == Status::kStopped && before != Status::kStopping;
    jobs.end(claim_.job, status, failure, goes_on ? audit::Actor::service() : claim_.actor);
    if (goes_on) jobs.resume(claim_.job);
    transaction.commit();
  });
}

// For the engine's own bookkeeping, which is safe to repeat. Without the database not even a failure can be
// recorded, so there is nothing better to do than wait for it.
void StepContext::patiently(const std::function<void()>& work) {
  for (;;) {
    try {
      return work();
    } catch (const store::TemporaryError&) {
      if (!is_concurrent()) throw;
      if (shutdown_.stop_requested()) throw Interrupted();
    }
    sleep_unless_stopped(shutdown_, kWaitForDatabase);
  }
}

}  // namespace lazaret::batch
