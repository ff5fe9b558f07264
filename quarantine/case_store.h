// Where cases are kept: finding them, and adding to their history.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "audit/event.h"
#include "batch/import/manifest.h"
#include "quarantine/evidence/case.h"

namespace lazaret::quarantine {

using imports::Manifest;
using imports::ManifestId;

inline const std::vector<State> kUnresolved = {v1::Rejection::OPEN, v1::Rejection::PROPOSED,
                                               v1::Rejection::APPROVED};

// The definitions whose manifests a user may see. Empty for all.
using Scope = std::vector<std::string>;

struct CaseQuery {
  std::optional<ManifestId> manifest;  // or else all in `scope`
  Scope scope;
  v1::RejectionFilter filter;      // but for `where`, which takes a CaseReader
  std::string condition = "true";  // more SQL, on `r`

  // Paging: the cases after this one, up to a count or a size, whichever comes first. There is always room
  // for one.
  ManifestId after_manifest{};
  std::int64_t after_line = 0;
  std::int64_t skip = 0;
  int limit = 10'000;
  std::size_t max_bytes = 8 << 20;
};

struct FoundCase : Case {
  ManifestId manifest;
  std::int64_t created_at;  // microseconds since 1970
};

// The next page, by manifest and line. Moves `query` past it. Empty at the end.
std::vector<FoundCase> next_cases(store::Sql& sql, CaseQuery& query);

void for_each_page(store::Sql& sql, CaseQuery query, auto visit) {
  for (auto cases = next_cases(sql, query); !cases.empty(); cases = next_cases(sql, query)) visit(cases);
}

// For a statement that names lines. Until it has statistics of a new manifest, the planner takes it to have
// one case, and reads them all in search of the lines. With the id hidden, it goes by the average manifest.
constexpr const char* kIsOfManifest = "manifest_id = (select $1::bigint)";

// Oldest first.
std::map<std::int64_t, std::vector<v1::StoredCase::Step>> load_histories(store::Sql& sql, ManifestId manifest,
                                                                         std::int64_t first_line,
                                                                         std::int64_t last_line);

constexpr std::size_t kEtagLength = 20;

// Stands for these cases in these versions. For one case it is that rejection's etag.
class Etag {
 public:
  explicit Etag(ManifestId manifest) { digest_.add_field(batch::number_of(manifest)); }

  Etag& add(const Case& one);
  std::string finish();

 private:
  proof::Sha256 digest_;
};

// Gathers one action on some cases of one manifest, whose row is locked.
class Reviser {
 public:
  Reviser(store::Transaction& transaction, ManifestId manifest, audit::Actor actor);

  // Makes `next` the case's standing, as its next version. Take cases in the order of their lines.
  void revise(Case& one, v1::Revision next, const std::string& action, const std::string& note);

  // Stores what was revised since the last call, if anything was, with the tally and with `event`.
  void save(audit::Event event);
  void discard();

 private:
  struct Revised {
    Case after;
    std::string body;
  };

  store::Transaction& transaction_;
  const ManifestId manifest_;
  const audit::Actor actor_;
  google::protobuf::Timestamp now_;
  ledger::Tally change_;
  std::vector<Revised> revised_;
};

}  // namespace lazaret::quarantine
