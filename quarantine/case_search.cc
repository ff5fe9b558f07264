// next_cases(): a page costs about the same however deep it lies, and however few of a manifest's cases
// match.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "quarantine/case_store.h"

namespace lazaret::quarantine {
namespace {

// Past these, looking for each kind apart costs more than going through the cases in order.
constexpr std::size_t kMaxKinds = 1000;
constexpr std::size_t kMaxKindsMerged = 64;

// Begins each statement, so that a statement need not use them all.
constexpr const char* kParameters = R"(
    with recursive parameters as (
      select $1::bigint, $2::bigint, $3::bigint, $4::text[], $5::bigint[], $6::text[], $7::text, $8::text, $9::text,
             $10::text, $11::text, $12::int))";

// The part of the filter on which cases of one kind agree.
constexpr const char* kIsOfWantedKind = R"(
    ($6 = '{}' or state = any ($6)) and ($7 = '' or $7 = any (codes)) and ($8 = '' or $8 = any (fields))
    and ($9 = '' or cause = $9) and ($11 = '' or assignee = $11))";

constexpr const char* kAnyKind = "true";

constexpr const char* kMeetsTheRest = R"(
    ($4 = '{}' or manifest_id in (select id from lazaret.manifest where definition = any ($4)))
    and ($5 = '{}' or line = any ($5)) and ($10 = '' or (left(key, 100) = left($10, 100) and key = $10))
    and ($12 = 0 or (created_at <= now() - $12 * interval '1 day' and (
      $1 is null or (select submitted_at from lazaret.manifest where id = $1) <= now() - $12 * interval '1 day'))))";

FoundCase read_case(const store::Row& row) {
  v1::RejectedRecord record;
  record.set_line(row.get<std::int64_t>(1));
  record.set_journal_line(row.get<std::int64_t>(2));
  record.set_key(row.get<std::string>(3));
  record.set_amount(row.get<std::string>(4));
  if (!row.is_null(5)) record.set_currency(row.get<std::string>(5));
  record.set_raw(row.bytes(6));
  record.set_problems(row.bytes(7));
  const auto latest = row.is_null(8) ? std::nullopt : std::optional(row.bytes(8));
  return {Case::from(std::move(record), latest), row.get<ManifestId>(0), row.get<std::int64_t>(9)};
}

store::Result run(store::Transaction& transaction, const CaseQuery& query, const std::string& statement) {
  const v1::RejectionFilter& filter = query.filter;
  store::Array states;
  for (const int state : filter.states()) states.add(v1::Rejection::State_Name(static_cast<State>(state)));
  return transaction.exec(kParameters + statement, query.manifest, query.after_manifest, query.after_line,
                          query.scope, filter.lines(), states, filter.code(), filter.field(), filter.cause(),
                          filter.key(), filter.assignee(), filter.min_age_days());
}

bool names_a_kind(const v1::RejectionFilter& filter) {
  return !filter.states().empty() || !filter.code().empty() || !filter.field().empty() ||
         !filter.cause().empty() || !filter.assignee().empty();
}

bool names_records(const v1::RejectionFilter& filter) {
  return !filter.lines().empty() || !filter.key().empty();
}

// Conditions that between them select the cases of the wanted kinds, each of which an index has in order.
std::vector<std::string> conditions_by_kind(store::Transaction& transaction, const CaseQuery& query) {
  // One case of each kind, found by stepping through the index.
  const auto kinds = run(transaction, query,
                         fmt::format(R"(,
      kinds as (
        (select * from lazaret.rejection where manifest_id = $1 order by kind limit 1)
        union all
        select next.* from kinds, lateral (
          select * from lazaret.rejection where manifest_id = $1 and kind > kinds.kind order by kind limit 1) next)
      select kind, {} from kinds limit {})",
                                     kIsOfWantedKind, kMaxKinds));
  std::vector<std::string> conditions;
  for (const auto row : kinds) {
    if (row.get<bool>(1)) conditions.push_back(fmt::format("kind = '{}'", row.get<std::int64_t>(0)));
  }
  if (kinds.size() < kMaxKinds && conditions.size() == kinds.size()) return {kAnyKind};
  if (kinds.size() < kMaxKinds && conditions.size() <= kMaxKindsMerged) return conditions;
  return {kIsOfWantedKind};
}

// The planner would not see that a subquery is in order by a manifest_id that is constant.
const char* order_of(const CaseQuery& query) { return query.manifest ? "line" : "manifest_id, line"; }

