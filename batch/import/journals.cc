#include "batch/import/journals.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "batch/formats/text.h"

namespace lazaret::imports {
namespace {

using batch::Fate;

bool is_record(const Item& item) { return item.fate == Fate::kWrite || item.fate == Fate::kSkip; }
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

template <class Visit>
void for_each_journal(Items records, Visit visit) {
  for (std::size_t start = 0, end = 0; start < records.size(); start = end) {
    end = journal_end(records, start);
    visit(records.subspan(start, end - start));
  }
}

}  // namespace

bool is_between_journals(std::span<const Item> chunk, const Item& next) {
  if (is_record(next) && !names_its_journal(next.value)) return false;
  // Only the next record can say whether the journal has ended, so lines that are not records wait for it.
  const auto last = std::find_if(chunk.rbegin(), chunk.rend(), is_record);
  if (last == chunk.rend()) return true;
  if (!is_record(next) || last->value.group_is_doubtful) return false;
  const auto named = std::find_if(
      last, chunk.rend(), [](const Item& item) { return is_record(item) && names_its_journal(item.value); });
  return named == chunk.rend() || named->value.group != next.value.group;
}

void number_journals(Items records) {
  const Row* open = nullptr;  // the last record that named its journal
  std::size_t after_open = 0;
  for (std::size_t index = 0; index < records.size(); ++index) {
    Row& row = records[index]->value;
    if (open != nullptr && row.group == open->group) {
      for (; after_open <= index; ++after_open) records[after_open]->value.journal = open->journal;
    } else {
      const Row* above = index > 0 ? &records[index - 1]->value : nullptr;
      row.journal =
          above != nullptr && (row.group.empty() || row.group == above->group) ? above->journal : row.line;
    }
    if (names_its_journal(row)) std::tie(open, after_open) = std::pair(&row, index + 1);
  }
}

void hold_broken_journals(Items records, const Recipe& recipe) {
  for_each_journal(records, [&](Items journal) {
    const auto bad = std::ranges::find_if(journal, is_skipped);
    if (bad != journal.end()) {
      hold(journal, recipe, fmt::format("because of line {}.", (*bad)->value.line), "");
    }
  });
}

void hold_unbalanced_journals(Items records, const Recipe& recipe) {
  for_each_journal(records, [&](Items journal) {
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
