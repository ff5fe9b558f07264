#include "batch/import/seen_keys.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>

#include "batch/import/probes.h"

namespace lazaret::imports {
namespace {

constexpr std::uint64_t kFileBytesPerWord = 128;
constexpr std::uint64_t kMaxWords = 2 << 20;  // 16 MiB
constexpr int kBitsPerValue = 5;

// No two rows have the same origin.
bool is_key(const Constraint& constraint) {
  return constraint.kind == Constraint::kUnique && std::ranges::count(constraint.columns, kLineColumn) == 0;
}

}  // namespace

std::uint64_t digest_field(const Row& row, std::size_t field, const Column& column, std::uint64_t seed) {
  auto text = row.escaped(field);
  if (column.is_number() && row.is_readable(field) && text.find('.') != std::string_view::npos) {
    text = text.substr(0, text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.remove_suffix(1);
  }
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

bool SeenKeys::suffices_for(const Recipe& recipe) {
  const Target& target = recipe.target;
  const auto is_left_to_a_sequence = [&](const Column& column) {
    return column.draws_on_sequence && !recipe.find_field(column.name);
  };
  const auto compares_as_text = [&](std::size_t field) { return recipe.column_of(field).equals_as_text; };
  const auto is_harmless = [&](const Constraint& constraint) {
    if (!is_key(constraint)) return constraint.is_plain;
    const auto fields = fields_of(constraint, recipe);
    return constraint.is_plain && !fields.empty() && std::ranges::all_of(fields, compares_as_text);
  };
  return !target.has_triggers && !target.has_hidden_constraints &&
         std::ranges::none_of(target.columns, is_left_to_a_sequence) &&
         std::ranges::all_of(target.constraints, is_harmless);
}

bool SeenKeys::has_keys(const Recipe& recipe) {
  return std::ranges::any_of(recipe.target.constraints, is_key);
}

SeenKeys::SeenKeys(const Recipe& recipe, std::uint64_t file_bytes) {
  for (const Constraint& constraint : recipe.target.constraints) {
    if (!is_key(constraint)) continue;
    auto& index = indexes_.emplace_back();
    for (const auto field : fields_of(constraint, recipe)) {
      index.emplace_back(field, &recipe.column_of(field));
    }
  }
  words_.resize(std::min(kMaxWords, std::bit_ceil(1 + indexes_.size() * file_bytes / kFileBytesPerWord)));
}

// The hashes are made first, so that their words are in the cache by the time they are needed.
std::vector<bool> SeenKeys::add(Items rows) {
  const auto word_for = [&](std::uint64_t hash) -> auto& { return words_[hash & (words_.size() - 1)]; };
  std::vector<std::pair<std::size_t, std::uint64_t>> hashes;
  hashes.reserve(rows.size() * indexes_.size());
  for (std::size_t number = 0; number < rows.size(); ++number) {
    const Row& row = rows[number]->value;
    for (std::size_t index = 0; index < indexes_.size(); ++index) {
      if (std::ranges::any_of(indexes_[index], [&](const auto& part) { return row.is_null(part.first); })) {
        continue;
      }
      std::uint64_t hash = index;
      for (const auto& [field, column] : indexes_[index]) hash = digest_field(row, field, *column, hash);
      hashes.emplace_back(number, hash);
      __builtin_prefetch(&word_for(hash));
    }
  }

  std::vector<bool> is_new(rows.size(), true);
  for (const auto& [number, hash] : hashes) {
    // All of a value's bits are in one word, so that it costs one cache miss.
    std::uint64_t bits = 0;
    for (int bit = 0; bit < kBitsPerValue; ++bit) bits |= std::uint64_t{1} << ((hash >> (58 - 6 * bit)) & 63);
    std::uint64_t& word = word_for(hash);
    if ((word & bits) == bits) is_new[number] = false;
    word |= bits;
  }
  return is_new;
}

}  // namespace lazaret::imports