// The matching cases in order, from the query's position on.
std::string select(const char* columns, const CaseQuery& query, std::vector<std::string> conditions) {
  const auto position =
      query.manifest
          ? fmt::format("{} and line > $3", query.filter.lines().empty() ? "manifest_id = $1" : kIsOfManifest)
          : "(manifest_id, line) > ($2, $3)";
  for (auto& condition : conditions) {
    condition =
        fmt::format("(select {} from lazaret.rejection r where {} and {} and {} and ({}) order by {})",
                    columns, position, condition, kMeetsTheRest, query.condition, order_of(query));
  }
  return fmt::format("select * from ({}) r order by {}", fmt::join(conditions, " union all "),
                     order_of(query));
}

// Each chunk's event says how many it rejected, so whole chunks can be skipped without counting their cases.
void skip_chunks(store::Transaction& transaction, CaseQuery& query) {
  for (const auto last : transaction.exec(R"(
           select last_line, so_far from (
             select (detail ->> 'last_line')::bigint as last_line, sum((detail ->> 'skipped')::bigint) over (order by id) as so_far
             from lazaret.audit_event where manifest_id = $1 and action = 'chunk_committed') chunks
           where so_far <= $2 order by last_line desc limit 1)",
                                          query.manifest, query.skip)) {
    query.after_line = last.get<std::int64_t>(0);
    query.skip -= last.get<std::int64_t>(1);
  }
}

}  // namespace

std::vector<FoundCase> next_cases(store::Sql& sql, CaseQuery& query) {
  // Until it has statistics of a new import, the planner would fetch and sort all later cases for each page.
  // This is never committed, so the settings do not reach the triggers of a target table.
  store::Transaction in_index_order = sql.begin();
  // Named lines are the exception: before PostgreSQL 17, the index finds those only if they may be sorted
  // after.
  in_index_order.exec(fmt::format("set local enable_bitmapscan = off; set local enable_sort = {}",
                                  !query.filter.lines().empty()));
  const bool searches_a_manifest = query.manifest && !names_records(query.filter);
  std::vector<std::string> conditions = {names_a_kind(query.filter) ? kIsOfWantedKind : kAnyKind};
  // A full batch is part of a pass through them all, which may be leaving dead entries for the search to step
  // over.
  const bool is_a_page = query.limit < CaseQuery().limit;
  // A caller's transaction has a snapshot or the manifest's lock, so no case changes its kind meanwhile.
  if (searches_a_manifest && is_a_page && names_a_kind(query.filter) && !sql.is_concurrent()) {
    conditions = conditions_by_kind(in_index_order, query);
    if (conditions.empty()) return {};
  }

  const bool all_match = searches_a_manifest && conditions[0] == kAnyKind &&
                         query.filter.min_age_days() == 0 && query.condition == "true";
  if (query.skip > 0 && all_match && query.after_line == 0) skip_chunks(in_index_order, query);
  if (const auto skip = std::exchange(query.skip, 0); skip > 0) {
    const auto last_skipped =
        run(in_index_order, query,
            fmt::format("{} offset {} limit 1", select("manifest_id, line", query, conditions), skip - 1));
    if (last_skipped.empty()) return {};
    std::tie(query.after_manifest, query.after_line) = last_skipped[0].as<ManifestId, std::int64_t>();
  }
  const auto rows =
      run(in_index_order, query,
          fmt::format(R"(
      select manifest_id, line, journal, key, amount, currency, raw, problems,
             (select body from lazaret.revision v
              where (v.manifest_id, v.line, v.version) = (r.manifest_id, r.line, r.version) and r.version > 0),
             extract(epoch from created_at) * 1e6
      from (select *, sum(weight) over (order by {1} rows unbounded preceding) - weight as weight_before
            from ({0} limit {2}) r, lateral (select 2 * (octet_length(raw) + octet_length(problems)) as weight) w) r
      where weight_before < {3} order by {1})",
                      select("*", query, conditions), order_of(query), query.limit, query.max_bytes));
  std::vector<FoundCase> cases;
  cases.reserve(rows.size());
  for (const auto row : rows) cases.push_back(read_case(row));
  if (!cases.empty()) {
    std::tie(query.after_manifest, query.after_line) = std::pair(cases.back().manifest, cases.back().line());
  }
  return cases;
}

}  // namespace lazaret::quarantine
