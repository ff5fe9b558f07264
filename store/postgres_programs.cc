#include "store/postgres_programs.h"

#include <fmt/format.h>

#include <cstdlib>

#include "store/child_process.h"

namespace lazaret::store {
namespace {

namespace fs = std::filesystem;

constexpr int kOldestMajor = 15;
constexpr int kNewestMajor = 99;

// From "postgres (PostgreSQL) 18.1". 0 if it says no such thing.
int major_of(const fs::path& folder) {
  constexpr std::string_view kBefore = "(PostgreSQL) ";
  const auto said = output_of({folder / "postgres", "--version"});
  const auto at = said.find(kBefore);
  return at == std::string::npos ? 0 : std::atoi(said.c_str() + at + kBefore.size());
}

}  // namespace

std::vector<PostgresPrograms> installed_postgres(const fs::path& chosen) {
  std::vector<PostgresPrograms> found;
  if (!chosen.empty()) {
    found.push_back({major_of(fs::absolute(chosen)), fs::absolute(chosen)});
    if (found[0].major < kOldestMajor) {
      throw std::runtime_error(fmt::format("{} does not hold the programs of PostgreSQL {} or later",
                                           chosen.string(), kOldestMajor));
    }
  }
  for (int major = kNewestMajor; major >= kOldestMajor; --major) {
    const fs::path folder = fmt::format("/usr/lib/postgresql/{}/bin", major);
    if (fs::exists(folder / "postgres")) found.push_back({major, folder});
  }
  if (!found.empty()) return found;
  throw std::runtime_error(
      fmt::format("PostgreSQL {} or later is not installed: install the package postgresql, name its bin "
                  "folder with --postgres-bin, or give --database",
                  kOldestMajor));
}

}  // namespace lazaret::store
