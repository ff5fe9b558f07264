#include "quarantine/report.h"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include "batch/engine/job_repository.h"
#include "batch/formats/format_error.h"
#include "batch/import/books.h"
#include "batch/import/file_reader.h"
#include "batch/import/repeat_guard.h"
#include "quarantine/decisions.h"
#include "quarantine/evidence/examination.h"
#include "quarantine/ids.h"
#include "quarantine/triage.h"

namespace lazaret::quarantine {
namespace {

using google::protobuf::util::TimeUtil;

constexpr int kCausesInReport = 10;
constexpr int kMaxManifestsInPeriod = 2000;

v1::Execution::Status to_proto(batch::Status status) {
  v1::Execution::Status named{};
  v1::Execution::Status_Parse(std::string(name_of(status)), &named);
  return named;
}

template <class Message>
void set_times(Message& message, std::int64_t started_at, std::int64_t ended_at) {
  if (started_at != 0) *message.mutable_start_time() = TimeUtil::MicrosecondsToTimestamp(started_at);
  if (ended_at != 0) *message.mutable_end_time() = TimeUtil::MicrosecondsToTimestamp(ended_at);
}

v1::Execution to_proto(const batch::JobExecution& execution) {
  v1::Execution result;
  result.set_number(execution.number);
  result.set_status(to_proto(execution.status));
  result.set_requested_by(execution.requested_by);
  result.set_failure(execution.failure);
  *result.mutable_create_time() = TimeUtil::MicrosecondsToTimestamp(execution.created_at);
  set_times(result, execution.started_at, execution.ended_at);
  for (const auto& step : execution.steps) {
    auto& added = *result.add_steps();
    added.set_name(step.name);
    added.set_status(to_proto(step.status));
    set_times(added, step.started_at, step.ended_at);
    added.set_read_count(step.counts.reads);
    added.set_write_count(step.counts.writes);
    added.set_filter_count(step.counts.filters);
    added.set_skip_count(step.counts.skips);
    added.set_commit_count(step.commits);
    added.set_rollback_count(step.rollbacks);
  }
  return result;
}

// A file that can no longer be read must not take the rest of its report with it.
void count_unprocessed(store::Transaction& transaction, const Manifest& manifest, ledger::Tally& tally,
                       v1::Report& report) {
  ledger::Tally with_rest = tally;
  try {
    for_each_unprocessed(transaction, manifest, [&](const ledger::Entry& entry) {
      const bool has_room = with_rest.sums().size() < 10 * imports::kMaxCurrencies;
      with_rest.at(ledger::Bucket::kUnprocessed, has_room ? entry.currency : "").add(entry.amount);
    });
    tally = std::move(with_rest);
  } catch (const Refusal& refusal) {
    report.set_uncounted(refusal.what());
  } catch (const formats::FormatError& error) {
    report.set_uncounted(error.what());
  }
}

// What is stored about some manifests, which is all that their brief reports need.
struct Books {
  Books(store::Transaction& transaction, std::span<const ManifestId> ids)
      : instances(batch::JobRepository(transaction).instances(ids)),
        tallies(imports::load_tallies(transaction, ids)),
        stated_totals(imports::load_stated_totals(transaction, ids)),
        decisions(load_decisions(transaction, ids)) {}

