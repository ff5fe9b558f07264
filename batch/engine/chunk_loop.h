// The part of a chunked step that does not depend on the type of its items: lanes, turns, the skip budget and
// retries. Use it through ChunkStep.
//
// A few lanes take chunks in rotation. Each reads and processes its chunk, writes what it can ahead, and
// waits for its turn. Only in its turn does a chunk spend the skip budget and commit, so chunks commit in
// order, and when one fails the chunks after it are discarded.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "batch/engine/job.h"

namespace lazaret::batch {

struct ChunkOptions {
  std::size_t size = 10'000;      // items
  std::size_t weight = 8U << 20;  // by ItemReader::weigh()
  std::unique_ptr<SkipPolicy> skip_policy = std::make_unique<NeverSkipPolicy>();
  RetryPolicy retry;
  std::unique_ptr<ExceptionHandler> exception_handler;
};

class ChunkLoop : public Step {
 public:
  // How many chunks may be in hand at once. Each has a thread, and at times a connection.
  static int lanes();

  ChunkLoop(std::string name, ChunkOptions options) : Step(std::move(name)), options_(std::move(options)) {}

  void run(StepContext& context) final;

 protected:
  struct Filled {
    std::vector<const Verdict*> items;
    std::string checkpoint;  // after its last item
    bool is_last = false;
  };

  const ChunkOptions& options() const { return options_; }

  virtual void open(const std::string& checkpoint) = 0;
  virtual void fill(int lane, Filled& filled) = 0;
  virtual bool writes_ahead() const = 0;
  virtual void write_ahead(int lane, store::Transaction& transaction) = 0;
  virtual void write(int lane, Commit& commit) = 0;
  virtual void report_skips(int lane, Commit& commit) = 0;

 private:
  class Turns;

  void run_lane(int lane, StepContext& context, Turns& turns);
  std::optional<store::Transaction> try_writing_ahead(int lane, StepContext& context, Turns& turns,
                                                      std::int64_t ticket);
  void write_in_turn(int lane, const Filled& chunk, std::optional<store::Transaction> ahead,
                     StepContext& context);
  void commit_in_turn(int lane, const Filled& chunk, store::Transaction& transaction, StepContext& context);
  Counts spend_budget(const Filled& chunk, const Progress& before) const;

  const ChunkOptions options_;
};

}  // namespace lazaret::batch
