#include "audit/log.h"

#include <fmt/format.h>

#include <map>
#include <memory>

namespace lazaret::audit {

namespace {

std::string select_parsed(std::string_view rest) {
  return fmt::format(
      "select l.leaf, {}, array(select unnest(array[key, value]) from json_each_text(e.detail)) {}",
      kEntryColumns, rest);
}

std::vector<proof::Entry> read_parsed(const store::Result& rows) {
  std::vector<proof::Entry> entries;
  for (const auto row : rows) {
    proof::Entry& entry = entries.emplace_back(read_entry(row));
    const auto pairs = row.get<std::vector<std::string>>(8);
    for (std::size_t at = 0; at + 1 < pairs.size(); at += 2) entry.detail[pairs[at]] = pairs[at + 1];
  }
  return entries;
}

std::vector<proof::Entry> entries_where(store::Sql& sql, std::string_view column, const store::Param& value) {
  const auto matching = fmt::format(R"(
      from lazaret.audit_event e left join lazaret.audit_leaf l on l.event_id = e.id where e.{} = $1 order by e.id)",
                                    column);
  return read_parsed(sql.exec(select_parsed(matching), value));
}

}  // namespace

proof::Entry read_entry(const store::Row& row) {
  const auto text = [&](int column) { return row.get<std::string>(column); };
  return {row.get<std::int64_t>(0),
          row.get<std::int64_t>(1),
          text(2),
          text(3),
          text(4),
          text(5),
          text(6),
          text(7)};
}

std::vector<proof::Entry> find_entries(store::Sql& sql, const Query& query) {
  return read_parsed(sql.exec(select_parsed(fmt::format(R"(
          from lazaret.audit_leaf l join lazaret.audit_event e on e.id = l.event_id
          where l.leaf > $1 and l.leaf < $2
            and ($3::bigint is null or e.manifest_id = $3) and ($4::bigint[] is null or e.manifest_id = any ($4))
            and ($5::bigint[] is null or e.id = any ($5))
            and ($6 = '' or e.actor = $6) and ($7 = '' or e.action = $7)
            and ($8::timestamptz is null or e.time >= $8) and ($9::timestamptz is null or e.time < $9)
          order by l.leaf {} limit $10)",
                                                        query.newest_first ? "desc" : "")),
                              query.after_leaf, query.before_leaf, query.subject, query.subjects, query.ids,
                              query.actor, query.action, store::unless_empty(query.from),
                              store::unless_empty(query.to), query.limit));
}

std::vector<proof::Entry> entries_about(store::Sql& sql, std::int64_t subject) {
  return entries_where(sql, "manifest_id", subject);
}

std::vector<proof::Entry> entries_of_action(store::Sql& sql, const std::string& action) {
  return entries_where(sql, "action", action);
}

std::uint64_t tree_size(store::Sql& sql) {
  return sql.exec("select max(leaf) + 1 from lazaret.audit_leaf").value<std::uint64_t>();
}

proof::Subtrees stored_subtrees(store::Sql& sql) {
  auto known = std::make_shared<std::map<std::uint64_t, std::string>>();
  return [&sql, known](int level, std::uint64_t last_leaf) {
    const auto [place, is_new] = known->try_emplace(last_leaf);
    if (is_new) {
      for (const auto row : sql.exec("select hashes from lazaret.audit_leaf where leaf = $1", last_leaf)) {
        place->second = row.bytes(0);
      }
    }
    const std::string_view hashes = place->second;
    const auto start = std::min(hashes.size(), level * sizeof(proof::Hash));
    const auto hash = proof::hash_from(hashes.substr(start, sizeof(proof::Hash)));
    if (!hash) {
      throw proof::Discrepancy(fmt::format("Leaf {} of the audit log is missing or damaged.", last_leaf));
    }
    return *hash;
  };
}

std::optional<proof::VerifierKey> stored_key(store::Sql& sql) {
  const auto rows = sql.exec("select verifier_key from lazaret.audit_key");
  if (rows.empty()) return std::nullopt;
  auto key = proof::VerifierKey::parse(rows[0].text(0));
  if (!key) throw proof::Discrepancy("The audit log's verifier key is damaged.");
  return key;
}

std::optional<std::string> latest_checkpoint(store::Sql& sql) {
  return sql.exec("select (select note from lazaret.audit_checkpoint order by tree_size desc limit 1)")
      .value<std::optional<std::string>>();
}

}  // namespace lazaret::audit
