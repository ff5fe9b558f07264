// Amounts as people and their programs write them: 1,234.50  1.234,50  1'234.50  12,34,567.00  (£30.00)
// 1,200.00-  EUR -42,5  75.00 CR.
//
// The caller says which decimal mark the column uses; nothing is guessed from a single value.
#pragma once

#include <optional>
#include <string_view>

#include "batch/formats/decimal.h"

namespace lazaret::formats {

enum class DecimalMark { kPoint, kComma };

// A CR or DR beside the number. Which of them is negative is the caller's to know.
enum class Side { kNone, kCredit, kDebit };

struct Amount {
  Decimal value;            // negative after a minus or brackets
  std::string_view symbol;  // a currency symbol or ISO 4217 code, as written; points into the text
  Side side = Side::kNone;
  bool has_decimal_mark = false;
};

// Empty unless the whole of `text` (already trimmed) is well formed under `mark`. Thousands must be grouped
// correctly and by one kind of mark. Exponents, NaN, percentages and two signs are not amounts; a CR
// or DR counts as a sign. A dash straight after the mark stands for no cents: 12.- is twelve. One
// beside nothing but a currency, as in £-, is how a spreadsheet's accounting style shows zero.
std::optional<Amount> read_amount(std::string_view text, DecimalMark mark);

// If `text` is a dash, alone or beside a currency: that currency, which may be empty.
std::optional<std::string_view> read_dash(std::string_view text);

// Whether `text` is a currency symbol or an ISO 4217 code. Signs for a fraction of a unit, such as ¢, and
// letters that could be a multiplier, such as K, are not.
bool is_currency(std::string_view text);

// Whether two symbols or ISO 4217 codes can name one currency: "$" and "CAD" can, "€" and "USD" cannot.
bool same_currency(std::string_view one, std::string_view other);

}  // namespace lazaret::formats
