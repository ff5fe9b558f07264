// A running step's hold on its job. Whatever a step commits goes through here, under the epoch check, so a
// worker that has lost the job can never commit, and nothing commits without its progress.
#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <stop_token>
#include <string>

#include "batch/engine/execution.h"
#include "batch/engine/item.h"
#include "batch/engine/policies.h"

namespace lazaret::batch {

// The process is shutting down, and the database cannot be reached to say so.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted by a shutdown") {}
};

class StepContext {
 public:
  StepContext(store::Sql& sql, Claim claim, std::stop_token shutdown)
      : sql_(sql), claim_(std::move(claim)), shutdown_(std::move(shutdown)) {}

  const Claim& claim() const { return claim_; }
  const Progress& progress() const { return progress_; }
  bool is_concurrent() const { return sql_.is_concurrent(); }

  // Someone asked the job to stop, or the process is shutting down.
  bool should_stop() const { return stop_requested_ || shutdown_.stop_requested(); }

  // Ends any transaction left over from a lost connection or an earlier worker, and only then reads the
  // progress. This is what settles a commit in doubt. It waits for a database that is away.
  void settle();

  // A transaction that whoever takes the job over can find and end. Throws Fenced. Thread-safe.
  store::Transaction begin() const;

  void begin_step(const std::string& name);

  // Commits a chunk, along with its event, its counts and the new checkpoint. Throws Fenced.
  void commit_chunk(Commit& commit, const Counts& counts, const std::string& checkpoint);

  // Commits `transaction` as the end of the step. Throws Fenced.
  void complete_step(store::Transaction& transaction, bool count_commit);

  // Calls `attempt` until it returns. After a failure it settles, and calls it again if the failure was a
  // commit in doubt that did commit, or is temporary and `retry` allows. Otherwise it throws the failure.
  void persist(const RetryPolicy& retry, ExceptionHandler* handler, const std::function<void()>& attempt);

  // Ends the execution. A job that was stopped only by a shutdown is queued again.
  void finish(Status status, const std::string& failure);

 private:
  void patiently(const std::function<void()>& work);
  void advance(store::Transaction& transaction, const Progress& next, const Counts& counts,
               bool count_commit);

  store::Sql& sql_;
  const Claim claim_;
  const std::stop_token shutdown_;
  Progress progress_;
  bool stop_requested_ = false;
};

}  // namespace lazaret::batch
