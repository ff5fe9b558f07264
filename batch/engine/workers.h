// Threads that claim queued jobs and run them under a lease. Any number of processes may each have some.
//
// A lease runs on the database's clock, and is renewed on a connection of its own. When one runs out, any
// process takes the job over. Leases only decide when that may happen: it is the epoch that makes it safe.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "batch/engine/job.h"

namespace lazaret::batch {

struct WorkerOptions {
  int count = 4;
  std::chrono::seconds lease{10};
  bool take_over = true;  // otherwise a lost worker's job stays STARTED until someone recovers it

  // Called from any thread, after an execution ends.
  std::function<void()> on_end = [] {};
};

class Workers {
 public:
  // `jobs` are the kinds of job to run, by name.
  Workers(const std::string& database_url, std::map<std::string, JobFactory> jobs, WorkerOptions options);

  // Requests a stop, and waits for it.
  ~Workers() { request_stop(); }

  // Each running job commits its chunk and is queued again, and no other is claimed.
  void request_stop();

  // Looks for queued jobs now, instead of at the next poll.
  void wake();

 private:
  void work(const std::stop_token& shutdown);
  std::optional<Claim> claim();
  void run(const Claim& claim, const std::stop_token& shutdown);
  void renew_leases(const std::stop_token& stop);
  std::vector<std::int64_t> running();

  const std::map<std::string, JobFactory> jobs_;
  const WorkerOptions options_;
  const std::string name_;
  store::Database database_;
  store::Database heartbeat_database_;

  std::mutex polling_;  // one idle worker polls, and the others wait behind it
  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool has_news_ = true;
  std::set<JobId> running_;

  // Last, and in this order: the heartbeat outlives the workers.
  std::jthread heartbeat_;
  std::vector<std::jthread> workers_;
};

}  // namespace lazaret::batch
