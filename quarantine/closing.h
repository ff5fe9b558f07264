// The two ways in which a manifest ends: it is signed off, or its rows are taken back out. Each takes a
// second person, and is checked under the manifest's row lock.
#pragma once

#include "quarantine/desk.h"

namespace lazaret::quarantine {

// Freezes a reconciled manifest and stores its report. A control mismatch needs an `explanation`.
void sign_off(Desk& desk, const std::string& explanation);

// Both this and its approval are refused if a row has changed since it was loaded, or while another manifest
// has left records out because this one had loaded them.
void propose_reversal(store::Transaction& transaction, ManifestId id, const std::string& reason,
                      const Clerk& clerk);

// Deletes exactly the manifest's rows, keeps all of its history, and frees its file.
void approve_reversal(store::Transaction& transaction, ManifestId id, const Clerk& clerk);

void decline_reversal(store::Transaction& transaction, ManifestId id, const std::string& reason,
                      const Clerk& clerk);

}  // namespace lazaret::quarantine
