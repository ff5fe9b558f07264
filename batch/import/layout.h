// Settles how a file is read: its separator, its header, which column fills which field, and how each column
// spells its values. What the definition states wins, evidence decides the rest, and what stays ambiguous is
// refused. The result is pinned on the manifest, so a restart or a reprocess reads the file the same way.
#pragma once

#include <vector>

#include "batch/formats/byte_source.h"
#include "batch/import/header.h"
#include "batch/import/recipe.h"
#include "batch/ledger/receipt.h"

namespace lazaret::imports {

// How many records are looked at before anything is settled.
constexpr std::int64_t kSampleRecords = 10'000;

// The columns that are looked for by name.
std::vector<Source> wanted_headers(const Definition& definition, const Target& target);

// The dialect as far as it is known before the header is found. `layout` need only name its sheet, if any.
formats::Dialect opening_dialect(formats::ByteSource& text, const FileRules& rules, const v1::Layout& layout);

// Completes `recipe.layout`, which need only say whether the text is a workbook's sheet. Throws a Refusal
// that names what was looked for and what is there, or AmbiguousLayout.
void settle_layout(formats::ByteSource& text, Recipe& recipe);

// The titles and blank lines above the header.
std::vector<ledger::Entry> read_preamble(formats::ByteSource& text, const Recipe& recipe);

}  // namespace lazaret::imports
