// A job instance is one piece of work, and keeps its id across restarts. An execution is one attempt at it.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "audit/event.h"

namespace lazaret::batch {

enum class JobId : std::int64_t {};

// Raised whenever a job changes hands. A worker commits only while the job's epoch is the one it was given.
enum class Epoch : std::int64_t {};

inline std::int64_t number_of(JobId id) { return static_cast<std::int64_t>(id); }

enum class Status { kStarting, kStarted, kStopping, kStopped, kFailed, kCompleted, kAbandoned };

std::string_view name_of(Status status);
Status status_named(std::string_view name);

inline bool is_running(Status status) { return status <= Status::kStopping; }

// An execution as the worker that runs it knows it.
struct Claim {
  JobId job;
  std::string job_name;
  std::string parameters;
  int execution;
  Epoch epoch;
  audit::Actor actor;  // who asked for it, and in whose name its events are written
};

// Where a job stands. The steps before `step` are complete, and the rest is about that step.
struct Progress {
  int step = 0;
  std::string checkpoint;
  std::int64_t commits = 0;
  std::int64_t reads = 0;
  std::int64_t skips = 0;
};

// reads = writes + filters + skips.
struct Counts {
  std::int64_t reads = 0;
  std::int64_t writes = 0;
  std::int64_t filters = 0;
  std::int64_t skips = 0;

  Counts& operator+=(const Counts& other) {
    return *this = {reads + other.reads, writes + other.writes, filters + other.filters, skips + other.skips};
  }
  bool operator==(const Counts&) const = default;
};

// Times are microseconds since 1970, or 0 for not yet.
struct StepExecution {
  std::string name;
  Status status;
  std::int64_t started_at;
  std::int64_t ended_at;
  Counts counts;
  std::int64_t commits;
  std::int64_t rollbacks;
};

struct JobExecution {
  int number;
  Status status;
  std::string requested_by;
  std::int64_t created_at;
  std::int64_t started_at;
  std::int64_t ended_at;
  std::string failure;
  std::vector<StepExecution> steps;
};

struct JobInstance {
  Status status;
  Progress progress;
};

// The job has changed hands. This worker must leave it alone.
class Fenced : public std::runtime_error {
 public:
  Fenced() : std::runtime_error("another worker has taken the job over") {}
};

}  // namespace lazaret::batch
