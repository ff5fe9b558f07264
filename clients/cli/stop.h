// How a command ends.
#pragma once

#include <stdexcept>
#include <string>

namespace lazaret::cli {

enum ExitStatus {
  kDone = 0,
  kFailed = 1,
  kRefused = 2,
  kExceptionsOpen = 3,
  kImportedBefore = 4,
  kTryAgain = 75,
};

// Ends the command, with a message for the user.
class Stop : public std::runtime_error {
 public:
  Stop(ExitStatus status, const std::string& message) : std::runtime_error(message), status_(status) {}
  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

}  // namespace lazaret::cli
