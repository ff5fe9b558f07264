// Where a manifest's receipts and its tally are kept.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "audit/event.h"
#include "batch/import/manifest.h"
#include "batch/ledger/controls.h"
#include "batch/ledger/tally.h"

namespace lazaret::imports {

// A report has a line for each. So many means that some other column was taken for the currency.
constexpr std::int64_t kMaxCurrencies = 1000;

// Collects what one transaction did with the lines that it did not reject.
class Posting {
 public:
  // A reprocess moves its records' sums out of the quarantine itself, so its posting is only the receipt.
  enum Kind { kImport, kReprocess };

  Posting(ManifestId manifest, Kind kind, bool totals_rows_are_controls = false)
      : manifest_(manifest), kind_(kind), totals_rows_are_controls_(totals_rows_are_controls) {}

  void add(const ledger::Entry& entry);

  // Stores the receipt, adds to the tally, and puts the receipt's number and digest in `event`.
  void post(store::Transaction& transaction, audit::Event& event) const;

 private:
  ManifestId manifest_;
  Kind kind_;
  bool totals_rows_are_controls_;
  ledger::ReceiptWriter receipt_;
  ledger::Tally tally_;
  std::vector<ledger::StatedTotal> stated_totals_;
};

void add_to_tally(store::Transaction& transaction, ManifestId manifest, const ledger::Tally& change);

// With the causes added together, unless they are asked for.
ledger::Tally load_tally(store::Sql& sql, ManifestId manifest, bool by_cause = false);
std::map<ManifestId, ledger::Tally> load_tallies(store::Sql& sql, std::span<const ManifestId> manifests,
                                                 bool by_cause = false);

using StatedTotals = std::vector<ledger::StatedTotal>;
StatedTotals load_stated_totals(store::Sql& sql, ManifestId manifest);
std::map<ManifestId, StatedTotals> load_stated_totals(store::Sql& sql, std::span<const ManifestId> manifests);

// In order, a few at a time, so that `visit` may be slow without holding a connection of the database's.
void for_each_receipt(store::Sql& sql, ManifestId manifest,
                      const std::function<void(const v1::StoredReceipt&)>& visit);

}  // namespace lazaret::imports
