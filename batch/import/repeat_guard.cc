#include "batch/import/repeat_guard.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <deque>
#include <map>
#include <set>

#include "audit/proof/digest.h"
#include "batch/import/seen_keys.h"
#include "store/compression.h"
#include "store/locks.h"

namespace lazaret::imports {
namespace {

using Names = std::vector<std::string>;
using Words = std::vector<std::uint64_t>;

static_assert(std::endian::native == std::endian::little, "field digests are stored as they lie in memory");

constexpr const char* kOtherLiveManifests =
    "from lazaret.manifest where target_id = $1 and id <> $2 and standing <> 'reversed' and fingerprinted is "
    "not null";

// A field that the definition's default fills goes by another name, so it is compared with another import's
// constant, but never with what another import's file supplied.
constexpr char kConstant = '=';

Names supplied_fields(const v1::Layout& layout) {
  Names fields;
  for (const auto& field : layout.fields()) {
    fields.push_back(field.column() > 0 ? field.name() : kConstant + field.name());
  }
  std::ranges::sort(fields);
  return fields;
}

// Makes fingerprints on `basis` from the digests of all `fields`.
class Fingerprinter {
 public:
  Fingerprinter(std::int64_t target_id, const Names& fields, const Names& basis) {
    const auto identity = fmt::format("{}\n{}", target_id, fmt::join(basis, "\n"));
    seed_ = XXH3_64bits(identity.data(), identity.size());
    for (const auto& name : basis) places_.push_back(std::ranges::find(fields, name) - fields.begin());
  }

  std::string operator()(std::span<const std::uint64_t> digests) {
    picked_.clear();
    for (const auto place : places_) picked_.push_back(digests[place]);
    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(
        &hash, XXH3_128bits_withSeed(picked_.data(), picked_.size() * sizeof(std::uint64_t), seed_));
    return proof::to_hex({reinterpret_cast<const char*>(hash.digest), sizeof(hash.digest)});
  }