  std::map<ManifestId, batch::JobInstance> instances;
  std::map<ManifestId, ledger::Tally> tallies;
  std::map<ManifestId, imports::StatedTotals> stated_totals;
  std::map<ManifestId, Decisions> decisions;
};

void add_decisions(const Decisions& decisions, v1::Report& report) {
  if (decisions.sign_off) *report.mutable_sign_off() = *decisions.sign_off;
  if (decisions.reversal_proposal) *report.mutable_reversal_proposal() = *decisions.reversal_proposal;
  if (decisions.reversal) *report.mutable_reversal() = *decisions.reversal;
}

std::string etag_of(const v1::Report& report, const ledger::Tally& tally) {
  proof::Sha256 digest;
  digest.add_field(report.manifest_id()).add_field(report.status());
  for (const auto* decision : {&report.sign_off(), &report.reversal_proposal(), &report.reversal()}) {
    digest.add_field(decision->SerializeAsString());
  }
  for (const auto& [key, sum] : tally.sums()) {
    digest.add_field(name_of(std::get<0>(key)))
        .add_field(std::get<1>(key))
        .add_field(sum.records)
        .add_field(sum.net().text());
  }
  return digest.finish_hex().substr(0, kEtagLength);
}

// Adds the unprocessed records to the manifest's tally in `books`, if it counts them.
v1::Report build(store::Transaction& transaction, const Manifest& manifest, Detail detail, Books& books) {
  const batch::JobInstance& instance = books.instances.at(manifest.id);
  v1::Report report;
  report.set_manifest_id(std::to_string(manifest.number()));
  report.set_job_instance_id(report.manifest_id());
  report.set_input_sha256(manifest.submission.input_sha256());
  report.set_status(to_proto(instance.status));
  *report.mutable_submission() = manifest.submission;
  report.set_self_approved(manifest.self_approved);
  add_decisions(books.decisions[manifest.id], report);

  ledger::Tally& tally = books.tallies[manifest.id];
  report.set_etag(etag_of(report, tally));
  if (instance.progress.step == 0 && (detail == Detail::kFull || detail == Detail::kCounted)) {
    count_unprocessed(transaction, manifest, tally, report);
  } else if (instance.progress.step == 0) {
    report.set_uncounted("They are counted only in the manifest's own report.");
  }
  reconcile(report, tally, books.stated_totals[manifest.id]);

  if (detail == Detail::kBrief || detail == Detail::kCounted) {
    report.mutable_submission()->clear_layout();
    report.mutable_submission()->clear_definition_toml();
    return report;
  }
  for (const auto& execution : batch::JobRepository(transaction).executions(manifest.id)) {
    *report.add_executions() = to_proto(execution);
  }
  report.set_failure(report.executions().rbegin()->failure());
  if (report.counts().rejected() > report.counts().written_off() && !report.has_reversal()) {
    for (auto& cause : list_causes(transaction, manifest.id, {}, kCausesInReport)) {
      *report.add_causes() = std::move(cause);
    }
  }
  for (auto& overlap : imports::find_overlaps(transaction, manifest.id)) {
    *report.add_overlaps() = std::move(overlap);
  }
  return report;
}

}  // namespace

v1::Report build_report(store::Transaction& transaction, const Manifest& manifest, Detail detail) {
  Books books(transaction, {&manifest.id, 1});
  return build(transaction, manifest, detail, books);
}

std::vector<v1::Report> build_brief_reports(store::Transaction& transaction,
                                            std::span<const ManifestId> ids) {
  Books books(transaction, ids);
  std::vector<v1::Report> reports;
  for (const Manifest& manifest : imports::load_manifests(transaction, ids)) {
    reports.push_back(build(transaction, manifest, Detail::kBrief, books));
  }
  return reports;
}

v1::Progress load_progress(store::Transaction& transaction, const Manifest& manifest) {
  const auto [status, at] = batch::JobRepository(transaction).instance(manifest.id);
  v1::Progress progress;
  progress.set_status(to_proto(status));
  progress.set_bytes_total(imports::StoredInput(transaction, manifest.text).size());
  progress.set_bytes_done(at.step > 0 ? progress.bytes_total()
                                      : imports::position_at(at.checkpoint, manifest.layout()).offset);
  const v1::Counts counts =
      at.step > 0 ? imports::load_tally(transaction, manifest.id).counts() : v1::Counts();
  progress.set_records(at.reads + counts.records());
  progress.set_rejected(at.skips + counts.rejected());
  return progress;
}

std::vector<ManifestId> find_manifests(store::Sql& sql, const v1::ManifestFilter& filter, const Scope& scope,
                                       std::optional<ManifestId> before, int limit) {
  const auto time = [](bool has, const auto& timestamp) {
    return has ? std::optional(TimeUtil::ToString(timestamp)) : std::nullopt;
  };
  std::vector<ManifestId> ids;
  for (const auto row : sql.exec(R"(
           select m.id from lazaret.manifest m join lazaret.job_instance j using (id)
           where ($1::text[] = '{}' or definition = any ($1)) and ($2 = '' or definition = $2)
             and ($3::timestamptz is null or submitted_at >= $3) and ($4::timestamptz is null or submitted_at < $4)
             and (not $5 or standing = 'reversal_proposed' or (standing = 'open' and j.status <> 'ABANDONED'))
             and ($6::bigint is null or m.id < $6)
           order by m.id desc limit $7)",
                                 scope, filter.definition(), time(filter.has_from(), filter.from()),
                                 time(filter.has_to(), filter.to()), filter.unclosed(), before, limit)) {
    ids.push_back(row.get<ManifestId>(0));
  }
  return ids;
}

