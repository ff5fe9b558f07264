#include "batch/import/sign_marks.h"

#include <algorithm>
#include <array>

#include "batch/formats/text.h"

namespace lazaret::imports {
namespace {

using formats::Side;

struct Pair {
  std::string_view debit;
  std::string_view credit;
  bool means_nothing_else;
};

constexpr std::array<Pair, 9> kPairs = {{{"DR", "CR", true},
                                         {"DB", "CR", true},
                                         {"Debit", "Credit", true},
                                         {"Soll", "Haben", true},
                                         {"D", "C", false},
                                         {"S", "H", false},
                                         {"D", "H", false},
                                         {"Out", "In", false},
                                         {"Af", "Bij", false}}};

constexpr std::size_t kMaxMarkBytes = 8;

// As kPairs spells it.
std::pair<Side, std::string_view> find_mark(std::string_view text) {
  if (text.size() > kMaxMarkBytes || std::ranges::any_of(text, formats::is_digit)) return {};
  const auto folded = formats::fold_name(text);
  for (const Pair& pair : kPairs) {
    if (formats::equals_ignoring_case(folded, pair.debit)) return {Side::kDebit, pair.debit};
    if (formats::equals_ignoring_case(folded, pair.credit)) return {Side::kCredit, pair.credit};
  }
  return {};
}

}  // namespace

Side side_marked_by(std::string_view text) { return find_mark(text).first; }

Side SignMarks::observe(std::string_view text) {
  ++values_;
  const auto [side, mark] = find_mark(text);
  if (side == Side::kNone) return side;
  ++marks_;
  seen_.insert(mark);
  return side;
}

bool SignMarks::are_evident(bool names_sides) const {
  return marks_ * 3 >= values_ * 2 && std::ranges::any_of(kPairs, [&](const Pair& pair) {
           const auto halves = seen_.count(pair.debit) + seen_.count(pair.credit);
           return halves >= (pair.means_nothing_else || names_sides ? 1 : 2);
         });
}

std::vector<std::string> SignMarks::spellings(Side side) const {
  std::vector<std::string> marks;
  std::set<std::string_view> paired;
  // Whole pairs first, so that D beside C does not bring in the H that it is also paired with.
  for (const std::size_t halves : {2, 1}) {
    for (const Pair& pair : kPairs) {
      if (seen_.count(pair.debit) + seen_.count(pair.credit) != halves) continue;
      if (halves == 1 && (paired.contains(pair.debit) || paired.contains(pair.credit))) continue;
      paired.insert({pair.debit, pair.credit});
      const auto mark = side == Side::kDebit ? pair.debit : pair.credit;
      if (std::ranges::count(marks, mark) == 0) marks.emplace_back(mark);
    }
  }
  return marks;
}

}  // namespace lazaret::imports
