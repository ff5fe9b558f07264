#include "quarantine/closing.h"

#include <fmt/format.h>

#include "batch/engine/job_repository.h"
#include "quarantine/decisions.h"
#include "quarantine/ids.h"
#include "quarantine/loaded_rows.h"
#include "quarantine/report.h"
#include "store/locks.h"

namespace lazaret::quarantine {
namespace {

[[noreturn]] void refuse(const Manifest& manifest, const std::string& why) {
  throw Refusal(Refusal::kWrongState, fmt::format("Manifest {} {}", manifest.number(), why));
}

// Returns whether it is the clerk's own work, where that is allowed.
bool check_second_person(const Clerk& clerk, const std::string& first_person, const std::string& otherwise) {
  if (clerk.actor.name == first_person && !clerk.may_approve_own_work) {
    throw Refusal(Refusal::kOwnWork, otherwise);
  }
  return clerk.actor.name == first_person;
}

Manifest lock_for_reversal(store::Transaction& transaction, ManifestId id) {
  Manifest manifest = imports::lock_manifest(transaction, id);
  if (manifest.standing == Manifest::Standing::kReversed) refuse(manifest, "was reversed already.");
  if (batch::is_running(batch::JobRepository(transaction).lock(id))) {
    refuse(manifest, "is still being imported. Stop it first.");
  }
  return manifest;
}

// Such records were left out for good on the strength of these rows, and would be lost with them.
void refuse_if_relied_on(store::Transaction& transaction, const Manifest& manifest, const LoadedRows& rows) {
  const auto reliant = transaction.exec(fmt::format(R"(
      with others as (
        select m.id from lazaret.manifest m where target_id = $2 and id <> $1 and standing <> 'reversed'),
      left_out as (
        select p.manifest_id, p.line, p.of_manifest = $1 as is_ours, p.key
        from lazaret.repeat p left join lazaret.rejection r using (manifest_id, line)
        where p.manifest_id in (select id from others) and coalesce(r.state, 'WRITTEN_OFF') = 'WRITTEN_OFF'
        union all
        select manifest_id, line, null, key from lazaret.rejection
        where manifest_id in (select id from others) and state = 'WRITTEN_OFF' and 'DUPLICATE_KEY' = any (codes))
      select manifest_id, count(*), min(line) from left_out
      where is_ours or exists (select from {} e where e.key = left_out.key and e.key <> 'line:' || e.line)
      group by 1 order by 1 limit 1)",
                                                    rows.table()),
                                        manifest.id, manifest.target_id);
  if (reliant.empty()) return;
  const auto [other, count, line] = reliant[0].as<std::int64_t, std::int64_t, std::int64_t>();
  refuse(manifest, fmt::format("cannot be reversed while manifest {0} relies on it: {1} of its records, from "
                               "line {2}, were skipped or written off as repeats of these rows, and would be "
                               "lost. Reverse manifest {0} first, or undo those write-offs.",
                               other, count, line));
}

// A key alone does not say whose row it is, if the table was emptied and a later import has loaded it again.
void refuse_if_loaded_again(store::Transaction& transaction, const Manifest& manifest,
                            const LoadedRows& rows) {
  if (imports::inspect(transaction, manifest.submission.table()).records_origin()) return;
  transaction.exec(fmt::format("create index on {} (key)", rows.table()));
  for (const auto row : transaction.exec(R"(
           select m.id from lazaret.manifest m join lazaret.target t on t.id = target_id
           where m.id > $1 and (t.id = $2 or t.name = $3) and standing <> 'reversed')",
                                         manifest.id, manifest.target_id, manifest.submission.table())) {
    const Manifest later = imports::load_manifest(transaction, row.get<ManifestId>(0));
    if (later.layout().key().empty()) continue;
    list_ids(transaction, later, v1::ListIdsRequest::ACCEPTED, [&](const v1::ListIdsResponse& page) {
      store::Array keys;
      for (const auto& id : page.ids()) keys.add(id.key());
      const auto shared = transaction.exec(
          fmt::format("select key from {} where key = any ($1) limit 1", rows.table()), keys);
      if (shared.empty()) return;
      refuse(manifest, fmt::format("cannot be reversed: the row with the key {} is now that of manifest {}, "
                                   "which loaded it again.",
                                   shared[0].text(0), later.number()));
    });
  }
}

