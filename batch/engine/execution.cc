#include "batch/engine/execution.h"

#include <algorithm>
#include <array>

namespace lazaret::batch {
namespace {

constexpr std::array<std::string_view, 7> kNames = {"STARTING", "STARTED",   "STOPPING", "STOPPED",
                                                    "FAILED",   "COMPLETED", "ABANDONED"};

}  // namespace

std::string_view name_of(Status status) { return kNames.at(static_cast<std::size_t>(status)); }

Status status_named(std::string_view name) {
  const auto* found = std::ranges::find(kNames, name);
  if (found == kNames.end()) throw std::invalid_argument("no such status");
  return static_cast<Status>(found - kNames.begin());
}

}  // namespace lazaret::batch
