// A job is steps, run in order. A restart skips those that are complete.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "batch/engine/step_context.h"

namespace lazaret::batch {

class Step {
 public:
  explicit Step(std::string name) : name_(std::move(name)) {}
  virtual ~Step() = default;

  const std::string& name() const { return name_; }

  // Returns once the step is complete, or earlier if the context says to stop. Throws if it fails.
  virtual void run(StepContext& context) = 0;

 private:
  std::string name_;
};

// Work that is done in one transaction, and so exactly once.
class Tasklet {
 public:
  virtual ~Tasklet() = default;

  virtual void execute(store::Transaction& transaction, const Claim& claim) = 0;
};

class TaskletStep final : public Step {
 public:
  TaskletStep(std::string name, std::unique_ptr<Tasklet> tasklet, RetryPolicy retry = {})
      : Step(std::move(name)), tasklet_(std::move(tasklet)), retry_(retry) {}

  void run(StepContext& context) override;

 private:
  std::unique_ptr<Tasklet> tasklet_;
  RetryPolicy retry_;
};

struct Job {
  std::vector<std::unique_ptr<Step>> steps;
};

// Assembles the steps for one execution. They read and write through `sql`, and never while they have a
// transaction of it open. If the factory throws, the execution fails.
using JobFactory = std::function<Job(store::Sql& sql, const Claim& claim)>;

// Runs a claimed execution to its end, and records how it ended. Throws only if that cannot be recorded: the
// job has changed hands, or the database is away at a shutdown.
void execute(store::Sql& sql, const Claim& claim, const JobFactory& factory,
             const std::stop_token& shutdown = {});

}  // namespace lazaret::batch