void refuse_unless_unchanged(const Manifest& manifest, const v1::TargetCheck& check) {
  if (check.result() == v1::TargetCheck::NOT_CHECKABLE) {
    refuse(manifest,
           "cannot be reversed: its table has neither a key nor the columns lazaret_manifest and "
           "lazaret_line, so its rows cannot be told from others.");
  }
  if (check.result() == v1::TargetCheck::DIFFERS) {
    throw Refusal(
        Refusal::kTargetChanged,
        fmt::format(
            "Manifest {} cannot be reversed: {} of its rows changed since they were loaded. The first: {}",
            manifest.number(), check.differing(), check.differences(0)));
  }
}

v1::Decision pending_proposal(store::Transaction& transaction, const Manifest& manifest) {
  if (manifest.standing != Manifest::Standing::kReversalProposed) {
    refuse(manifest, "has no reversal awaiting approval. Someone must propose one first.");
  }
  return load_decisions(transaction, manifest.id).reversal_proposal.value();
}

}  // namespace

void sign_off(Desk& desk, const std::string& explanation) {
  const Manifest& manifest = desk.manifest();
  const bool is_own = check_second_person(desk.clerk(), manifest.submission.submitted_by(),
                                          "You imported this file, so a second person must sign it off.");
  v1::Report report = build_report(desk.transaction(), manifest, Detail::kFull);
  if (report.outcome() == v1::Report::EXCEPTIONS_OPEN) {
    refuse(manifest, fmt::format("has rejections that are neither reprocessed nor written off: {}.",
                                 report.counts().rejected() - report.counts().written_off()));
  }
  if (report.outcome() == v1::Report::CONTROL_MISMATCH && explanation.empty()) {
    refuse(manifest,
           "does not tie to its controls. To sign it off all the same, give an explanation (--explain).");
  }
  if (!explanation.empty()) require_reason(explanation, "Signing off a mismatch");
  report.set_self_approved(report.self_approved() || is_own);
  record_decision(
      desk.transaction(), desk.clerk().actor,
      {"signed_off", manifest.number(), {{"outcome", v1::Report::Outcome_Name(report.outcome())}}},
      explanation, is_own, &report);
}

void propose_reversal(store::Transaction& transaction, ManifestId id, const std::string& reason,
                      const Clerk& clerk) {
  require_reason(reason, "A reversal");
  const Manifest manifest = lock_for_reversal(transaction, id);
  if (manifest.standing == Manifest::Standing::kReversalProposed) {
    refuse(manifest, "has a reversal awaiting approval already.");
  }
  LoadedRows rows(transaction, manifest, LoadedRows::Purpose::kReversal);
  refuse_unless_unchanged(manifest, rows.compare());
  refuse_if_relied_on(transaction, manifest, rows);
  refuse_if_loaded_again(transaction, manifest, rows);
  record_decision(transaction, clerk.actor, {"reversal_proposed", manifest.number()}, reason, false);
}

void approve_reversal(store::Transaction& transaction, ManifestId id, const Clerk& clerk) {
  const Manifest manifest = lock_for_reversal(transaction, id);
  const v1::Decision proposal = pending_proposal(transaction, manifest);
  const bool is_own = check_second_person(clerk, proposal.actor(),
                                          "You proposed this reversal, so a second person must approve it.");
  // No import may match against these rows, and no repeat of them be written off, between the check and the
  // end.
  lock(transaction, store::LockSpace::kRepeats, manifest.target_id);
  LoadedRows rows(transaction, manifest, LoadedRows::Purpose::kReversal);
  const v1::TargetCheck removed = rows.remove();
  refuse_unless_unchanged(manifest, removed);
  refuse_if_relied_on(transaction, manifest, rows);
  refuse_if_loaded_again(transaction, manifest, rows);

  batch::JobRepository jobs(transaction);
  const auto status = jobs.instance(id).status;
  if (status == batch::Status::kFailed || status == batch::Status::kStopped) {
    jobs.abandon(id, "Its rows were reversed.", clerk.actor);
  }
  record_decision(transaction, clerk.actor,
                  {"reversed", manifest.number(), {{"rows", std::to_string(removed.checked())}}},
                  proposal.reason(), is_own);
}

void decline_reversal(store::Transaction& transaction, ManifestId id, const std::string& reason,
                      const Clerk& clerk) {
  require_reason(reason, "Declining");
  const Manifest manifest = imports::lock_manifest(transaction, id);
  pending_proposal(transaction, manifest);
  record_decision(transaction, clerk.actor, {"reversal_declined", manifest.number()}, reason, false);
}

}  // namespace lazaret::quarantine
