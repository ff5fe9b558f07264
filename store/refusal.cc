#include "store/refusal.h"

namespace lazaret {

const char* Refusal::reason_name() const {
  switch (reason_) {
    case kInvalidRequest: return "INVALID_REQUEST";
    case kInvalidDefinition: return "INVALID_DEFINITION";
    case kInvalidTarget: return "INVALID_TARGET";
    case kUnreadableFile: return "UNREADABLE_FILE";
    case kUploadIncomplete: return "UPLOAD_INCOMPLETE";
    case kLayoutMismatch: return "LAYOUT_MISMATCH";
    case kAmbiguousLayout: return "AMBIGUOUS_LAYOUT";
    case kControlMismatch: return "CONTROL_MISMATCH";
    case kInvalidCorrection: return "INVALID_CORRECTION";
    case kRequestIdReused: return "REQUEST_ID_REUSED";
    case kInputChanged: return "INPUT_CHANGED";
    case kNotFound: return "NOT_FOUND";
    case kAlreadyExists: return "ALREADY_EXISTS";
    case kUnauthenticated: return "UNAUTHENTICATED";
    case kNotAllowed: return "NOT_ALLOWED";
    case kOwnWork: return "OWN_WORK";
    case kWrongState: return "WRONG_STATE";
    case kTargetChanged: return "TARGET_CHANGED";
    case kLogInconsistent: return "LOG_INCONSISTENT";
    case kStaleEtag: return "STALE_ETAG";
    case kDamagedData: return "DAMAGED_DATA";
  }
  return "INTERNAL";
}

}  // namespace lazaret
