// How a call of the client fails. There is a type for each failure that callers treat differently.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace lazaret::client {

// what() is for people. An Error of none of the kinds below is a fault in the server, and changed nothing.
class Error : public std::runtime_error {
 public:
  Error(std::string reason, const std::string& message)
      : std::runtime_error(message), reason_(std::move(reason)) {}

  // For programs: one of those in lazaret.proto, TIMED_OUT, or CANNOT_READ for a file on this machine.
  const std::string& reason() const { return reason_; }

 private:
  std::string reason_;
};

// Nothing changed, and the same call would be refused again.
class Refused : public Error {
 public:
  using Error::Error;
};

// The server or its database is away. A change may have been made: send it again with the same request_id.
class Unavailable : public Error {
 public:
  explicit Unavailable(const std::string& message) : Error("TRY_AGAIN", message) {}
};

// The client's deadline passed. As with Unavailable, a change may have been made.
class TimedOut : public Error {
 public:
  TimedOut() : Error("TIMED_OUT", "The deadline has passed. What the server has begun goes on.") {}
};

}  // namespace lazaret::client
