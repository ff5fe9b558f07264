// Reads one cell as a value of one column, exactly: what would be rounded, cut or shifted on its way into the
// table is refused instead.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "batch/formats/amount.h"
#include "batch/formats/date.h"
#include "batch/formats/record_reader.h"
#include "batch/formats/zone.h"
#include "batch/import/definition.h"
#include "batch/import/target.h"
#include "lazaret/v1/layout.pb.h"

namespace lazaret::imports {

// Why a cell has no value. `why` completes a sentence that begins with the cell's text.
struct Fault {
  const char* code = nullptr;
  std::string why;

  explicit operator bool() const { return code != nullptr; }
};

// A number as a cell writes it, before anyone has asked whether its column can hold it.
struct Number {
  formats::Decimal value;
  int decimals = 0;         // as written
  std::string_view symbol;  // points into the cell
};

class ValueReader {
 public:
  // Reads as the file is spelled.
  ValueReader(Column column, const FieldRules& rules, const v1::FieldLayout& layout, bool days_from_1904);

  // Reads what a person types, whatever the file's layout: ISO dates and plain decimals.
  static ValueReader for_typing(Column column, const FieldRules& rules);

  const Column& column() const { return column_; }

  // Each takes a trimmed cell that is not empty. The second is for columns that are not numbers, and sets
  // `text` to what the table gets, which points into the cell or into `scratch`.
  Fault read(const formats::Cell& cell, Number& number) const;
  Fault read(const formats::Cell& cell, std::string& scratch, std::string_view& text) const;

  // Sets `text` to what the table gets, unless the column cannot hold the number.
  Fault write(const Number& number, std::string& text) const;

 private:
  Fault not_a_number() const;
  std::optional<formats::Amount> read_amount(std::string_view text, Fault& fault) const;
  Fault read_native_number(std::string_view text, Number& number) const;
  std::optional<formats::Moment> read_moment(const formats::Cell& cell) const;
  Fault read_time(const formats::Cell& cell, std::string& text) const;
  Fault check_text(std::string_view text) const;

  Column column_;
  bool is_typed_ = false;
  std::optional<formats::DecimalMark> mark_;
  formats::Side negative_side_ = formats::Side::kNone;
  int implied_decimals_;
  formats::DateOrder order_;
  std::vector<formats::DateFormat> formats_;
  bool days_from_1904_;
  std::optional<formats::Zone> zone_;
  std::string example_;
};

formats::DateOrder date_order_of(v1::FieldLayout::DateOrder order);

}  // namespace lazaret::imports