v1::PeriodReport build_period_report(store::Transaction& transaction, const v1::ManifestFilter& filter,
                                     const Scope& scope) {
  auto ids = find_manifests(transaction, filter, scope, std::nullopt, kMaxManifestsInPeriod + 1);
  if (ids.size() > kMaxManifestsInPeriod) {
    throw Refusal(Refusal::kInvalidRequest,
                  fmt::format("The period has more than {} manifests. Take a shorter one, or one definition.",
                              kMaxManifestsInPeriod));
  }
  std::ranges::reverse(ids);
  v1::PeriodReport period;
  *period.mutable_filter() = filter;
  ledger::Tally all;
  int scale = 0;
  Books books(transaction, ids);
  for (const Manifest& manifest : imports::load_manifests(transaction, ids)) {
    const v1::Report& report = *period.add_manifests() =
        build(transaction, manifest, Detail::kCounted, books);
    if (manifest.standing == Manifest::Standing::kReversed) continue;
    for (const auto& [key, sum] : books.tallies[manifest.id].sums()) {
      // What an abandoned import did not load is no longer its to account for, and may have been sent again.
      const bool counts =
          report.status() != v1::Execution::ABANDONED || std::get<0>(key) == ledger::Bucket::kAccepted;
      if (counts) all.at(std::get<0>(key), std::get<1>(key)) += sum;
    }
    scale = std::max(scale, manifest.layout().amount_scale());
  }
  *period.mutable_counts() = all.counts();
  all.add_totals(*period.mutable_totals(), scale);
  return period;
}

void ReportTasklet::execute(store::Transaction& transaction, const batch::Claim& claim) {
  const Manifest manifest = imports::load_manifest(transaction, claim.job);
  const ledger::Tally tally = imports::load_tally(transaction, claim.job);
  const v1::Counts counts = tally.counts();
  if (batch::JobRepository(transaction).total_counts(claim.job) !=
      batch::Counts{counts.records(), counts.accepted(), counts.filtered(), counts.rejected()}) {
    throw std::logic_error("the receipts and rejections do not account for the records that were read");
  }

  v1::Report report;
  report.set_status(v1::Execution::COMPLETED);
  *report.mutable_submission() = manifest.submission;
  reconcile(report, tally, imports::load_stated_totals(transaction, claim.job));
  audit::Event event{"reconciled",
                     manifest.number(),
                     {{"outcome", v1::Report::Outcome_Name(report.outcome())},
                      {"records", std::to_string(counts.records())},
                      {"accepted", std::to_string(counts.accepted())},
                      {"rejected", std::to_string(counts.rejected())},
                      {"filtered", std::to_string(counts.filtered())}}};
  for (const auto& total : report.totals()) {
    event.detail["accepted_total" + (total.currency().empty() ? "" : " " + total.currency())] =
        total.accepted();
  }
  audit::append(transaction, claim.actor, event);
}

}  // namespace lazaret::quarantine
