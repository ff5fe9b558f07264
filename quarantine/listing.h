// Cases as the API shows them.
#pragma once

#include <span>
#include <vector>

#include "quarantine/case_reader.h"

namespace lazaret::quarantine {

// Shows the cases of one manifest.
class Presenter {
 public:
  Presenter(store::Transaction& transaction, const Manifest& manifest, CaseReader& reader)
      : transaction_(transaction), manifest_(manifest), reader_(reader) {}

  // What needs the target table is left out if the table has since gone or changed.
  std::vector<v1::Rejection> present(std::span<const FoundCase> cases, bool with_fields);

 private:
  void add_fields(const Case& one, v1::Rejection& rejection);
  void add_collisions(std::span<const FoundCase> cases, std::vector<v1::Rejection>& rejections);

  store::Transaction& transaction_;
  const Manifest& manifest_;
  CaseReader& reader_;
};

// One page. Moves `query` past it, and says whether there may be more.
bool list_rejections(store::Transaction& transaction, CaseQuery& query, bool with_fields,
                     v1::ListRejectionsResponse& response);

// With its fields and its history. Throws a Refusal if that line was never rejected.
v1::Rejection get_rejection(store::Transaction& transaction, const Manifest& manifest, std::int64_t line);

}  // namespace lazaret::quarantine
