#include "batch/import/fingerprints.h"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "batch/import/seen_keys.h"
#include "store/compression.h"

namespace lazaret::imports {
namespace {

static_assert(std::endian::native == std::endian::little, "field digests are stored as they lie in memory");

constexpr char kConstant = '=';
constexpr int kIndexedBits = 48;
constexpr std::size_t kWordBytes = sizeof(std::uint64_t);

}  // namespace

FieldNames supplied_fields(const v1::Layout& layout) {
  FieldNames fields;
  for (const auto& field : layout.fields()) {
    fields.push_back(field.column() > 0 ? field.name() : kConstant + field.name());
  }
  std::ranges::sort(fields);
  return fields;
}

FieldDigests::FieldDigests(const Recipe& recipe, FieldNames fields, std::span<const Row* const> rows)
    : fields_(std::move(fields)), words_(rows.size() * (fields_.size() + 1)) {
  std::vector<std::optional<std::size_t>> places;
  for (const auto& name : fields_) {
    const auto field = recipe.find_field(name);
    places.push_back(field || !name.starts_with(kConstant) ? field : recipe.find_field(name.substr(1)));
  }
  for (std::size_t record = 0; record < rows.size(); ++record) {
    std::size_t at = record;
    words_[at] = rows[record]->line;
    for (const auto& field : places) {
      words_[at += rows.size()] = field ? digest_field(*rows[record], *field, recipe.column_of(*field)) : 0;
    }
  }
}

FieldDigests::FieldDigests(store::Transaction& transaction, FieldNames fields, std::int64_t manifest,
                           std::int64_t number)
    : fields_(std::move(fields)) {
  const auto rows = transaction.exec(
      "select data from lazaret.field_digests where manifest_id = $1 and number = $2", manifest, number);
  const auto bytes = store::decompress(rows[0].bytes(0));
  words_.resize(bytes.size() / kWordBytes);
  std::memcpy(words_.data(), bytes.data(), words_.size() * kWordBytes);
}

std::vector<Fingerprint> FieldDigests::fingerprints(std::int64_t target_id, const FieldNames& basis) const {
  const auto identity = fmt::format("{}\n{}", target_id, fmt::join(basis, "\n"));
  const auto seed = XXH3_64bits(identity.data(), identity.size());
  std::vector<std::size_t> starts;
  for (const auto& name : basis) {
    starts.push_back((std::ranges::find(fields_, name) - fields_.begin() + 1) * records());
  }
  std::vector<Fingerprint> prints(records());
  std::vector<std::uint64_t> picked(basis.size());
  for (std::size_t record = 0; record < prints.size(); ++record) {
    std::ranges::transform(starts, picked.begin(), [&](std::size_t start) { return words_[start + record]; });
    const auto hash = XXH3_128bits_withSeed(picked.data(), picked.size() * kWordBytes, seed);
    // With the table in front, its part of the index stays as small as its own history.
    const auto indexed =
        static_cast<std::uint64_t>(target_id) << kIndexedBits | hash.high64 >> (64 - kIndexedBits);
    prints[record] = {static_cast<std::int64_t>(indexed), static_cast<std::int64_t>(hash.low64), record};
  }
  std::ranges::sort(prints);  // so that the index is walked once, from left to right
  return prints;
}

void FieldDigests::save(store::Transaction& transaction, std::int64_t manifest) const {
  const std::string_view bytes(reinterpret_cast<const char*>(words_.data()), words_.size() * kWordBytes);
  transaction.exec("insert into lazaret.field_digests (manifest_id, data) values ($1, $2)", manifest,
                   store::Bytes{store::compress(bytes)});
}

void FieldDigests::save_fingerprints(store::Transaction& transaction, std::int64_t target_id,
                                     std::int64_t manifest, const FieldNames& basis) const {
  fmt::memory_buffer lines;
  for (const auto& [hash, rest, record] : fingerprints(target_id, basis)) {
    fmt::format_to(fmt::appender(lines), FMT_COMPILE("{}\t{}\t{}\t{}\n"), hash, rest, manifest,
                   words_[record]);
  }
  const std::string_view piece(lines.data(), lines.size());
  transaction.copy("lazaret.fingerprint", {"hash", "rest", "manifest_id", "line"}, {&piece, 1});
}

}  // namespace lazaret::imports
