// What a sample of an unknown kind of file suggests: a field for each column, and which of them are the key,
// the amount and the currency. All of it is a guess, for a person to check.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <set>
#include <string>
#include <vector>

#include "batch/import/column_profile.h"
#include "batch/import/header.h"
#include "lazaret/v1/layout.pb.h"

namespace lazaret::imports {

struct Sample {
  struct Field {
    Column column;
    const ColumnProfile* from;  // or, beside a debit, the credit
    const ColumnProfile* debit = nullptr;
    const ColumnProfile* sign = nullptr;

    bool could_be_amount() const;
  };

  // Throws a Refusal if it is not text in the stated encoding.
  Sample(formats::ByteSource& text, const FileRules& rules, const v1::Layout& opening_layout);
  Sample(const Sample&) = delete;

  Header header;
  std::int64_t records = 0;
  std::vector<ColumnProfile> columns;
  std::vector<Field> fields;

  // Names of fields. Each may be empty.
  std::string key;
  std::string likely_key;
  std::string amount;
  std::string currency;

 private:
  void profile(formats::ByteSource& text, const FileRules& rules);
  void name_fields();
  std::string take_name(const std::string& wish);
  Field* find_decimal(std::initializer_list<std::string_view> words);
  void choose_amount();

  std::set<std::string> names_ = {kManifestColumn, kLineColumn, "xmin", "xmax",
                                  "cmin",          "cmax",      "ctid", "tableoid"};
};

}  // namespace lazaret::imports
