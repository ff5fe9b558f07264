#include "batch/import/repeat_guard.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "store/locks.h"

namespace lazaret::imports {
namespace {

constexpr const char* kOtherLiveManifests = R"(
    from lazaret.manifest where target_id = $1 and id <> $2 and standing <> 'reversed' and fingerprinted is not null)";

// The forms in which a record is known.
void add_forms(const Row& row, std::vector<const Row*>& forms) {
  forms.push_back(&row);
  if (row.as_it_came != nullptr && row.as_it_came->copy != row.copy) forms.push_back(row.as_it_came);
}

}  // namespace

RepeatGuard::RepeatGuard(store::Transaction& transaction, const Manifest& manifest, const Recipe& recipe)
    : manifest_(manifest),
      recipe_(recipe),
      fields_(supplied_fields(recipe.layout)),
      // A definition that has gained a key must still not repeat what was loaded without one.
      is_active_(manifest.fingerprinted || (recipe.definition.on_overlap != OnOverlap::kLoad &&
                                            !transaction
                                                 .exec(fmt::format("select {} limit 1", kOtherLiveManifests),
                                                       manifest.target_id, manifest.id)
                                                 .empty())) {}

bool RepeatGuard::take_turn(store::Transaction& transaction) const {
  if (!is_active_) return true;
  lock(transaction, store::LockSpace::kRepeats, manifest_.target_id);
  const auto turn = transaction.exec(R"(
      insert into lazaret.fingerprint_turn as t values ($1, $2, 1)
      on conflict (target_id) do update set manifest_id = $2, number = t.number + (t.manifest_id <> $2)::int
      returning number)",
                                     manifest_.target_id, manifest_.id);
  return turn.value<std::int64_t>() == trusted_turn_;
}

std::vector<RepeatGuard::Others> RepeatGuard::find_others(store::Transaction& transaction) const {
  std::vector<Others> found;
  if (!manifest_.submission.again_reason().empty()) return found;
  for (const auto row :
       transaction.exec(fmt::format("select array_agg(id), fingerprinted {} group by 2 order by min(id)",
                                    kOtherLiveManifests),
                        manifest_.target_id, manifest_.id)) {
    Others others{row.get<std::vector<std::string>>(0), row.get<FieldNames>(1)};
    std::ranges::set_intersection(fields_, others.fields, std::back_inserter(others.basis));
    if (!others.basis.empty()) found.push_back(std::move(others));
  }
  return found;
}

void RepeatGuard::seek(store::Transaction& transaction, const Others& others,
                       std::span<const Row* const> rows, const OnMatch& on_match) const {
  const auto prints =
      FieldDigests(recipe_, others.basis, rows).fingerprints(manifest_.target_id, others.basis);
  std::vector<std::span<const Fingerprint>> alike;
  std::array<store::Array, 3> columns;
  for (auto begin = prints.begin(), end = begin; begin != prints.end(); begin = end) {
    end = std::find_if(begin, prints.end(), [&](const Fingerprint& print) {
      return print.hash != begin->hash || print.rest != begin->rest;
    });
    alike.emplace_back(begin, end);
    columns[0].add(begin->hash);
    columns[1].add(begin->rest);
    columns[2].add(end - begin);
  }
  // Twice as many as are wanted, since a loaded record may be found under both of its forms.
  const auto matches = transaction.exec(R"(
      select n - 1, f.manifest_id, f.line
      from unnest($1::bigint[], $2::bigint[], $3::int[]) with ordinality u (hash, rest, wanted, n), lateral (
        select manifest_id, line from lazaret.fingerprint f
        where hash = u.hash and rest = u.rest and manifest_id = any ($4) and not exists (
          select from lazaret.repeat r where (of_manifest, of_line, r.manifest_id) = (f.manifest_id, f.line, $5) offset 0)
        order by 1, 2 limit 2 * wanted) f
      order by 1, 2, 3)",
                                        columns[0], columns[1], columns[2], others.manifests, manifest_.id);
  std::vector<Loaded> loaded;
  for (std::size_t at = 0; at < matches.size(); ++at) {
    const auto [sought, manifest, line] = matches[at].as<std::size_t, std::int64_t, std::int64_t>();
    loaded.emplace_back(manifest, line);
    if (at + 1 < matches.size() && matches[at + 1].get<std::size_t>(0) == sought) continue;
    on_match(alike.at(sought), loaded);
    loaded.clear();
  }
}

void RepeatGuard::check(store::Transaction& transaction, Items records) const {
  if (!is_active_) return;
  std::vector<std::int64_t> rechecked;
  for (const Item* item : records) {
    if (item->value.as_it_came != nullptr) rechecked.push_back(item->value.line);
  }
  if (!rechecked.empty()) {
    transaction.exec("delete from lazaret.repeat where manifest_id = $1 and line = any ($2)", manifest_.id,
                     rechecked);
  }

  std::set<Loaded> answered_for;
  std::vector<bool> is_matched(records.size());
  store::CopyData repeats;
  const auto hold = [&](Item& item, std::int64_t of_manifest, std::int64_t of_line) {
    repeats.add_row({manifest_.id, item.value.line, of_manifest, of_line});
    v1::Problem& problem = reject(
        item, {code::kPossibleRepeat,
               fmt::format("it has the same values as line {} of manifest {}.", of_line, of_manifest)});
    problem.set_repeats_manifest_id(std::to_string(of_manifest));
    problem.set_repeats_line(of_line);
  };
  for (const Others& others : find_others(transaction)) {
    extend_fingerprints(transaction, others);
    std::vector<const Row*> forms;
    std::vector<std::size_t> record_of;
    for (std::size_t record = 0; record < records.size(); ++record) {
      if (!is_matched[record] && !records[record]->value.vouched_for) {
        add_forms(records[record]->value, forms);
      }
      record_of.resize(forms.size(), record);
    }
    seek(transaction, others, forms, [&](auto waiting, auto candidates) {
      for (const Loaded& loaded : candidates) {
        while (!waiting.empty() && is_matched[record_of[waiting[0].record]]) waiting = waiting.subspan(1);
        if (waiting.empty() || !answered_for.insert(loaded).second) continue;
        const auto record = record_of[waiting[0].record];
        is_matched[record] = true;
        hold(*records[record], loaded.first, loaded.second);
      }
    });
  }
  transaction.copy("lazaret.repeat", {"manifest_id", "line", "of_manifest", "of_line"}, repeats);
}

