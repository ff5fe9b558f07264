#include "quarantine/stored_evidence.h"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <set>

#include "audit/log.h"
#include "batch/engine/job_repository.h"
#include "batch/import/books.h"
#include "quarantine/decisions.h"
#include "quarantine/evidence/pack.h"
#include "quarantine/report.h"
#include "store/file.h"

namespace lazaret::quarantine {
namespace {

using proof::Discrepancy;

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw Discrepancy(otherwise);
}

class StoredDossier final : public Dossier {
 public:
  StoredDossier(store::Transaction& transaction, const Manifest& manifest)
      : transaction_(transaction), manifest_(manifest) {}

  std::string submission() override {
    return transaction_.exec("select submission from lazaret.manifest where id = $1", manifest_.id)
        .value<store::Bytes>()
        .value;
  }

  void read_file(const formats::ByteSink& sink) override {
    imports::StoredInput(transaction_, manifest_.input).copy_to(sink);
  }

  void for_each_receipt(const std::function<void(const v1::StoredReceipt&)>& visit) override {
    imports::for_each_receipt(transaction_, manifest_.id, visit);
  }

  void for_each_case(const std::function<void(const v1::StoredCase&)>& visit) override {
    CaseQuery query{.manifest = manifest_.id, .after_line = INT64_MIN};
    for_each_page(transaction_, query, [&](std::vector<FoundCase>& cases) {
      auto histories = load_histories(transaction_, manifest_.id, cases.front().line(), cases.back().line());
      for (const Case& one : cases) {
        v1::StoredCase stored;
        *stored.mutable_record() = one.record;
        stored.mutable_steps()->Assign(histories[one.line()].begin(), histories[one.line()].end());
        visit(stored);
      }
      check_search_columns(cases, histories);
    });
  }

  void for_each_paper(const std::function<void(const v1::StoredPaper&)>& visit) override {
    for (const auto row : transaction_.exec(R"(
             select action, event_id, body, report from lazaret.decision where manifest_id = $1 union all
             select 'definition_pinned', event_id, submission, null from lazaret.rereading where manifest_id = $1 order by event_id)",
                                            manifest_.id)) {
      v1::StoredPaper paper;
      paper.set_action(row.get<std::string>(0));
      paper.set_event_id(row.get<std::int64_t>(1));
      paper.set_body(row.bytes(2));
      if (!row.is_null(3)) paper.set_report(row.bytes(3));
      visit(paper);
    }
  }

 private:
  // These are copies from each case's last revision, and they are what selects it for a reprocess.
  void check_search_columns(const std::vector<FoundCase>& cases,
                            std::map<std::int64_t, std::vector<v1::StoredCase::Step>>& histories) {
    using Names = std::vector<std::string>;
    const auto rows = transaction_.exec(R"(
        select version, state, cause, codes, fields, assignee from lazaret.rejection
        where manifest_id = $1 and line between $2 and $3 order by line)",
                                        manifest_.id, cases.front().line(), cases.back().line());
    for (std::size_t index = 0; index < cases.size(); ++index) {
      const Case& one = cases[index];
      if (rows[index].as<std::size_t, std::string, std::string, Names, Names, std::string>() !=
              std::tuple(histories[one.line()].size(), v1::Rejection::State_Name(one.state()), one.cause(),
                         one.codes(), one.fields(), one.standing.assignee()) ||
          std::cmp_not_equal(one.standing.version(), histories[one.line()].size())) {
        throw Discrepancy(fmt::format("Line {} is marked {}, which is not how its logged history leaves it.",
                                      one.line(), rows[index].text(1)));
      }
    }
  }

  store::Transaction& transaction_;
  const Manifest& manifest_;
};

void check_counts(store::Transaction& snapshot, const Manifest& manifest,
                  std::span<const proof::Entry> events, const Findings& findings) {
  auto sums = findings.tally.sums();
  std::erase_if(sums, [](const auto& entry) { return entry.second == ledger::Sum(); });
  require(imports::load_tally(snapshot, manifest.id, true).sums() == sums,
          "Its stored counts or totals are not what its receipts and rejections add up to.");
  require(imports::load_stated_totals(snapshot, manifest.id) == findings.stated_totals,
          "Its stored totals rows are not those of its receipts.");

  batch::Counts logged;
  std::string checkpoint;
  for (const auto& event : events) {
    if (event.action != "chunk_committed") continue;
    logged += {std::stoll(event["read"]), std::stoll(event["written"]), std::stoll(event["filtered"]),
               std::stoll(event["skipped"])};
    checkpoint = event["checkpoint"];
  }
  batch::JobRepository jobs(snapshot);
  const auto [status, progress] = jobs.instance(manifest.id);
  require(name_of(status) == v1::Execution::Status_Name(findings.status),
          fmt::format("It is marked {}, which is not how the log leaves it.", name_of(status)));
  require(
      jobs.total_counts(manifest.id) == logged && (progress.step > 0 || progress.checkpoint == checkpoint),
      "Its executions' counts or its checkpoint are not those that were logged.");
}

