// Writing to the audit log. An event is inserted in the transaction that makes the change, so it exists
// exactly if the change does. Writers never wait for each other: the sealer orders their events afterwards.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "store/database.h"

namespace lazaret::audit {

struct Actor {
  std::string name;
  std::string token_issuer;

  // For what the service does by itself. No user can have this name.
  static Actor service() { return {"lazaretd", ""}; }
};

struct Event {
  std::string action;
  std::optional<std::int64_t> subject;  // the job, which for an import is the manifest
  std::map<std::string, std::string> detail;
};

// Returns the event's id.
std::int64_t append(store::Sql& sql, const Actor& actor, const Event& event);

}  // namespace lazaret::audit
