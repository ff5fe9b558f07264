#include "quarantine/case_store.h"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include "batch/import/books.h"

namespace lazaret::quarantine {
namespace {

constexpr std::size_t kEtagLength = 20;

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

}  // namespace

std::vector<FoundCase> next_cases(store::Sql& sql, CaseQuery& query) {
  const v1::RejectionFilter& filter = query.filter;
  store::Array states;
  for (const int state : filter.states()) states.add(v1::Rejection::State_Name(static_cast<State>(state)));
  // Until it has statistics of a new import, the planner would fetch and sort all later cases for each page.
  // This is never committed, so the setting does not reach the triggers of a target table.
  store::Transaction in_index_order = sql.begin();
  in_index_order.exec("set local enable_bitmapscan = off");
  const auto rows = in_index_order.exec(
      fmt::format(R"(
          select manifest_id, line, journal, key, amount, currency, raw, problems,
                 (select body from lazaret.revision v where (v.manifest_id, v.line, v.version) = (r.manifest_id, r.line, r.version)
                                                        and r.version > 0),
                 extract(epoch from created_at) * 1e6
          from (
            select *, sum(weight) over (order by manifest_id, line) - weight as weight_before from (
              select * from lazaret.rejection r
              where {} and ($4::text[] = '{{}}' or manifest_id in (select id from lazaret.manifest where definition = any ($4)))
                and ($5::bigint[] = '{{}}' or line = any ($5)) and ($6::text[] = '{{}}' or state = any ($6))
                and ($7 = '' or $7 = any (codes)) and ($8 = '' or $8 = any (fields)) and ($9 = '' or cause = $9)
                and ($10 = '' or key = $10) and ($11 = '' or assignee = $11)
                and ($12 = 0 or created_at <= now() - $12 * interval '1 day') and ({})
              order by manifest_id, line offset $13 limit $14) r,
              lateral (select 2 * (octet_length(raw) + octet_length(problems)) as weight) w) r
          where weight_before < $15 order by manifest_id, line)",
                  query.manifest ? "manifest_id = $1 and line > $3 and $2::bigint >= 0"
                                 : "$1::bigint is null and (manifest_id, line) > ($2, $3)",
                  query.condition),
      query.manifest, query.after_manifest, query.after_line, query.scope, filter.lines(), states,
      filter.code(), filter.field(), filter.cause(), filter.key(), filter.assignee(), filter.min_age_days(),
      std::exchange(query.skip, 0), query.limit, query.max_bytes);
  std::vector<FoundCase> cases;
  cases.reserve(rows.size());
  for (const auto row : rows) cases.push_back(read_case(row));
  if (!cases.empty()) {
    std::tie(query.after_manifest, query.after_line) = std::pair(cases.back().manifest, cases.back().line());
  }
  return cases;
}

std::map<std::int64_t, std::vector<v1::StoredCase::Step>> load_histories(store::Sql& sql, ManifestId manifest,
                                                                         std::int64_t first_line,
                                                                         std::int64_t last_line) {
  std::map<std::int64_t, std::vector<v1::StoredCase::Step>> histories;
  for (const auto row : sql.exec("select line, event_id, body from lazaret.revision where manifest_id = $1 "
                                 "and line between $2 and $3 order by line, version",
                                 manifest, first_line, last_line)) {
    auto& step = histories[row.get<std::int64_t>(0)].emplace_back();
    step.set_event_id(row.get<std::int64_t>(1));
    step.set_body(row.bytes(2));
  }
  return histories;
}

Etag& Etag::add(const Case& one) {
  digest_.add_field(one.line()).add_field(one.standing.version());
  return *this;
}

std::string Etag::finish() { return digest_.finish_hex().substr(0, kEtagLength); }

google::protobuf::Timestamp database_time(store::Sql& sql) {
  return google::protobuf::util::TimeUtil::MicrosecondsToTimestamp(
      sql.exec("select extract(epoch from clock_timestamp()) * 1e6").value<std::int64_t>());
}

Reviser::Reviser(store::Transaction& transaction, ManifestId manifest, audit::Actor actor)
    : transaction_(transaction),
      manifest_(manifest),
      actor_(std::move(actor)),
      now_(database_time(transaction)) {}

void Reviser::revise(Case& one, v1::Revision next, const std::string& action, const std::string& note) {
  next.set_version(one.standing.version() + 1);
  next.set_action(action);
  next.set_note(note);
  next.set_actor(actor_.name);
  next.set_token_issuer(actor_.token_issuer);
  *next.mutable_time() = now_;
  if (action != "approved") next.clear_self_approved();
  one.add_to(change_, -1);
  one.standing = std::move(next);
  one.add_to(change_);
  Revised& revised = revised_.emplace_back(Revised{{{}, one.standing}, one.standing.SerializeAsString()});
  revised.after.record.set_line(one.line());
}

void Reviser::save(audit::Event event) {
  if (revised_.empty()) return;
  proof::Sha256 digest;
  for (const auto& [after, body] : revised_) add_to_digest(digest, after.line(), body);
  event.subject = batch::number_of(manifest_);
  event.detail.insert({{"records", std::to_string(revised_.size())},
                       {"first_line", std::to_string(revised_.front().after.line())},
                       {"last_line", std::to_string(revised_.back().after.line())},
                       {"revisions_sha256", digest.finish_hex()}});
  const auto event_id = audit::append(transaction_, actor_, event);

  // Cases that end up alike are updated together, which in a bulk action is nearly all of them.
  using Names = std::vector<std::string>;
  std::map<std::tuple<State, std::string, Names, Names, std::string>, std::vector<std::int64_t>> alike;
  store::CopyData revisions;
  for (auto& [after, body] : revised_) {
    revisions.add_row(
        {manifest_, after.line(), after.standing.version(), event_id, store::Bytes{std::move(body)}});
    alike[{after.state(), after.cause(), after.codes(), after.fields(), after.standing.assignee()}].push_back(
        after.line());
  }
  transaction_.copy("lazaret.revision", {"manifest_id", "line", "version", "event_id", "body"}, revisions);
  for (const auto& [standing, lines] : alike) {
    const auto& [state, cause, codes, fields, assignee] = standing;
    transaction_.exec(R"(
        update lazaret.rejection set version = version + 1, state = $3, cause = $4, codes = $5, fields = $6, assignee = $7
        where manifest_id = $1 and line = any ($2))",
                      manifest_, lines, v1::Rejection::State_Name(state), cause, codes, fields, assignee);
  }
  imports::add_to_tally(transaction_, manifest_, change_);
  discard();
}

void Reviser::discard() {
  change_ = {};
  revised_.clear();
}

}  // namespace lazaret::quarantine
