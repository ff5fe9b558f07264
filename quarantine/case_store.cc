#include "quarantine/case_store.h"

#include <fmt/format.h>

#include "batch/import/books.h"

namespace lazaret::quarantine {

std::map<std::int64_t, std::vector<v1::StoredCase::Step>> load_histories(store::Sql& sql, ManifestId manifest,
                                                                         std::int64_t first_line,
                                                                         std::int64_t last_line) {
  std::map<std::int64_t, std::vector<v1::StoredCase::Step>> histories;
  for (const auto row : sql.exec(R"(
           select line, event_id, body from lazaret.revision
           where manifest_id = $1 and line between $2 and $3 order by line, version)",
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

Reviser::Reviser(store::Transaction& transaction, ManifestId manifest, audit::Actor actor)
    : transaction_(transaction),
      manifest_(manifest),
      actor_(std::move(actor)),
      now_(imports::database_time(transaction)) {}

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
    transaction_.exec(fmt::format(R"(
        update lazaret.rejection set version = version + 1, state = $3, cause = $4, codes = $5, fields = $6, assignee = $7
        where {} and line = any ($2))",
                                  kIsOfManifest),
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
