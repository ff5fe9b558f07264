// The request cannot be carried out as it stands, and nothing has changed. Its message is for the user.
#pragma once

#include <stdexcept>
#include <string>

namespace lazaret {

class Refusal : public std::runtime_error {
 public:
  // The API's stable error reasons.
  enum Reason {
    kInvalidRequest,
    kInvalidDefinition,
    kInvalidTarget,
    kUnreadableFile,
    kUploadIncomplete,
    kLayoutMismatch,
    kAmbiguousLayout,
    kControlMismatch,
    kInvalidCorrection,
    kRequestIdReused,
    kInputChanged,
    kNotFound,
    kAlreadyExists,
    kUnauthenticated,
    kNotAllowed,
    kOwnWork,
    kWrongState,
    kTargetChanged,
    kLogInconsistent,
    kStaleEtag,
    kDamagedData,
  };

  Refusal(Reason reason, const std::string& message) : std::runtime_error(message), reason_(reason) {}

  Reason reason() const { return reason_; }
  const char* reason_name() const;  // INVALID_REQUEST and so on

 private:
  Reason reason_;
};

}  // namespace lazaret
