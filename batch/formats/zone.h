// Time zones, for timestamps that a file writes without an offset.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "batch/formats/date.h"

namespace lazaret::formats {

class Zone {
 public:
  // `name` is an IANA name such as Europe/London, or UTC. Throws FormatError if there is no such zone.
  explicit Zone(const std::string& name);

  // `local` with this zone's offset. Empty for a time that a change of the clocks skips or repeats.
  // A moment that has an offset of its own keeps it.
  std::optional<Moment> locate(const Moment& local) const;

 private:
  struct Rules;
  std::shared_ptr<const Rules> rules_;
};

// The same instant at offset zero. `moment` must have an offset. On the first and last days of the calendar
// the result can fall in the year 0 or 10000.
Moment to_utc(const Moment& moment);

}  // namespace lazaret::formats
