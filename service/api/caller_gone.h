// There is no point in going on with a call.
#pragma once

#include <stdexcept>

namespace lazaret::service {

class CallerGone : public std::runtime_error {
 public:
  CallerGone() : std::runtime_error("The call was cancelled, or the service is stopping.") {}
};

}  // namespace lazaret::service