// A chunk that committed in this manifest's turn has extended the others' fingerprints, and nobody can add to
// them without ending that turn.
std::vector<bool> RepeatGuard::find_new(store::Transaction& transaction, Items records) {
  std::vector<bool> is_new(records.size(), true);
  if (!is_active_) return is_new;
  const auto turn =
      transaction
          .exec("select max(number) from lazaret.fingerprint_turn where (target_id, manifest_id) = ($1, $2)",
                manifest_.target_id, manifest_.id)
          .value<std::int64_t>();
  std::int64_t none = 0;
  trusted_turn_.compare_exchange_strong(none, turn);
  if (turn == 0 || turn != trusted_turn_) return std::vector<bool>(records.size(), false);

  std::vector<const Row*> rows;
  for (const Item* item : records) rows.push_back(&item->value);
  for (const Others& others : find_others(transaction)) {
    seek(transaction, others, rows, [&](auto matched, auto /*candidates*/) {
      for (const Fingerprint& print : matched) is_new[print.record] = false;
    });
  }
  return is_new;
}

// Manifests that supplied fields which this one lacks get fingerprints without those, once.
void RepeatGuard::extend_fingerprints(store::Transaction& transaction, const Others& others) const {
  if (others.basis == others.fields) return;
  const auto parts = transaction.exec(R"(
      with lacking as (
        insert into lazaret.fingerprint_basis select unnest($1::bigint[]), $2 on conflict do nothing returning manifest_id)
      select manifest_id, number from lacking join lazaret.field_digests using (manifest_id))",
                                      others.manifests, others.basis);
  for (const auto part : parts) {
    const auto [manifest, number] = part.as<std::int64_t, std::int64_t>();
    FieldDigests(transaction, others.fields, manifest, number)
        .save_fingerprints(transaction, manifest_.target_id, manifest, others.basis);
  }
}

void RepeatGuard::remember(store::Transaction& transaction, std::span<const Row* const> rows) const {
  if (!manifest_.fingerprinted || rows.empty()) return;
  std::vector<const Row*> forms;
  for (const Row* row : rows) add_forms(*row, forms);
  const FieldDigests digests(recipe_, *manifest_.fingerprinted, forms);
  digests.save(transaction, manifest_.number());
  digests.save_fingerprints(transaction, manifest_.target_id, manifest_.number(), *manifest_.fingerprinted);
  for (const auto row : transaction.exec(
           "select fields from lazaret.fingerprint_basis where manifest_id = $1", manifest_.id)) {
    digests.save_fingerprints(transaction, manifest_.target_id, manifest_.number(), row.get<FieldNames>(0));
  }
}

std::optional<FieldNames> plan_fingerprints(store::Transaction& transaction, std::int64_t target_id,
                                            const Recipe& recipe, bool again) {
  if (!recipe.layout.key().empty() || recipe.definition.on_overlap == OnOverlap::kLoad) return std::nullopt;
  // Rows that were loaded under a key left no fingerprints, and this file brings no key to hold against
  // theirs.
  const auto others = transaction.exec(R"(
      select id, submission from lazaret.manifest
      where target_id = $1 and standing <> 'reversed' and fingerprinted is null order by id desc limit 1)",
                                       target_id);
  v1::Submission other;
  if (!again && !others.empty() && other.ParseFromString(others[0].bytes(1)) &&
      !other.layout().key().empty()) {
    throw Refusal(
        Refusal::kLayoutMismatch,
        fmt::format(
            "Manifest {} loaded this table by its key ({}), and this import has none, so a repeat of those "
            "rows "
            R"(would go unnoticed. Supply the key. If that cannot happen, define on_overlap = "load".)",
            others[0].text(0), fmt::join(other.layout().key(), ", ")));
  }
  return supplied_fields(recipe.layout);
}

void note_skipped_keys(store::Transaction& transaction, ManifestId manifest,
                       std::span<const Row* const> rows) {
  store::CopyData repeats;
  for (const Row* row : rows) repeats.add_row({manifest, row->line, row->key});
  transaction.copy("lazaret.repeat", {"manifest_id", "line", "key"}, repeats);
}

std::vector<v1::Overlap> find_overlaps(store::Sql& sql, ManifestId manifest) {
  std::vector<v1::Overlap> overlaps;
  for (const auto row : sql.exec(R"(
           select of_manifest, count(*), (select sum(records) from lazaret.tally
                                          where manifest_id = of_manifest and bucket in ('accepted', 'corrected'))
           from lazaret.repeat where manifest_id = $1 and of_manifest is not null group by 1 order by 1)",
                                 manifest)) {
    const auto [id, repeated, loaded] = row.as<std::string, std::int64_t, std::int64_t>();
    v1::Overlap& overlap = overlaps.emplace_back();
    overlap.set_manifest_id(id);
    overlap.set_repeated(repeated);
    overlap.set_lacking(std::max<std::int64_t>(0, loaded - repeated));
  }
  return overlaps;
}

}  // namespace lazaret::imports
