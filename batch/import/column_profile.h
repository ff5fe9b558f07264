// What one column of an unknown file looks like, and so which type suits it.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>

#include "batch/formats/date.h"
#include "batch/formats/record_reader.h"
#include "batch/import/target.h"

namespace lazaret::imports {

class ColumnProfile {
 public:
  // `formats` are the stated date formats, if any.
  ColumnProfile(std::string header, std::vector<formats::DateFormat> formats);

  void observe(const formats::Cell& cell);

  const std::string& header() const { return header_; }
  const std::string& example() const { return example_; }
  bool is_empty() const { return values_ == 0; }

  // A few bad values do not change a column's type: they are what the quarantine is for. Numbers are decimals
  // only where they look like money. Others are ids and codes, and stay text with their leading zeros.
  Column column() const;

  // Whether the header has one of these words, which are in lower case.
  bool is_called(std::initializer_list<std::string_view> words) const;

  bool holds_currencies() const { return values_ > 0 && currencies_ * 10 >= values_ * 9; }
  bool holds_sign_marks() const { return is_most(credit_marks_ + debit_marks_); }

  // Whether these amounts have their signs already: about as many are negative as have one of the marks.
  bool is_signed_like(const ColumnProfile& marks) const;

  bool has_day_numbers() const { return day_numbers_ * 50 > values_; }
  bool is_full() const { return values_ * 10 >= cells_ * 9; }

  // Unique, never empty, and named as an id. A number that only counts the rows starts again in the next
  // file.
  bool could_be_key() const;

  // Less than that, and so only worth a mention: an invoice's number, or an id with a few repeats or gaps.
  bool looks_like_key() const;

 private:
  bool is_most(std::int64_t count) const { return count > 0 && count * 3 >= values_ * 2; }
  bool could_identify_records() const;

  std::string header_;
  std::vector<std::string> words_;
  std::vector<formats::DateFormat> formats_;
  std::string example_;
  std::int64_t cells_ = 0;
  std::int64_t values_ = 0;
  std::int64_t numbers_ = 0;
  std::int64_t money_like_ = 0;  // with a decimal mark, a group mark or a currency's sign
  std::int64_t padded_ = 0;      // with a leading zero
  std::int64_t finer_than_cents_ = 0;
  int decimals_ = 2;
  std::int64_t dates_ = 0;
  std::int64_t day_numbers_ = 0;
  std::int64_t times_ = 0;
  std::int64_t offsets_ = 0;
  std::int64_t currencies_ = 0;
  std::int64_t credit_marks_ = 0;
  std::int64_t debit_marks_ = 0;
  std::int64_t negatives_ = 0;
  bool counts_rows_ = true;
  std::unordered_set<std::size_t> seen_;
};

// A header as a plain SQL name: lower case, with underscores.
std::string to_identifier(std::string_view header);

}  // namespace lazaret::imports
