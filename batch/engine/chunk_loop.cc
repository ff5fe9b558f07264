#include "batch/engine/chunk_loop.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace lazaret::batch {
namespace {

// A chunk that waits for its turn holds locks. If the chunk before it is waiting for those, even by way of
// another session, PostgreSQL sees no cycle. So the wait is bounded, and then the chunk lets go.
constexpr auto kMaxWaitWithLocks = std::chrono::seconds(1);

// Reading is done by one lane at a time, and cannot feed more than this.
constexpr int kMaxLanes = 4;

constexpr std::size_t kMaxFaultsShown = 20;
constexpr auto kWaitForCore = std::chrono::milliseconds(20);

// Counts the lanes that are at work in this process, in whichever step, for as long as it lives.
class Shift {
 public:
  Shift() : others_(at_work_++) {}
  Shift(const Shift&) = delete;
  ~Shift() { --at_work_; }

  bool is_one_too_many() const { return others_ >= ChunkLoop::lanes(); }

 private:
  static inline std::atomic<int> at_work_ = 0;
  const int others_;
};

}  // namespace

// Hands out chunks in order, and lets them commit in that order.
class ChunkLoop::Turns {
 public:
  // Held while a lane reads, and guards the two fields after it.
  std::mutex reading;
  std::int64_t next_ticket = 0;
  bool input_ended = false;

  // Waits until it is this ticket's turn or the turns are closed. False if that took too long.
  bool await_briefly(std::int64_t ticket) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, kMaxWaitWithLocks, [&] { return closed_ || serving_ == ticket; });
  }

  // False if the turn will never come.
  bool await(std::int64_t ticket) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || serving_ == ticket; });
    return !closed_;
  }

  // False if the turns are closed by then.
  bool rest() {
    std::unique_lock lock(mutex_);
    return !changed_.wait_for(lock, kWaitForCore, [&] { return closed_; });
  }

  void pass() {
    const std::lock_guard lock(mutex_);
    ++serving_;
    changed_.notify_all();
  }

  // Only by the lane whose turn it is.
  void close(std::exception_ptr failure = nullptr) {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    failure_ = std::move(failure);
    changed_.notify_all();
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::int64_t serving_ = 0;
  bool closed_ = false;
  std::exception_ptr failure_;
};

// One more than there are cores, as a lane spends some of its time waiting for the disk or for its turn.
int ChunkLoop::lanes() {
  static const int count =
      std::clamp(static_cast<int>(std::thread::hardware_concurrency()) + 1, 2, kMaxLanes);
  return count;
}

void ChunkLoop::run(StepContext& context) {
  context.persist(options_.retry, options_.exception_handler.get(), [&] {
    if (context.should_stop()) return;
    open(context.progress().checkpoint);
    Turns turns;
    {
      std::vector<std::jthread> others;
      for (int lane = 1; lane < lanes() && context.is_concurrent(); ++lane) {
        others.emplace_back([&, lane] { run_lane(lane, context, turns); });
      }
      run_lane(0, context, turns);
    }
    turns.rethrow_failure();
  });
}

void ChunkLoop::run_lane(int lane, StepContext& context, Turns& turns) {
  for (Filled chunk;;) {
    // Where other steps keep the cores busy, a second lane would only cost memory and contention.
    std::optional<Shift> shift(std::in_place);
    for (; lane > 0 && shift->is_one_too_many(); shift.emplace()) {
      shift.reset();
      if (!turns.rest()) return;
    }

    std::int64_t ticket = 0;
    std::exception_ptr read_failure;
    {
      const std::lock_guard lock(turns.reading);
      if (turns.input_ended) return;
      ticket = turns.next_ticket++;
      try {
        fill(lane, chunk);
      } catch (...) {
        read_failure = std::current_exception();  // it waits for its turn, so that earlier chunks commit
      }
      turns.input_ended = read_failure || chunk.is_last;
    }

    const bool has_items = !read_failure && !chunk.items.empty();
    auto transaction = has_items && ticket > 0 && writes_ahead() && context.is_concurrent()
                           ? try_writing_ahead(lane, context, turns, ticket)
                           : std::nullopt;
    if (!turns.await(ticket)) return;
    try {
      if (read_failure) std::rethrow_exception(read_failure);
      if (has_items) write_in_turn(lane, chunk, std::move(transaction), context);
      if (chunk.is_last) {
        store::Transaction last = context.begin();
        context.complete_step(last, false);
      }
    } catch (...) {
      return turns.close(std::current_exception());
    }
    if (chunk.is_last || context.should_stop()) return turns.close();
    turns.pass();
  }
}

// Writing ahead is only a guess. Whatever goes wrong with it, the chunk is simply written again in its turn.
std::optional<store::Transaction> ChunkLoop::try_writing_ahead(int lane, StepContext& context, Turns& turns,
                                                               std::int64_t ticket) {
  try {
    store::Transaction transaction = context.begin();
    transaction.exec(fmt::format("set local lock_timeout = '{}s'", kMaxWaitWithLocks.count()));
    write_ahead(lane, transaction);
    transaction.exec("set local lock_timeout to default");
    if (turns.await_briefly(ticket)) return transaction;
  } catch (...) {
    return std::nullopt;
  }
  return std::nullopt;
}

void ChunkLoop::write_in_turn(int lane, const Filled& chunk, std::optional<store::Transaction> ahead,
                              StepContext& context) {
  if (!ahead) write_ahead(lane, ahead.emplace(context.begin()));
  try {
    commit_in_turn(lane, chunk, *ahead, context);
  } catch (const WrongGuess&) {
    ahead.reset();
    write_ahead(lane, ahead.emplace(context.begin()));
    commit_in_turn(lane, chunk, *ahead, context);
  }
}

void ChunkLoop::commit_in_turn(int lane, const Filled& chunk, store::Transaction& transaction,
                               StepContext& context) {
  audit::Event event{"chunk_committed", number_of(context.claim().job)};
  Commit commit{transaction, event};
  write(lane, commit);
  const Counts counts = spend_budget(chunk, context.progress());
  if (counts.skips > 0) report_skips(lane, commit);
  context.commit_chunk(commit, counts, chunk.checkpoint);
}

Counts ChunkLoop::spend_budget(const Filled& chunk, const Progress& before) const {
  Counts counts;
  std::deque<std::string_view> latest_faults;
  for (const Verdict* item : chunk.items) {
    counts.reads += item->fate != Fate::kIgnore;
    counts.writes += item->fate == Fate::kWrite;
    counts.filters += item->fate == Fate::kFilter;
    if (item->fate != Fate::kSkip) continue;

    const Skip skip{item->fault, before.reads + counts.reads, before.skips + ++counts.skips};
    latest_faults.push_back(item->fault);
    if (latest_faults.size() > kMaxFaultsShown) latest_faults.pop_front();
    try {
      if (options_.skip_policy->should_skip(skip)) continue;
    } catch (const std::exception& error) {
      throw SkipPolicyFailed(error, item->fault);
    } catch (...) {
      throw SkipPolicyFailed(std::runtime_error("it threw something that is not a std::exception"),
                             item->fault);
    }
    throw SkipLimitExceeded(fmt::format(
        "{} of the first {} records are bad, which is more than {}. The latest:\n{}", skip.skip_count,
        skip.read_count, options_.skip_policy->limit(), fmt::join(latest_faults, "\n")));
  }
  return counts;
}

}  // namespace lazaret::batch
