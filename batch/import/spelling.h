// Settles how one column spells its values: its decimal mark, the order of day and month, the sign of a
// debit, its currency symbol. Evidence decides, once for the column, and what stays ambiguous is refused.
//
// Evidence is a value that is well formed under only one reading: 12.50 is, but 10.005 and 03/04/2024 are
// not.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "batch/formats/date.h"
#include "batch/formats/record_reader.h"
#include "batch/import/recipe.h"

namespace lazaret::imports {

// The file could be read in more than one way, and a setting must say which.
class AmbiguousLayout : public Refusal {
 public:
  explicit AmbiguousLayout(v1::Question question);
  const v1::Question& question() const { return question_; }

 private:
  v1::Question question_;
};

// The pattern that reads all-numeric dates such as `example` in this order.
std::string date_pattern_for(std::string_view example, v1::FieldLayout::DateOrder order);

// Counts the values that speak for each of a few readings.
class Ballot {
 public:
  static constexpr std::size_t kMaxReadings = 3;

  struct Witness {
    std::int64_t line = 0;
    std::string text;
  };

  // `valid` has a bit for each reading under which the value is well formed.
  void cast(unsigned valid, bool readings_differ, std::int64_t line, std::string_view text);

  int readings_with_votes() const;
  std::size_t leader() const;
  std::int64_t votes(std::size_t reading) const { return votes_[reading]; }

  // Some value could be read two ways, and the evidence is missing or disagrees.
  bool is_ambiguous() const { return two_ways_.line > 0 && readings_with_votes() != 1; }
  const Witness& two_ways() const { return two_ways_; }
  const Witness& witness(std::size_t reading) const { return witnesses_[reading]; }
  std::vector<std::string> examples() const;

 private:
  std::array<std::int64_t, kMaxReadings> votes_{};
  std::array<Witness, kMaxReadings> witnesses_;
  Witness two_ways_;
};

class SpellingSurvey {
 public:
  // For one field of `recipe.layout`, whose columns are known. `recipe` must outlive it.
  SpellingSurvey(const Recipe& recipe, std::size_t field);

  void observe(const formats::Record& record);

  // Whether it is worth reading on past the sample.
  bool wants_more() const;

  // Throws AmbiguousLayout.
  void conclude(v1::FieldLayout& layout) const;

 private:
  void observe_number(const formats::Cell& cell, bool is_debit, std::int64_t line);
  void observe_time(const formats::Cell& cell, std::int64_t line);
  void conclude_number(v1::FieldLayout& layout) const;
  void conclude_signs(v1::FieldLayout& layout) const;
  void conclude_time(v1::FieldLayout& layout) const;
  [[noreturn]] void ask(const std::string& text, std::vector<std::string> examples,
                        const std::string& setting,
                        const std::vector<std::pair<std::string, std::string>>& answers) const;

  const Recipe& recipe_;
  const v1::FieldLayout placed_;
  const Column& column_;
  const Spelling stated_;
  std::vector<formats::DateFormat> formats_;

  Ballot readings_;     // decimal marks, or orders of a date
  Ballot debit_signs_;  // plus, minus
  Ballot marks_;        // CR, DR, and amounts with neither
  std::int64_t negatives_ = 0;
  std::vector<std::pair<std::string, std::int64_t>> symbols_;  // in the order first seen
  std::string plain_example_;                                  // a value that needs no evidence
  Ballot::Witness without_zone_;
};

}  // namespace lazaret::imports
