// With `group_by`, adjacent records with the same value of that field are a journal, and stand or fall
// together.
//
// A record with the field empty continues the journal above it. So does a damaged one that lies between two
// records of one journal, whatever its field seems to say.
#pragma once

#include <span>

#include "batch/import/recipe.h"
#include "batch/import/row.h"

namespace lazaret::imports {

// Whether `next` surely begins a new journal, or `chunk` has none open.
bool is_between_journals(std::span<const Item> chunk, const Item& next);

// Sets each record's journal. `records` are whole journals, without what was filtered or is not data.
void number_journals(Items records);

// Rejects each good record whose journal has a bad one, as GROUP_HELD.
void hold_broken_journals(Items records, const Recipe& recipe);

// Rejects the records of each good journal that does not net to zero in every currency, as GROUP_HELD.
void hold_unbalanced_journals(Items records, const Recipe& recipe);

}  // namespace lazaret::imports
