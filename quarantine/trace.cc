#include "quarantine/trace.h"

#include "batch/import/books.h"
#include "quarantine/ids.h"
#include "quarantine/listing.h"

namespace lazaret::quarantine {
namespace {

using Set = v1::ListIdsRequest;
using v1::Rejection;

constexpr int kMaxSightings = 200;
constexpr std::size_t kMaxBytes = 1 << 20;

}  // namespace

std::vector<std::int64_t> events_of_record(store::Sql& sql, ManifestId manifest, std::int64_t line) {
  std::vector<std::int64_t> events;
  for (const auto row : sql.exec(R"(
           select event_id from lazaret.revision where manifest_id = $1 and line = $2 union all
           select id from lazaret.audit_event where manifest_id = $1 and action = 'chunk_committed'
             and $2 between (detail ->> 'first_line')::bigint and (detail ->> 'last_line')::bigint)",
                                 manifest, line)) {
    events.push_back(row.get<std::int64_t>(0));
  }
  return events;
}

v1::TraceResponse trace(store::Transaction& transaction, const std::string& key, const Scope& scope) {
  if (key.empty()) throw Refusal(Refusal::kInvalidRequest, "Give a key to trace.");
  v1::TraceResponse response;
  std::size_t bytes = 0;
  for (const auto row : transaction.exec(
           "select id from lazaret.manifest where $1::text[] = '{}' or definition = any ($1) order by id",
           scope)) {
    const Manifest manifest = imports::load_manifest(transaction, row.get<ManifestId>(0));
    std::map<std::int64_t, v1::TraceResponse::Sighting> by_line;
    const auto sight = [&](const ledger::Entry& entry, Set::Set set) -> v1::TraceResponse::Sighting& {
      auto& sighting = by_line[entry.line] = {};
      describe(entry, manifest.layout(), *sighting.mutable_record());
      sighting.set_set(set);
      return sighting;
    };

    // One more than will be shown, to know that there are more.
    CaseQuery by_key{.manifest = manifest.id, .limit = kMaxSightings + 1};
    by_key.filter.set_key(key);
    auto cases = next_cases(transaction, by_key);
    CaseQuery corrected_to_it{.manifest = manifest.id, .limit = kMaxSightings + 1};
    imports::for_each_receipt(transaction, manifest.id, [&](const v1::StoredReceipt& receipt) {
      if (receipt.body().find(key) == std::string::npos && !key.starts_with("line:")) return;
      ledger::read_receipt(receipt.body(), [&](const ledger::Entry& entry) {
        if (!is_data(entry.mark) ||
            (entry.key.empty() ? ledger::key_or_line("", entry.line) != key : entry.key != key)) {
          return;
        }
        if (receipt.is_reprocess()) return corrected_to_it.filter.add_lines(entry.line);
        if (by_line.size() <= kMaxSightings) sight(entry, set_of(entry.mark));
      });
    });
    if (!corrected_to_it.filter.lines().empty()) {
      std::ranges::move(next_cases(transaction, corrected_to_it), std::back_inserter(cases));
    }
    for (const Case& one : cases) {
      *sight(entry_of(one), one.state() == Rejection::REPROCESSED ? Set::ACCEPTED : Set::REJECTED)
           .mutable_rejection() = get_rejection(transaction, manifest, one.line());
    }

    for (auto& [line, sighting] : by_line) {
      bytes += sighting.ByteSizeLong();
      if (response.sightings_size() == kMaxSightings ||
          (bytes > kMaxBytes && !response.sightings().empty())) {
        response.set_is_cut_short(true);
        return response;
      }
      sighting.set_manifest_id(std::to_string(manifest.number()));
      sighting.set_file_name(manifest.submission.file_name());
      sighting.set_table(manifest.submission.table());
      sighting.set_submitted_by(manifest.submission.submitted_by());
      *sighting.mutable_submit_time() = manifest.submission.submit_time();
      sighting.set_reversed(manifest.standing == Manifest::Standing::kReversed);
      *response.add_sightings() = std::move(sighting);
    }
  }
  return response;
}

}  // namespace lazaret::quarantine
