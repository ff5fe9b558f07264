// Which of the installed versions of PostgreSQL runs an embedded cluster.
#pragma once

#include <filesystem>
#include <vector>

namespace lazaret::store {

struct PostgresPrograms {
  int major;
  std::filesystem::path folder;
};

// In order of preference: those in `chosen`, unless that is empty, and then Debian's from the newest down to
// 15. Throws std::runtime_error if there are none, or if `chosen` does not hold such programs.
std::vector<PostgresPrograms> installed_postgres(const std::filesystem::path& chosen);

}  // namespace lazaret::store
