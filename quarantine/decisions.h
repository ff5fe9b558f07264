// Where decisions about a whole manifest are kept: its sign-off, and its reversal.
#pragma once

#include <optional>
#include <string>

#include "quarantine/case_store.h"

namespace lazaret::quarantine {

struct Decisions {
  std::optional<v1::Decision> sign_off;
  std::optional<v1::Decision> reversal_proposal;  // unless it was declined
  std::optional<v1::Decision> reversal;
};

Decisions load_decisions(store::Sql& sql, ManifestId manifest);
std::map<ManifestId, Decisions> load_decisions(store::Sql& sql, std::span<const ManifestId> manifests);

Manifest::Standing standing_of(bool is_signed_off, bool is_reversal_proposed, bool is_reversed);

// Stores a decision with its event, and updates the manifest's standing. The manifest's row is locked.
// `event` has the action and any detail. `report` goes with a sign-off.
void record_decision(store::Transaction& transaction, const audit::Actor& actor, audit::Event event,
                     const std::string& reason, bool self_approved, const v1::Report* report = nullptr);

// Throws a Refusal if it was not signed off.
v1::Report load_signed_report(store::Sql& sql, ManifestId manifest);

// So that every later report says that someone approved their own work.
void mark_self_approved(store::Transaction& transaction, ManifestId manifest);

}  // namespace lazaret::quarantine
