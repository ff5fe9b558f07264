// Reads one field of the target out of a record: finds its cells, puts a debit, a credit or a sign together,
// and applies the definition's rules.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "batch/formats/text.h"
#include "batch/import/pattern.h"
#include "batch/import/value_reader.h"

namespace lazaret::imports {

// Trimmed, and empty past the record's end. Columns count from 1.
inline formats::Cell cell_at(const formats::Record& record, int column) {
  if (column < 1 || std::cmp_greater(column, record.cells.size())) return {};
  const formats::Cell& cell = record.cells[column - 1];
  return {formats::trim(cell.text), cell.native};
}

struct Reading {
  std::string_view source;       // the text that it was read from
  int column = 0;                // of the file, where that text is
  std::optional<Number> number;  // also if it breaks a rule, but not if its column cannot hold it
  bool is_null = false;
  bool is_readable = true;  // a value that only breaks a rule is readable
  std::string_view text;    // as the table gets it
  Fault fault;
};

// Not thread-safe. A reading is valid until the next.
class FieldReader {
 public:
  // Throws a Refusal if a rule makes no sense for the column.
  FieldReader(const Column& column, FieldRules rules, v1::FieldLayout layout, bool days_from_1904);

  const Column& column() const { return in_file_.column(); }
  const v1::FieldLayout& layout() const { return layout_; }

  const Reading& read(const formats::Record& record);

  // A value that a person typed in place of the record's. It is the whole value, with its sign. So where
  // another column makes the record's negative, one that is typed with no sign is refused.
  const Reading& read_typed(std::string_view text, const formats::Record& record = {});

  // The same field, read with a date format or a decimal mark other than the file's. Throws a Refusal.
  FieldReader with_format(const std::string& format) const;

  // The field as the file has it. Debit and credit, or amount and sign, are given together.
  std::string text_in(const formats::Record& record) const;

 private:
  void begin_reading();
  void read_value(const ValueReader& reader, const formats::Cell& cell);
  void read_debit_and_credit(const formats::Record& record);
  bool is_negative_by_column(const formats::Record& record) const;
  void apply_sign(const formats::Record& record);
  bool read_number(const ValueReader& reader, const formats::Cell& cell, int column, Number& number);
  const Reading& finish();
  void check_rules();
  std::string canonical(const std::string& setting, const std::string& text);

  FieldRules rules_;
  v1::FieldLayout layout_;
  bool days_from_1904_;
  ValueReader in_file_;
  ValueReader typed_;
  std::optional<Pattern> pattern_;
  bool has_rules_ = false;

  Reading reading_;
  std::string scratch_;
};

}  // namespace lazaret::imports
