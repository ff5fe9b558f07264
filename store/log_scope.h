// What a thread is working on, so that each line that it logs can say so.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>

namespace lazaret::store {

struct LogFields {
  std::string call;
  std::string user;
  std::string request_id;
  std::optional<std::int64_t> manifest_id;
};

// In force on its thread while it lives. It is asked only when a line is logged.
class LogScope {
 public:
  explicit LogScope(std::function<LogFields()> describe)
      : describe_(std::move(describe)), outer_(std::exchange(innermost_, this)) {}
  LogScope(const LogScope&) = delete;
  ~LogScope() { innermost_ = outer_; }

  // An import's job has its manifest's id.
  static LogScope about(std::int64_t manifest_id) {
    return LogScope([manifest_id] { return LogFields{.manifest_id = manifest_id}; });
  }

  static LogFields current() { return innermost_ != nullptr ? innermost_->describe_() : LogFields(); }

 private:
  static inline thread_local const LogScope* innermost_ = nullptr;

  std::function<LogFields()> describe_;
  const LogScope* outer_;
};

}  // namespace lazaret::store
