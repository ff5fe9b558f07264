#include "quarantine/evidence/examination.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "audit/proof/checkpoint.h"

namespace lazaret::quarantine {
namespace {

using proof::Entry;
using Events = std::span<const Entry>;

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw proof::Discrepancy(otherwise);
}

std::vector<const Entry*> carrying(Events events, const std::string& detail) {
  std::vector<const Entry*> found;
  for (const Entry& event : events) {
    if (event.detail.contains(detail)) found.push_back(&event);
  }
  return found;
}

void follow_events(Events events, Findings& findings) {
  using v1::Execution;
  static const std::map<std::string_view, Execution::Status> kStatusAfter = {
      {"job_launched", Execution::STARTING},       {"job_restarted", Execution::STARTING},
      {"job_started", Execution::STARTED},         {"job_stopped", Execution::STOPPED},
      {"job_stop_requested", Execution::STOPPING}, {"job_failed", Execution::FAILED},
      {"job_completed", Execution::COMPLETED},     {"job_abandoned", Execution::ABANDONED}};
  for (const Entry& event : events) {
    if (kStatusAfter.contains(event.action)) findings.status = kStatusAfter.at(event.action);
    findings.is_signed_off |= event.action == "signed_off";
    findings.is_reversed |= event.action == "reversed";
    if (event.action.starts_with("revers")) {
      findings.is_reversal_proposed = event.action == "reversal_proposed";
    }
  }
}

void check_submission(Dossier& dossier, Events events, Findings& findings) {
  const auto admitted = std::ranges::find(events, "manifest_admitted", &Entry::action);
  require(admitted != events.end(), "No event admitted it.");
  const auto pinned = dossier.submission();
  require(proof::sha256_hex(pinned) == (*admitted)["submission_sha256"] &&
              findings.submission.ParseFromString(pinned),
          "Its definition, layout or controls are not those that were admitted.");
  proof::Sha256 digest;
  dossier.read_file([&](std::string_view bytes) { digest.add(bytes); });
  require(digest.finish_hex() == (*admitted)["input_sha256"],
          "Its stored file is not the file that was admitted.");
}

void check_receipts(Dossier& dossier, Events events, Findings& findings) {
  const auto vouchers = carrying(events, "receipt");
  std::size_t count = 0;
  dossier.for_each_receipt([&](const v1::StoredReceipt& receipt) {
    const Entry* event = count < vouchers.size() ? vouchers[count++] : nullptr;
    require(event != nullptr && (*event)["receipt"] == std::to_string(receipt.number()) &&
                (*event)["receipt_sha256"] == proof::sha256_hex(receipt.body()) &&
                receipt.is_reprocess() == (event->action == "reprocessed"),
            fmt::format("Receipt {} is not the one that was logged.", count));
    if (receipt.is_reprocess()) return;
    ledger::read_receipt(receipt.body(), [&](const ledger::Entry& entry) {
      findings.tally.add(entry);
      if (entry.mark == ledger::Mark::kTotals && entry.amount &&
          findings.submission.layout().totals_row_is_control()) {
        findings.stated_totals.push_back({entry.line, std::string(entry.currency), *entry.amount});
      }
    });
  });
  require(count == vouchers.size(), fmt::format("Receipt {} is missing.", count + 1));
}

void check_cases(Dossier& dossier, Events events, Findings& findings) {
  const auto chunks = carrying(events, "rejections_sha256");
  auto chunk = chunks.begin();
  proof::Sha256 rejections;
  const auto close_chunks_before = [&](std::int64_t line) {
    for (; chunk != chunks.end() && std::stoll((**chunk)["last_rejected_line"]) < line; ++chunk) {
      require(rejections.finish_hex() == (**chunk)["rejections_sha256"],
              fmt::format("A rejection on lines {} to {} was changed, removed or added.",
                          (**chunk)["first_rejected_line"], (**chunk)["last_rejected_line"]));
    }
  };
  std::map<std::int64_t, proof::Sha256> revisions;
  for (const Entry* event : carrying(events, "revisions_sha256")) revisions[event->id];

  dossier.for_each_case([&](const v1::StoredCase& stored) {
    const auto line = stored.record().line();
    close_chunks_before(line);
    require(chunk != chunks.end(), fmt::format("No event rejected line {}.", line));
    add_to_digest(rejections, stored.record());
    std::int64_t previous = 0;
    for (const auto& step : stored.steps()) {
      require(
          revisions.contains(step.event_id()) && std::exchange(previous, step.event_id()) < step.event_id(),
          fmt::format("The history of line {} is not as it was logged.", line));
      add_to_digest(revisions.at(step.event_id()), line, step.body());
    }
    Case::from(stored.record(), stored.steps().empty()
                                    ? std::nullopt
                                    : std::optional<std::string_view>(stored.steps().rbegin()->body()))
        .add_to(findings.tally);
  });
  close_chunks_before(INT64_MAX);
  for (const Entry* event : carrying(events, "revisions_sha256")) {
    require(revisions.at(event->id).finish_hex() == (*event)["revisions_sha256"],
            fmt::format("What {} {} on lines {} to {} (event {}) was changed or removed.", event->actor,
                        event->action, (*event)["first_line"], (*event)["last_line"], event->id));
  }
}

void check_papers(Dossier& dossier, Events events) {
  const auto vouchers = carrying(events, "paper_sha256");
  std::size_t count = 0;
  dossier.for_each_paper([&](const v1::StoredPaper& paper) {
    const Entry* event = count < vouchers.size() ? vouchers[count++] : nullptr;
    require(
        event != nullptr && event->id == paper.event_id() && event->action == paper.action() &&
            (*event)["paper_sha256"] == proof::sha256_hex(paper.body()) &&
            (*event)["report_sha256"] == (paper.report().empty() ? "" : proof::sha256_hex(paper.report())),
        fmt::format("Its record of `{}` is not the one that was logged.", paper.action()));
  });
  if (count < vouchers.size()) {
    throw proof::Discrepancy(fmt::format("Its record of `{}` is missing.", vouchers[count]->action));
  }
}

v1::Report::Outcome outcome_of(const v1::Report& report) {
  const v1::Counts& counts = report.counts();
  const auto ties = [](const v1::Control& control) { return control.result() == v1::Control::TIED; };
  if (report.has_reversal()) return v1::Report::REVERSED;
  if (report.status() != v1::Execution::COMPLETED) return v1::Report::INCOMPLETE;
  if (counts.rejected() > counts.written_off()) return v1::Report::EXCEPTIONS_OPEN;
  if (!std::ranges::all_of(report.controls(), ties)) return v1::Report::CONTROL_MISMATCH;
  return counts.rejected() + counts.corrected() > 0 ? v1::Report::RECONCILED_WITH_EXCEPTIONS
                                                    : v1::Report::FULLY_ACCEPTED;
}

}  // namespace

Findings examine(Dossier& dossier, Events events) {
  Findings findings;
  follow_events(events, findings);
  check_submission(dossier, events, findings);
  check_receipts(dossier, events, findings);
  check_cases(dossier, events, findings);
  check_papers(dossier, events);
  return findings;
}

void reconcile(v1::Report& report, const ledger::Tally& tally,
               std::span<const ledger::StatedTotal> stated_totals) {
  const v1::Layout& layout = report.submission().layout();
  *report.mutable_counts() = tally.counts();
  report.clear_totals();
  if (!layout.amount().empty()) tally.add_totals(*report.mutable_totals(), layout.amount_scale());
  *report.mutable_controls() = report.submission().controls();
  for (auto& control : *report.mutable_controls()) ledger::evaluate(control, tally, layout);
  for (auto& control : ledger::evaluate_totals_rows(stated_totals, tally, layout)) {
    *report.add_controls() = std::move(control);
  }
  for (auto& control : *report.mutable_controls()) {
    if (!report.uncounted().empty()) control.set_result(v1::Control::PENDING);
  }
  report.set_outcome(outcome_of(report));
}

}  // namespace lazaret::quarantine
