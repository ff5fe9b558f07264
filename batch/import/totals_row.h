// Tells a totals row from a record. Loading one would double a file's money, and taking a record for one
// would lose a payment, so what could be either is rejected for a person to decide.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "batch/import/recipe.h"
#include "batch/import/row.h"

namespace lazaret::imports {

// What a statement calls a line that gives its balance, and is no payment. In RE2's syntax, for a whole cell.
constexpr const char* kBalanceLabel =
    "(?i)((opening|closing|beginning|starting|ending|previous) balance|(balance )?(brought|carried) forward"
    "|balance [bc]/f|(anfangs|end|schluss)saldo):?";

bool is_balance_label(std::string_view text);

class TotalsRowDetector {
 public:
  enum class Verdict { kRecord, kTotals, kSubtotal, kDoubtful };

  explicit TotalsRowDetector(const Recipe& recipe);

  // `row` has been read from `record`. `is_sum_so_far` says that its amount is the sum of the records above
  // it.
  Verdict judge(const formats::Record& record, const Row& row, bool is_sum_so_far) const;

  // The currency that a totals row's label names, as in "Total EUR", or empty.
  static std::string_view currency_in_label(const formats::Record& record);

 private:
  // What a column of the file is to the target.
  enum class Role { kUnused, kFigure, kCurrency, kDate, kOther };

  Role role_of(std::size_t cell) const { return cell < roles_.size() ? roles_[cell] : Role::kUnused; }

  std::vector<Role> roles_;
  std::vector<int> date_columns_;
  int other_fields_ = 0;  // that are neither figures nor the currency
};

}  // namespace lazaret::imports
