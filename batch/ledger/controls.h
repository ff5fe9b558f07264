// Control totals: figures from outside the rows that the rows must tie to.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "batch/ledger/tally.h"

namespace lazaret::ledger {

// Fills in a control's actual figure, difference and result. Its `expected` must be a plain decimal.
void evaluate(v1::Control& control, const Tally& tally, const v1::Layout& layout);

// Says what does not tie, and by how much.
std::string describe_mismatch(const v1::Control& control);

struct StatedTotal {
  std::int64_t line;
  std::string currency;
  Decimal amount;

  bool operator==(const StatedTotal&) const = default;
};

// The controls that a file's totals rows amount to, evaluated: for each currency the last of them, or all of
// them together where each closes a section.
std::vector<v1::Control> evaluate_totals_rows(std::span<const StatedTotal> rows, const Tally& tally,
                                              const v1::Layout& layout);

}  // namespace lazaret::ledger
