#include "batch/engine/workers.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <array>

#include "audit/proof/digest.h"
#include "batch/engine/chunk_loop.h"
#include "batch/engine/job_repository.h"
#include "batch/engine/sleep.h"
#include "store/log_scope.h"

namespace lazaret::batch {
namespace {

constexpr auto kPoll = std::chrono::milliseconds(250);
constexpr int kRenewalsPerLease = 4;

std::string name_this_process() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return fmt::format("{}:{}:{}", host.data(), getpid(), proof::to_hex(proof::random_bytes(4)));
}

// For locking a lease. Neither a frozen worker nor this one, should it freeze, may keep it locked for long.
store::Transaction begin_briefly(store::Database& database) {
  store::Transaction transaction = database.begin();
  transaction.exec("set local lock_timeout = '2s'; set local idle_in_transaction_session_timeout = '3s'");
  return transaction;
}

}  // namespace

Workers::Workers(const std::string& database_url, std::map<std::string, JobFactory> jobs,
                 WorkerOptions options)
    : jobs_(std::move(jobs)),
      options_(std::move(options)),
      name_(name_this_process()),
      database_(database_url, static_cast<std::size_t>(options_.count) * ChunkLoop::lanes()),
      heartbeat_database_(database_url, 1),
      heartbeat_([this](const std::stop_token& stop) { renew_leases(stop); }) {
  for (int worker = 0; worker < options_.count; ++worker) {
    workers_.emplace_back([this](const std::stop_token& shutdown) { work(shutdown); });
  }
}

void Workers::request_stop() {
  for (auto& worker : workers_) worker.request_stop();
}

void Workers::wake() {
  const std::lock_guard lock(mutex_);
  has_news_ = true;
  woken_.notify_all();
}

void Workers::work(const std::stop_token& shutdown) {
  while (!shutdown.stop_requested()) {
    std::optional<Claim> claimed;
    try {
      const std::lock_guard only_poller(polling_);
      {
        std::unique_lock lock(mutex_);
        woken_.wait_for(lock, shutdown, kPoll, [&] { return has_news_; });
        has_news_ = false;
      }
      if (!shutdown.stop_requested()) claimed = claim();
    } catch (const std::exception& error) {
      spdlog::debug("cannot look for jobs: {}", store::loggable(error));
    }
    if (claimed) run(*claimed, shutdown);
  }
}

std::optional<Claim> Workers::claim() {
  store::Array names;
  for (const auto& job : jobs_) names.add(job.first);
  store::Transaction transaction = begin_briefly(database_);
  const auto found = transaction.exec(R"(
      select job_id, holder is not null from lazaret.lease
      where job_name = any ($1) and job_id <> all ($2) and (holder is null or ($3 and expires_at < clock_timestamp()))
      order by job_id limit 1 for update skip locked)",
                                      names, running(), options_.take_over);
  if (found.empty()) return std::nullopt;
  wake();  // there may be more

  const auto [job, was_lost] = found[0].as<JobId, bool>();
  const store::LogScope scope = store::LogScope::about(number_of(job));
  if (was_lost) spdlog::warn("job {}: its worker's lease has run out", number_of(job));
  JobRepository jobs(transaction);
  std::optional<Claim> claimed;
  if (!was_lost || jobs.take_over(job)) {
    claimed = jobs.start(job, name_);
    transaction.exec(R"(
        update lazaret.lease set holder = $2, expires_at = clock_timestamp() + $3 * interval '1s'
        where job_id = $1)",
                     job, name_, options_.lease.count());
  }
  transaction.commit();
  const std::lock_guard lock(mutex_);
  if (claimed) running_.insert(job);
  return claimed;
}

void Workers::run(const Claim& claim, const std::stop_token& shutdown) {
  const store::LogScope scope = store::LogScope::about(number_of(claim.job));
  try {
    execute(database_, claim, jobs_.at(claim.job_name), shutdown);
  } catch (const std::exception& error) {
    spdlog::warn("job {}: this worker leaves it: {}", number_of(claim.job), store::loggable(error));
  }
  options_.on_end();
  const std::lock_guard lock(mutex_);
  running_.erase(claim.job);
  has_news_ = true;  // it may have been restarted already
  woken_.notify_all();
}

void Workers::renew_leases(const std::stop_token& stop) {
  const auto interval = std::chrono::milliseconds(options_.lease) / kRenewalsPerLease;
  while (!stop.stop_requested()) {
    try {
      if (const auto jobs = running(); !jobs.empty()) {
        store::Transaction transaction = begin_briefly(heartbeat_database_);
        transaction.exec(R"(
            update lazaret.lease set expires_at = clock_timestamp() + $3 * interval '1s'
            where job_id in (select job_id from lazaret.lease where holder = $1 and job_id = any ($2) for update skip locked))",
                         name_, jobs, options_.lease.count());
        transaction.commit();
      }
    } catch (const std::exception& error) {
      spdlog::warn("cannot renew leases: {}", store::loggable(error));
    }
    sleep_unless_stopped(stop, interval);
  }
}

std::vector<std::int64_t> Workers::running() {
  const std::lock_guard lock(mutex_);
  std::vector<std::int64_t> jobs;
  jobs.reserve(running_.size());
  for (const JobId job : running_) jobs.push_back(number_of(job));
  return jobs;
}

}  // namespace lazaret::batch