void check_manifest(store::Transaction& snapshot, ManifestId id) {
  const Manifest manifest = imports::load_manifest(snapshot, id);
  const auto events = audit::entries_about(snapshot, manifest.number());
  StoredDossier dossier(snapshot, manifest);
  const Findings findings = examine(dossier, events);
  check_counts(snapshot, manifest, events, findings);

  const v1::Submission& submission = findings.submission;
  if (manifest.text != manifest.input || submission.text_sha256() != submission.input_sha256()) {
    proof::Sha256 digest;
    imports::StoredInput(snapshot, manifest.text).copy_to([&](std::string_view bytes) { digest.add(bytes); });
    require(digest.finish_hex() == submission.text_sha256(),
            "The text that was unpacked from its file has changed.");
  }
  const bool self_approved =
      std::ranges::any_of(events, [](const auto& event) { return event["self_approved"] == "true"; });
  require(manifest.standing ==
                  standing_of(findings.is_signed_off, findings.is_reversal_proposed, findings.is_reversed) &&
              manifest.self_approved == self_approved,
          "It is marked as signed off, reversed or self-approved other than as the log says.");
  const auto as_admitted = snapshot.exec(
      "select from lazaret.manifest where (id, definition, content, submitted_at) = ($1, $2, $3, $4)", id,
      submission.definition(), imports::content_of(submission),
      google::protobuf::util::TimeUtil::ToString(submission.submit_time()));
  require(!as_admitted.empty(),
          "Its definition's name, its digest or its date is not the one that was admitted.");
}

void check_definitions(store::Transaction& snapshot) {
  using Fields = std::array<std::string, 5>;
  std::set<Fields> logged;
  for (const auto& event : audit::entries_of_action(snapshot, "defined")) {
    logged.insert({event["definition"], event["version"], event["table"], event["sha256"], event.actor});
  }
  for (const auto row :
       snapshot.exec("select name, version, table_name, toml, created_by from lazaret.definition")) {
    const auto [name, version, table, toml, author] =
        row.as<std::string, std::string, std::string, std::string, std::string>();
    require(logged.erase({name, version, table, proof::sha256_hex(toml), author}) == 1,
            fmt::format("Version {} of the definition {} is not as it was logged.", version, name));
  }
  if (!logged.empty()) {
    throw Discrepancy(fmt::format("Version {} of the definition {} is missing.", (*logged.begin())[1],
                                  (*logged.begin())[0]));
  }
}

}  // namespace

void StoredEvidence::check(store::Transaction& snapshot) {
  check_definitions(snapshot);
  // Whatever names a manifest, so that neither one that was removed nor one that was made up goes unseen.
  for (const auto row : snapshot.exec(R"(
           select manifest_id from lazaret.audit_event where action = 'manifest_admitted' union select id from lazaret.manifest
           union select manifest_id from lazaret.rejection union select manifest_id from lazaret.receipt
           union select manifest_id from lazaret.tally order by 1)")) {
    try {
      check_manifest(snapshot, row.get<ManifestId>(0));
    } catch (const store::TemporaryError&) {
      throw;
    } catch (const std::exception& error) {
      throw Discrepancy(fmt::format("Manifest {}: {}", row.text(0), error.what()));
    }
    ++manifests_;
  }
}

void export_evidence(store::Database& database, audit::Sealer& sealer, ManifestId id,
                     const audit::Actor& actor, const formats::ByteSink& sink) {
  sealer.checkpoint();  // there is no use in beginning if it cannot be signed
  const store::TemporaryFolder folder;
  audit::Query proven{.subject = batch::number_of(id), .ids = std::vector<std::int64_t>()};
  PackWriter pack = [&] {
    store::Transaction snapshot = database.snapshot();
    const Manifest manifest = imports::load_manifest(snapshot, id);
    const auto events = audit::entries_about(snapshot, manifest.number());
    for (const auto& event : events) proven.ids->push_back(event.id);
    StoredDossier dossier(snapshot, manifest);
    return PackWriter(folder.path(), dossier, events, build_report(snapshot, manifest, Detail::kQuick));
  }();

  proven.ids->push_back(audit::append(
      database, actor, {kExportAction, batch::number_of(id), {{"contents_sha256", pack.contents_sha256()}}}));
  const auto checkpoint = sealer.checkpoint();
  const auto tree = sealer.verifier_key().open(checkpoint);
  const auto zip = [&] {
    store::Transaction snapshot = database.snapshot();
    auto events = audit::find_entries(snapshot, proven);
    std::ranges::sort(events, {}, &proof::Entry::id);
    return pack.finish(events, checkpoint, tree.size, audit::stored_subtrees(snapshot));
  }();
  store::stream_file(zip, sink);
}

}  // namespace lazaret::quarantine
