// The one way into the service, for every transport. It authenticates the caller, looks the call up in the
// one table of calls and roles, runs its handler, and turns whatever that throws into a status. Thread-safe.
#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>

#include "service/api/call.h"

namespace lazaret::service {

struct Failure {
  // gRPC's status codes.
  enum Code {
    kInvalidArgument = 3,
    kNotFound = 5,
    kAlreadyExists = 6,
    kPermissionDenied = 7,
    kFailedPrecondition = 9,
    kAborted = 10,
    kUnimplemented = 12,
    kInternal = 13,
    kUnavailable = 14,
    kDataLoss = 15,
    kUnauthenticated = 16,
  };

  Code code;
  std::string reason;
  std::string message;   // short enough for gRPC's metadata
  std::string question;  // a serialized v1::Question, or empty
};

// The token in an Authorization header, or empty.
std::string bearer_token(std::string_view header);

// Call it only while an exception is being handled.
Failure describe_current_exception();

class Api {
 public:
  explicit Api(Backend backend) : backend_(std::move(backend)) {}

  // `secret` is a token or a session's. Empty if the call succeeded.
  std::optional<Failure> call(std::string_view name, const std::string& secret, Exchange& exchange);

  // Exchanges a token for a session's secret. Throws a Refusal.
  std::string sign_in(const std::string& token, std::chrono::seconds lifetime);
  void sign_out(const std::string& secret) { close_session(backend_.database, secret); }

  // Failed sign-ins are logged as one event a minute at most, so that they cannot flood the log.
  void log_failed_sign_ins();

 private:
  [[noreturn]] void refuse_stranger();

  Backend backend_;
  std::mutex mutex_;
  std::int64_t failed_sign_ins_ = 0;
  std::optional<std::chrono::steady_clock::time_point> logged_sign_ins_at_;
};

}  // namespace lazaret::service
