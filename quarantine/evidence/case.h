// A case: a rejected record, and how it stands after all that has been done about it. Pure code, so that the
// service and an auditor's offline check derive the same figures from the same evidence.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "audit/proof/digest.h"
#include "batch/ledger/tally.h"
#include "lazaret/v1/evidence.pb.h"
#include "lazaret/v1/rejection.pb.h"

namespace lazaret::quarantine {

using State = v1::Rejection::State;
using Problems = google::protobuf::RepeatedPtrField<v1::Problem>;

struct Case {
  v1::RejectedRecord record;

  // Before anything is done this is version 0: OPEN, with the problems, key and amount as they came.
  v1::Revision standing;

  // `latest` is the body of its last revision, if it has one. Throws std::runtime_error if either is damaged.
  static Case from(v1::RejectedRecord record, std::optional<std::string_view> latest = std::nullopt);

  std::int64_t line() const { return record.line(); }
  State state() const { return standing.state(); }
  bool is_resolved() const {
    return state() == v1::Rejection::REPROCESSED || state() == v1::Rejection::WRITTEN_OFF;
  }
  bool has_problem(std::string_view code) const;

  // Null if there is none.
  const v1::Change* find_change(v1::Change::Kind kind) const;

  // Code, field and shape of its first problem.
  std::string cause() const;
  std::vector<std::string> codes() const;
  std::vector<std::string> fields() const;

  // With `times` = -1, takes it out again.
  void add_to(ledger::Tally& tally, int times = 1) const;
};

// Sets the revision's key, amount and currency to the record's.
void describe_as_it_came(const v1::RejectedRecord& record, v1::Revision& revision);

std::string encode_problems(std::span<const v1::Problem> problems);

// What the event of a chunk vouches for, and that of a revision. Add them in the order of their lines.
void add_to_digest(proof::Sha256& digest, const v1::RejectedRecord& record);
void add_to_digest(proof::Sha256& digest, std::int64_t line, std::string_view revision_body);

}  // namespace lazaret::quarantine
