// Holds all that is stored about one manifest against the audit events that vouch for it, and recomputes its
// figures from that evidence alone. It is the same whether the evidence is in the database or in a pack.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "audit/proof/entry.h"
#include "batch/formats/byte_source.h"
#include "batch/ledger/controls.h"
#include "quarantine/evidence/case.h"

namespace lazaret::quarantine {

class Dossier {
 public:
  virtual ~Dossier() = default;

  // A serialized v1::Submission.
  virtual std::string submission() = 0;

  // The file as it was uploaded.
  virtual void read_file(const formats::ByteSink& sink) = 0;

  // By number, by line and by event.
  virtual void for_each_receipt(const std::function<void(const v1::StoredReceipt&)>& visit) = 0;
  virtual void for_each_case(const std::function<void(const v1::StoredCase&)>& visit) = 0;
  virtual void for_each_paper(const std::function<void(const v1::StoredPaper&)>& visit) = 0;
};

struct Findings {
  v1::Submission submission;
  v1::Execution::Status status = v1::Execution::STARTING;
  ledger::Tally tally;
  std::vector<ledger::StatedTotal> stated_totals;
  bool is_signed_off = false;
  bool is_reversal_proposed = false;
  bool is_reversed = false;
};

// `events` are all of the manifest's, in the order written, with their detail parsed. Throws
// proof::Discrepancy for the first thing that differs.
Findings examine(Dossier& dossier, std::span<const proof::Entry> events);

// Fills in the counts, totals, controls and outcome of a report whose submission, status and reversal are
// set.
void reconcile(v1::Report& report, const ledger::Tally& tally,
               std::span<const ledger::StatedTotal> stated_totals);

}  // namespace lazaret::quarantine
