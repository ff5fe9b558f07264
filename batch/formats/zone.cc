#include "batch/formats/zone.h"

#include <cctz/civil_time.h>
#include <cctz/time_zone.h>
#include <fmt/format.h>

#include <chrono>

#include "batch/formats/format_error.h"
#include "batch/formats/text.h"

namespace lazaret::formats {
namespace {

// cctz opens whatever it is given as a file. Each part of an IANA name starts with a capital and has no
// point, which rules out paths and the other things kept beside the zones: localtime, posixrules, right/,
// zone.tab.
bool looks_like_zone(std::string_view name) {
  constexpr std::size_t kMaxNameBytes = 64;
  if (name.size() > kMaxNameBytes || name == "Factory") return false;
  bool starts_part = true;
  for (const char c : name) {
    const bool allowed =
        starts_part ? c >= 'A' && c <= 'Z'
                    : is_ascii_letter(c) || is_digit(c) || c == '/' || c == '_' || c == '+' || c == '-';
    if (!allowed) return false;
    starts_part = c == '/';
  }
  return !starts_part;
}

}  // namespace

struct Zone::Rules {
  cctz::time_zone zone;
};

Zone::Zone(const std::string& name) {
  cctz::time_zone zone;
  if (!looks_like_zone(name) || !cctz::load_time_zone(name, &zone)) {
    throw FormatError(
        fmt::format("\"{}\" is not a time zone. Use a name such as Europe/London, America/New_York or UTC.",
                    excerpt(name)));
  }
  rules_ = std::make_shared<const Rules>(Rules{zone});
}

std::optional<Moment> Zone::locate(const Moment& local) const {
  if (local.offset_seconds) return local;
  const cctz::civil_second clock(local.year, local.month, local.day, 0, 0, local.microseconds / 1'000'000);
  const cctz::time_zone::civil_lookup found = rules_->zone.lookup(clock);
  if (found.kind != cctz::time_zone::civil_lookup::UNIQUE) return std::nullopt;
  Moment located = local;
  located.offset_seconds = rules_->zone.lookup(found.pre).offset;
  return located;
}

Moment to_utc(const Moment& moment) {
  Moment utc = Moment::at(moment.date() + std::chrono::microseconds(moment.microseconds) -
                          std::chrono::seconds(moment.offset_seconds.value()));
  utc.offset_seconds = 0;
  return utc;
}

}  // namespace lazaret::formats
