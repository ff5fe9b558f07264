#include "batch/engine/job.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

namespace lazaret::batch {
namespace {

// A stable name first, for programs, and then what a person needs.
std::string describe(const std::exception& failure) {
  if (dynamic_cast<const SkipLimitExceeded*>(&failure) != nullptr ||
      dynamic_cast<const SkipPolicyFailed*>(&failure) != nullptr) {
    return failure.what();
  }
  if (const auto* error = dynamic_cast<const store::DatabaseError*>(&failure)) {
    const bool is_temporary = dynamic_cast<const store::TemporaryError*>(error) != nullptr;
    return fmt::format("{}: {} (SQLSTATE {})", is_temporary ? "RetryLimitExceeded" : "DatabaseError",
                       error->what(), error->diagnosis().sqlstate);
  }
  return fmt::format("StepFailed: {}", failure.what());
}

std::string to_ascii(std::string_view text) {
  std::string ascii;
  for (const unsigned char byte : text) {
    ascii += byte < 0x80 ? std::string(1, static_cast<char>(byte)) : fmt::format("\\x{:x}", byte);
  }
  return ascii;
}

Status run_steps(store::Sql& sql, StepContext& context, const JobFactory& factory) {
  context.settle();
  Job job;
  context.persist({}, nullptr, [&] { job = factory(sql, context.claim()); });
  if (job.steps.empty() && context.should_stop()) return Status::kStopped;
  for (int step = context.progress().step; std::cmp_less(step, job.steps.size()); ++step) {
    context.begin_step(job.steps[step]->name());
    job.steps[step]->run(context);
    if (context.progress().step == step) return Status::kStopped;
  }
  return Status::kCompleted;
}

}  // namespace

void TaskletStep::run(StepContext& context) {
  context.persist(retry_, nullptr, [&] {
    store::Transaction transaction = context.begin();
    tasklet_->execute(transaction, context.claim());
    context.complete_step(transaction, true);
  });
}

void execute(store::Sql& sql, const Claim& claim, const JobFactory& factory,
             const std::stop_token& shutdown) {
  StepContext context(sql, claim, shutdown);
  Status status = Status::kFailed;
  std::string failure;
  try {
    status = run_steps(sql, context, factory);
  } catch (const Fenced&) {
    throw;
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    failure = describe(error);
    spdlog::warn("job {}: {}", number_of(claim.job), store::loggable(error));
  } catch (...) {
    failure = "StepFailed: it threw something that is not a std::exception";
  }
  try {
    context.finish(status, failure);
  } catch (const store::RowError&) {
    context.finish(status, to_ascii(failure));  // it may quote an item that is not UTF-8
  }
  spdlog::info("job {}: execution {} is {}", number_of(claim.job), claim.execution, name_of(status));
}

}  // namespace lazaret::batch
