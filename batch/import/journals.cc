#include "batch/import/journals.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "batch/formats/text.h"

namespace lazaret::imports {
namespace {

using batch::Fate;

bool is_skipped(const Item* item) { return item->fate == Fate::kSkip; }
bool names_its_journal(const Row& row) { return !row.group_is_doubtful && !row.group.empty(); }

void hold(Items journal, const Recipe& recipe, const std::string& why, const char* shape) {
  const auto& field = recipe.definition.group_by;
  const auto& name = journal[0]->value.group;
  for (Item* item : journal) {
    if (item->fate != Fate::kWrite) continue;
    reject(*item,
           {code::kGroupHeld, fmt::format(R"(it is held with journal "{}", {})", formats::excerpt(name), why),
            field, "", name, shape});
  }
}

}  // namespace

bool is_between_journals(std::span<const Item> chunk, const Item& next) {
  if (is_record(next) && !names_its_journal(next.value)) return false;
  // Only the next record can say whether the journal has ended, so lines that are not records wait for it.
  const auto last = std::find_if(chunk.rbegin(), chunk.rend(), is_record);
  if (last == chunk.rend()) return true;
  if (!is_record(next)) return false;
  const auto named = std::find_if(
      last, chunk.rend(), [](const Item& item) { return is_record(item) && names_its_journal(item.value); });
  if (std::any_of(last, named, [](const Item& item) { return is_skipped(&item); })) return false;
  return named == chunk.rend() || named->value.group != next.value.group;
}

void number_journals(Items records) {
  const Row* open = nullptr;  // the last record that named its journal
  bool is_bridged = false;
  for (std::size_t index = 0, next_named = 0; index < records.size(); ++index) {
    Row& row = records[index]->value;
    while (next_named < records.size() &&
           (next_named <= index || !names_its_journal(records[next_named]->value))) {
      ++next_named;
    }
    const Row* above = index > 0 ? &records[index - 1]->value : nullptr;
    const Row* below = next_named < records.size() ? &records[next_named]->value : nullptr;
    const auto is_in = [&](const Row* other) { return other != nullptr && other->group == row.group; };

    // A bad record that could be in the journal above or in the one below holds them both.
    const bool is_astray =
        is_skipped(records[index]) && !names_its_journal(row) && !is_in(open) && !is_in(below);
    const bool continues = is_astray || is_bridged || row.group.empty() || is_in(open) || is_in(above);
    row.journal = above != nullptr && continues ? above->journal : row.line;
    is_bridged = is_astray || (is_bridged && !names_its_journal(row));
    if (names_its_journal(row)) open = &row;
  }
}

void hold_broken_journals(Items records, const Recipe& recipe) {
  for_each_journal(records, [&](std::size_t start, std::size_t end) {
    const auto journal = records.subspan(start, end - start);
    const auto bad = std::ranges::find_if(journal, is_skipped);
    if (bad != journal.end()) {
      hold(journal, recipe, fmt::format("because of line {}.", (*bad)->value.line), "");
    }
  });
}

void hold_unbalanced_journals(Items records, const Recipe& recipe) {
  for_each_journal(records, [&](std::size_t start, std::size_t end) {
    const auto journal = records.subspan(start, end - start);
    if (std::ranges::any_of(journal, is_skipped)) return;
    std::map<std::string_view, formats::Decimal> nets;
    for (const Item* item : journal) {
      nets[item->value.currency] += item->value.amount.value_or(formats::Decimal());
    }
    for (const auto& [currency, net] : nets) {
      if (net.sign() == 0) continue;
      const auto amount = fmt::format("{}{}{}", net.text(recipe.layout.amount_scale()),
                                      currency.empty() ? "" : " ", currency);
      return hold(journal, recipe, fmt::format("which nets to {} instead of zero.", amount), "unbalanced");
    }
  });
}

}  // namespace lazaret::imports
