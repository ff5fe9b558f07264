// Recognises a column that says of each record whether it is a debit or a credit.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "batch/formats/amount.h"

namespace lazaret::imports {

// Of a mark in any letter case: CR, Debit, H, Out. kNone for other text.
formats::Side side_marked_by(std::string_view text);

class SignMarks {
 public:
  // `text` is not empty. Returns its side.
  formats::Side observe(std::string_view text);

  // Most of its values are marks, so that a typing error does not hide what the column is. A letter could be
  // anything, and counts only if its opposite is there too, or if the header `names_sides`.
  bool are_evident(bool names_sides = false) const;

  // The marks of one side that were seen, or whose opposites were.
  std::vector<std::string> spellings(formats::Side side) const;

 private:
  std::int64_t values_ = 0;
  std::int64_t marks_ = 0;
  std::set<std::string_view> seen_;
};

}  // namespace lazaret::imports
