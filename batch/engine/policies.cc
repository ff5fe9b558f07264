#include "batch/engine/policies.h"

#include <fmt/format.h>

#include <algorithm>

namespace lazaret::batch {

std::string LimitSkipPolicy::limit() const {
  if (percent_ == 0) return fmt::format("the limit of {}", count_);
  return fmt::format("the limit of {} or {}% of those read, whichever is more", count_, percent_);
}

std::chrono::milliseconds RetryPolicy::delay(int retry) const {
  constexpr int kMaxDoublings = 20;
  return std::min(max_delay, first_delay * (1 << std::clamp(retry - 1, 0, kMaxDoublings)));
}

}  // namespace lazaret::batch
