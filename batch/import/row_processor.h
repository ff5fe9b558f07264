// Turns a record into a row: filters it, reads and validates each field, and reports all of its problems at
// once. The same processor serves the import, a correction and a reprocess. It needs no database.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "batch/import/field_reader.h"
#include "batch/import/recipe.h"
#include "batch/import/row.h"
#include "batch/import/totals_row.h"

namespace lazaret::imports {

// What a person has changed about how one record is read, by field.
struct Amendment {
  std::map<std::size_t, std::string> values;
  std::map<std::size_t, std::string> formats;
};

// Not thread-safe. `recipe` must outlive it.
class RowProcessor {
 public:
  RowProcessor(const Recipe& recipe, std::int64_t manifest_id);

  // The records above the next one, whose sum an unlabelled totals row would hold.
  void resume_after(std::int64_t records, const formats::Decimal& sum);

  // For the file's records, in order.
  void process(const formats::Record& record, Item& item);

  // For a rejected record, which is known to be data. One that a filter would match is invalid.
  void process_amended(const formats::Record& record, const Amendment& amendment, Item& item);

  // Whether this is the header again, with its columns in the same places.
  bool repeats_header(const formats::Record& record) const;

  // Whether its cells may not be under the headers that they belong to.
  bool is_misaligned(const formats::Record& record) const;

  // Null if there is none.
  const Filter* matching_filter(const formats::Record& record, const Amendment* amendment = nullptr) const;

  std::string text_in(const formats::Record& record, std::size_t field) const {
    return fields_[field].text_in(record);
  }

 private:
  struct CompiledFilter {
    const Filter* rules;
    std::optional<std::size_t> field;
    int column;
    std::optional<Pattern> pattern;
  };

  void read_fields(const formats::Record& record, const Amendment* amendment, Item& item);
  const Reading& read_field(const formats::Record& record, const Amendment* amendment, std::size_t field);
  void check_symbols(Item& item);
  void check_form(const formats::Record& record, const Amendment* amendment, Item& item);
  void set_aside(Item& item, ledger::Mark mark) const;

  const Recipe& recipe_;
  std::vector<FieldReader> fields_;
  std::map<std::pair<std::size_t, std::string>, FieldReader> reformatted_;
  std::vector<CompiledFilter> filters_;
  TotalsRowDetector totals_;
  std::vector<std::size_t> key_;
  std::optional<std::size_t> amount_;
  std::optional<std::size_t> currency_;
  std::optional<std::size_t> group_;
  std::string manifest_value_;  // with its tab, if the table has the column
  bool writes_line_;

  std::int64_t records_so_far_ = 0;
  formats::Decimal sum_so_far_;

  struct Symbol {
    std::size_t field;
    std::string_view symbol;
    std::string_view source;
  };
  std::vector<Symbol> symbols_;  // of the record in hand
  std::vector<Finding> findings_;
};

// The quoted columns that a row's `copy` line fills.
std::vector<std::string> copy_columns(const Recipe& recipe);

}  // namespace lazaret::imports