 private:
  std::uint64_t seed_;
  std::vector<std::size_t> places_;
  Words picked_;
};

// `records` holds, for each form of each record, its line and then a digest of each field.
void store_fingerprints(store::Transaction& transaction, std::int64_t manifest, std::size_t fields,
                        Fingerprinter fingerprint, const Words& records) {
  std::vector<std::string> lines;
  for (std::size_t at = 0; at + fields < records.size(); at += fields + 1) {
    lines.push_back(
        fmt::format("{}\t{}\t{}\n", fingerprint({&records[at + 1], fields}), manifest, records[at]));
  }
  std::ranges::sort(lines);  // so that the index is walked once, from left to right
  transaction.copy("lazaret.fingerprint", {"hash", "manifest_id", "line"},
                   std::vector<std::string_view>(lines.begin(), lines.end()));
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

Words RepeatGuard::digest(const Row& row, const Names& fields) const {
  Words digests;
  for (const auto& name : fields) {
    auto field = recipe_.find_field(name);
    if (!field && name.starts_with(kConstant)) field = recipe_.find_field(name.substr(1));
    digests.push_back(field ? digest_field(row, *field, recipe_.column_of(*field)) : 0);
  }
  return digests;
}

void RepeatGuard::check(store::Transaction& transaction, Items records) const {
  if (!is_active_ || records.empty()) return;
  lock(transaction, store::LockSpace::kRepeats, manifest_.target_id);
  if (!manifest_.submission.again_reason().empty()) return;

  std::vector<Form> forms;
  store::Array rechecked;
  for (std::size_t record = 0; record < records.size(); ++record) {
    const Row& row = records[record]->value;
    if (row.as_it_came != nullptr) rechecked.add(row.line);
    if (row.vouched_for) continue;
    forms.push_back({record, &row});
    if (row.as_it_came != nullptr && row.as_it_came->copy != row.copy) {
      forms.push_back({record, row.as_it_came});
    }
  }
  transaction.exec("delete from lazaret.repeat where manifest_id = $1 and line = any ($2)", manifest_.id,
                   rechecked);

  std::set<std::pair<std::int64_t, std::int64_t>> answered_for;
  std::vector<bool> is_matched(records.size());
  store::CopyData repeats;
  for (const auto group :
       transaction.exec(fmt::format("select fingerprinted, array_agg(id) {} group by 1 order by min(id)",
                                    kOtherLiveManifests),
                        manifest_.target_id, manifest_.id)) {
    const auto [their_fields, manifests] = group.as<Names, Names>();
    Names basis;
    std::ranges::set_intersection(fields_, their_fields, std::back_inserter(basis));
    if (basis.empty()) continue;
    if (basis != their_fields) extend_fingerprints(transaction, manifests, their_fields, basis);

    Fingerprinter fingerprint(manifest_.target_id, basis, basis);
    std::map<std::string, std::deque<std::size_t>> seekers;
    for (const auto& [record, row] : forms) {
      if (!is_matched[record]) seekers[fingerprint(digest(*row, basis))].push_back(record);
    }
    store::Array hashes;
    store::Array counts;
    for (const auto& [hash, waiting] : seekers) {
      hashes.add(hash);
      counts.add(static_cast<std::int64_t>(waiting.size()));
    }
    // Twice as many as are wanted, since a loaded record may be found under both of its forms.
    for (const auto match : transaction.exec(R"(
             select replace(u.hash::text, '-', ''), f.manifest_id, f.line from unnest($1::uuid[], $2::int[]) u (hash, wanted), lateral (
               select manifest_id, line from lazaret.fingerprint f
               where hash = u.hash and manifest_id = any ($3) and not exists (
                 select from lazaret.repeat r where (of_manifest, of_line, r.manifest_id) = (f.manifest_id, f.line, $4) offset 0)
               order by 1, 2 limit 2 * wanted) f)",
                                             hashes, counts, manifests, manifest_.id)) {
      const auto [hash, of_manifest, of_line] = match.as<std::string, std::int64_t, std::int64_t>();
      auto& waiting = seekers.at(hash);
      while (!waiting.empty() && is_matched[waiting.front()]) waiting.pop_front();
      if (waiting.empty() || !answered_for.emplace(of_manifest, of_line).second) continue;
      is_matched[waiting.front()] = true;
      Item& item = *records[waiting.front()];
      repeats.add_row({manifest_.id, item.value.line, of_manifest, of_line});
      v1::Problem& problem = reject(
          item, {code::kPossibleRepeat,
                 fmt::format("it has the same values as line {} of manifest {}.", of_line, of_manifest)});
      problem.set_repeats_manifest_id(std::to_string(of_manifest));
      problem.set_repeats_line(of_line);
    }
  }
  transaction.copy("lazaret.repeat", {"manifest_id", "line", "of_manifest", "of_line"}, repeats);
}

// Manifests that supplied fields which this one lacks get fingerprints without those, once.
void RepeatGuard::extend_fingerprints(store::Transaction& transaction, const Names& manifests,
                                      const Names& fields, const Names& basis) const {
  const auto parts = transaction.exec(R"(
      with lacking as (
        insert into lazaret.fingerprint_basis select unnest($1::bigint[]), $2 on conflict do nothing returning manifest_id)
      select manifest_id, number from lacking join lazaret.field_digests using (manifest_id))",
                                      manifests, basis);
  for (const auto part : parts) {
    const auto [manifest, number] = part.as<std::int64_t, std::int64_t>();
    const auto bytes = store::decompress(
        transaction
            .exec("select data from lazaret.field_digests where manifest_id = $1 and number = $2", manifest,
                  number)
            .value<store::Bytes>()
            .value);
    Words records(bytes.size() / sizeof(std::uint64_t));
    std::memcpy(records.data(), bytes.data(), records.size() * sizeof(std::uint64_t));
    store_fingerprints(transaction, manifest, fields.size(), {manifest_.target_id, fields, basis}, records);
  }
}

void RepeatGuard::remember(store::Transaction& transaction, std::span<const Row* const> rows) const {
  if (!manifest_.fingerprinted || rows.empty()) return;
  const Names& fields = *manifest_.fingerprinted;
  Words records;
  const auto add = [&](const Row& row) {
    records.push_back(row.line);
    std::ranges::copy(digest(row, fields), std::back_inserter(records));
  };
  for (const Row* row : rows) {
    add(*row);
    if (row->as_it_came != nullptr && row->as_it_came->copy != row->copy) add(*row->as_it_came);
  }

  lock(transaction, store::LockSpace::kRepeats, manifest_.target_id);
  transaction.exec("insert into lazaret.field_digests (manifest_id, data) values ($1, $2)", manifest_.id,
                   store::Bytes{store::compress({reinterpret_cast<const char*>(records.data()),
                                                 records.size() * sizeof(std::uint64_t)})});
  std::vector<Names> bases = {fields};
  for (const auto row : transaction.exec(
           "select fields from lazaret.fingerprint_basis where manifest_id = $1", manifest_.id)) {
    bases.push_back(row.get<Names>(0));
  }
  for (const auto& basis : bases) {
    store_fingerprints(transaction, manifest_.number(), fields.size(), {manifest_.target_id, fields, basis},
                       records);
  }
}

std::optional<Names> plan_fingerprints(store::Transaction& transaction, std::int64_t target_id,
                                       const Recipe& recipe, bool again) {
  if (!recipe.layout.key().empty() || recipe.definition.on_overlap == OnOverlap::kLoad) return std::nullopt;
  // Rows that were loaded under a key left no fingerprints, and this file brings no key to hold against
  // theirs.
  const auto others = transaction.exec(
      "select id, submission from lazaret.manifest where target_id = $1 and standing <> 'reversed' and "
      "fingerprinted is null order by id desc limit 1",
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
