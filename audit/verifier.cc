#include "audit/verifier.h"

#include <fmt/format.h>

#include <map>
#include <vector>

#include "audit/log.h"

namespace lazaret::audit {
namespace {

using proof::Discrepancy;

constexpr int kLeavesAtOnce = 10'000;

void check_leaf(const store::Row& row, proof::Frontier& tree) {
  const proof::Entry entry = read_entry(row);
  const auto leaf = tree.size();
  if (entry.leaf != static_cast<std::int64_t>(leaf)) {
    throw Discrepancy(fmt::format("Leaf {} of the audit log is missing.", leaf));
  }
  if (row.is_null(1)) throw Discrepancy(fmt::format("The event of leaf {} was deleted.", leaf));
  std::string hashes;
  for (const auto& hash : tree.append(proof::leaf_hash(entry.leaf_data()))) hashes += proof::bytes_of(hash);
  if (hashes != row.bytes(8)) {
    throw Discrepancy(fmt::format("Event {} is not the event that was sealed as leaf {}.", entry.id, leaf));
  }
}

}  // namespace

std::uint64_t verify(store::Transaction& snapshot, const proof::VerifierKey& key,
                     std::span<const std::string> checkpoints, EvidenceSource& evidence) {
  std::vector<std::string> notes(checkpoints.begin(), checkpoints.end());
  if (const auto latest = latest_checkpoint(snapshot)) notes.push_back(*latest);
  std::multimap<std::uint64_t, proof::Hash> roots;
  for (const auto& note : notes) {
    const auto head = key.open(note);
    if (head.size > 0) roots.emplace(head.size, head.root);
  }

  proof::Frontier tree;
  snapshot.exec(fmt::format(
      "declare leaves no scroll cursor for select l.leaf, {}, l.hashes"
      " from lazaret.audit_leaf l left join lazaret.audit_event e on e.id = l.event_id order by l.leaf",
      kEntryColumns));
  for (bool more = true; more;) {
    const auto rows = snapshot.exec(fmt::format("fetch {} from leaves", kLeavesAtOnce));
    more = !rows.empty();
    for (const auto row : rows) {
      check_leaf(row, tree);
      for (; !roots.empty() && roots.begin()->first == tree.size(); roots.erase(roots.begin())) {
        if (roots.begin()->second == tree.root()) continue;
        throw Discrepancy(
            fmt::format("The first {} events are not those that a checkpoint covers.", tree.size()));
      }
    }
  }
  snapshot.exec("close leaves");
  if (!roots.empty()) {
    throw Discrepancy(fmt::format("The log has {} events, but a checkpoint covers {}.", tree.size(),
                                  roots.rbegin()->first));
  }

  const auto unsealed = snapshot.exec(R"(
      select min(id) from lazaret.audit_event e
      where not exists (select from lazaret.audit_leaf where event_id = e.id)
        and not exists (select from lazaret.audit_pending where event_id = e.id))");
  if (!unsealed[0].is_null(0)) {
    throw Discrepancy(fmt::format("Event {} has no leaf: it was slipped in, or its leaf was removed.",
                                  unsealed.value<std::int64_t>()));
  }
  evidence.check(snapshot);
  return tree.size();
}

}  // namespace lazaret::audit
