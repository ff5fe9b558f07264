// What one column of an unknown file looks like, and so which type suits it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

#include "batch/formats/date.h"
#include "batch/formats/record_reader.h"
#include "batch/import/sign_marks.h"
#include "batch/import/target.h"

namespace lazaret::imports {

class ColumnProfile {
 public:
  // `formats` are the stated date formats, if any.
  ColumnProfile(std::string header, std::vector<formats::DateFormat> formats);

  void observe(const formats::Cell& cell);

  const std::string& header() const { return header_; }
  const std::string& example() const { return example_; }
  std::int64_t values() const { return values_; }
  bool is_empty() const { return values_ == 0; }

  // A few bad values do not change a column's type: they are what the quarantine is for. Numbers are decimals
  // only where they look like money. Others are ids and codes, and stay text with their leading zeros.
  Column column() const;

  // Whether the header has one of these words, which are in lower case.
  bool is_called(std::initializer_list<std::string_view> words) const;

  bool is_a_balance() const { return is_called({"balance", "solde", "saldo"}); }
  bool holds_currencies() const { return values_ > 0 && currencies_ * 10 >= values_ * 9; }
  bool holds_balance_labels() const { return balance_labels_ > 0; }
  bool holds_sign_marks() const;

  // What this column of marks writes for one side. That includes nothing, if only the other side is marked.
  std::vector<std::string> marks_for(formats::Side side) const;

  // Whether these amounts have their signs already: most of those with one of the marks are negative.
  bool is_signed_like(const ColumnProfile& marks) const;

  bool has_day_numbers() const { return day_numbers_ * 50 > values_; }
  bool is_filled(int percent) const { return values_ > 0 && values_ * 100 >= cells_ * percent; }

  // Unique, never empty, and named as an id. A number that only counts the rows starts again in the next
  // file.
  bool could_be_key() const;

  // Less than that, and so only worth a mention: an invoice's number, or an id with a few repeats or gaps.
  bool looks_like_key() const;

 private:
  // What its numbers look like under one decimal mark.
  struct Scale {
    std::int64_t numbers = 0;
    std::int64_t finer_than_cents = 0;
    int decimals = 2;

    int suited() const { return finer_than_cents * 20 > numbers ? decimals : 2; }
  };

  bool observe_moment(std::string_view text, bool is_digits);
  void observe_number(const formats::Cell& cell, bool is_digits);
  bool is_most(std::int64_t count) const { return count > 0 && count * 3 >= values_ * 2; }
  bool could_identify_records() const;

  std::string header_;
  std::vector<std::string> words_;
  bool is_named_date_;
  bool is_named_code_;
  bool is_named_key_;
  std::vector<formats::DateFormat> formats_;
  std::string example_;
  std::int64_t cells_ = 0;
  std::int64_t values_ = 0;
  std::int64_t numbers_ = 0;
  std::int64_t money_like_ = 0;  // with a decimal mark, a group mark or a currency's sign
  std::int64_t padded_ = 0;      // with a leading zero
  std::array<Scale, 2> scales_;  // with a point, and with a comma
  std::int64_t dates_ = 0;
  std::int64_t day_numbers_ = 0;
  std::int64_t times_ = 0;
  std::int64_t offsets_ = 0;
  std::int64_t currencies_ = 0;
  std::int64_t balance_labels_ = 0;
  SignMarks marks_;
  std::vector<formats::Side> sides_;  // of each cell
  std::vector<bool> are_negative_;    // likewise
  bool counts_rows_ = true;
  std::unordered_set<std::size_t> seen_;  // only where it is named as a key
};

// A header as a plain SQL name: lower case, with underscores.
std::string to_identifier(std::string_view header);

}  // namespace lazaret::imports
