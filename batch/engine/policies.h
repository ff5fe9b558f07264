// How a chunked step deals with bad items and with failures.
#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>

namespace lazaret::batch {

// Counts are over the step's whole life, across restarts, up to and including this item.
struct Skip {
  const std::string& fault;
  std::int64_t read_count;
  std::int64_t skip_count;
};

// Asked once for each bad item, in input order. A refusal fails the step with SkipLimitExceeded.
class SkipPolicy {
 public:
  virtual ~SkipPolicy() = default;

  virtual bool should_skip(const Skip& skip) const = 0;

  // Completes "... is more than", for the message of the failure.
  virtual std::string limit() const { return "the skip policy allows"; }
};

// Allows max(`count`, `percent` of the items read so far).
class LimitSkipPolicy : public SkipPolicy {
 public:
  explicit LimitSkipPolicy(std::int64_t count, int percent = 0) : count_(count), percent_(percent) {}

  bool should_skip(const Skip& skip) const override {
    return skip.skip_count <= count_ || skip.skip_count * 100 <= skip.read_count * percent_;
  }
  std::string limit() const override;

 private:
  std::int64_t count_;
  int percent_;
};

class AlwaysSkipPolicy final : public SkipPolicy {
 public:
  bool should_skip(const Skip& /*skip*/) const override { return true; }
};

class NeverSkipPolicy final : public LimitSkipPolicy {
 public:
  NeverSkipPolicy() : LimitSkipPolicy(0) {}
};

// A chunk that fails with a store::TemporaryError is read and written again, in a new transaction.
struct RetryPolicy {
  int limit = 3;  // for each chunk
  std::chrono::milliseconds first_delay{100};
  std::chrono::milliseconds max_delay{5000};

  // Doubles with each retry, which counts from 1.
  std::chrono::milliseconds delay(int retry) const;
};

// Sees every failure of a chunk, after its rollback. It may log it, or throw the same or another in its
// place. It cannot swallow one: the chunk is retried or the step fails, and no item is passed over.
class ExceptionHandler {
 public:
  virtual ~ExceptionHandler() = default;

  // Called while `failure` is being handled, so `throw;` works.
  virtual void handle(const std::exception& failure) = 0;
};

class SkipLimitExceeded : public std::runtime_error {
 public:
  explicit SkipLimitExceeded(const std::string& why) : std::runtime_error("SkipLimitExceeded: " + why) {}
};

class SkipPolicyFailed : public std::runtime_error {
 public:
  SkipPolicyFailed(const std::exception& policy_error, const std::string& item_fault)
      : std::runtime_error("SkipPolicyFailed: " + std::string(policy_error.what()) + "\nIt was asked about " +
                           item_fault) {}
};

}  // namespace lazaret::batch
