#include "batch/formats/amount.h"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "batch/formats/text.h"

namespace lazaret::formats {
namespace {

bool take_any(std::string_view& text, std::initializer_list<std::string_view> spellings) {
  for (const std::string_view spelling : spellings) {
    if (!text.starts_with(spelling)) continue;
    text.remove_prefix(spelling.size());
    return true;
  }
  return false;
}

// The hyphen, the true minus, and the dashes that word processors put in their place.
bool take_minus(std::string_view& text) {
  return take(text, '-') || take_any(text, {"\u2212", "\u2013", "\u2010", "\u2011", "\u2012"});
}

bool take_dash(std::string_view& text) { return take_minus(text) || take_any(text, {"\u2014"}); }

bool starts_with_digit(std::string_view text) { return !text.empty() && is_digit(text.front()); }

// A run of anything that has no other meaning beside a number.
std::string_view take_word(std::string_view& text) {
  const std::string_view start = text;
  for (; !text.empty(); text.remove_prefix(1)) {
    const char c = text.front();
    std::string_view ahead = text;
    if (is_digit(c) || c == '(' || c == ')' || c == '+' || take_minus(ahead) || take_space(ahead)) break;
  }
  return start.substr(0, start.size() - text.size());
}

Side side_of(std::string_view word) {
  if (word.ends_with('.')) word.remove_suffix(1);
  if (equals_ignoring_case(word, "cr")) return Side::kCredit;
  return equals_ignoring_case(word, "dr") ? Side::kDebit : Side::kNone;
}

enum class Separator { kNone, kComma, kPoint, kSpace, kApostrophe };

// A thousands separator, which is one only if a digit follows.
Separator take_separator(std::string_view& text, char mark) {
  if (text.empty() || text.front() == mark) return Separator::kNone;
  std::string_view rest = text;
  Separator separator = Separator::kNone;
  if (take(rest, ',')) {
    separator = Separator::kComma;
  } else if (take(rest, '.')) {
    separator = Separator::kPoint;
  } else if (take_any(rest, {"'", "\u2019"})) {
    separator = Separator::kApostrophe;
  } else if (take_space(rest)) {
    separator = Separator::kSpace;
  }
  if (separator == Separator::kNone || !starts_with_digit(rest)) return Separator::kNone;
  text = rest;
  return separator;
}

// Reads one text from left to right: what stands before the number, the number, and what stands after.
class AmountReader {
 public:
  AmountReader(std::string_view text, DecimalMark mark)
      : text_(text), mark_(mark == DecimalMark::kPoint ? '.' : ',') {}

  std::optional<Amount> read() {
    const std::string_view whole = text_;
    if (!take_prefix()) {
      const auto symbol = read_dash(whole).value_or("");
      return symbol.empty() ? std::nullopt : std::optional(Amount{.symbol = symbol});
    }
    if (!take_number() || !take_suffix()) return std::nullopt;
    if (signs_ > 1 || bracket_open_) return std::nullopt;
    if (negative_) amount_.value = -amount_.value;
    return amount_;
  }

 private:
  bool at_number() const {
    return starts_with_digit(text_) || (text_.starts_with(mark_) && starts_with_digit(text_.substr(1)));
  }

  bool take_sign() {
    const bool minus = take_minus(text_);
    if (!minus && !take(text_, '+')) return false;
    negative_ = minus;
    ++signs_;
    return true;
  }

  bool take_prefix() {
    while (!at_number()) {
      if (take(text_, '(')) {
        bracket_open_ = negative_ = true;
        ++signs_;
      } else if (!take_sign() && !take_space(text_) && !take_leading_word()) {
        return false;
      }
    }
    return true;
  }

  bool take_leading_word() {
    const std::string_view start = text_;
    std::string_view word = take_word(text_);
    if (word.empty() || !starts_with_digit(text_)) return note_word(word);

    // Against bare digits these have two meanings: CR.50 may be half a unit, and R1001 a reference.
    if (word == "R" || (word.ends_with('.') && side_of(word) != Side::kNone)) {
      std::string_view rest = text_;
      take_digits(rest);
      return !rest.empty() && note_word(word);
    }
    // The point of Rs.50 closes an abbreviation, that of $.50 opens the decimals, and USD.50 could be either.
    if (word.ends_with(mark_) && !is_currency(word)) {
      word.remove_suffix(1);
      if (!word.ends_with('$') && std::ranges::any_of(word, is_ascii_letter)) return false;
      text_ = start.substr(word.size());
    }
    return note_word(word);
  }

  bool take_suffix() {
    while (!text_.empty()) {
      if (bracket_open_ && take(text_, ')')) {
        bracket_open_ = false;
      } else if (!take_sign() && !take_space(text_)) {
        // The rand's R only ever leads.
        const std::string_view word = take_word(text_);
        if (word == "R" || !note_word(word)) return false;
      }
    }
    return true;
  }

  bool note_word(std::string_view word) {
    if (const Side side = side_of(word); side != Side::kNone) {
      amount_.side = side;
      ++signs_;
      return true;
    }
    if (!is_currency(word)) return false;
    if (amount_.symbol.empty()) {
      amount_.symbol = word;
      return true;
    }
    return note_second_symbol(word);
  }

  // In $5.00 CAD the code says which dollar it is.
  bool note_second_symbol(std::string_view word) {
    const auto is_code = [](std::string_view symbol) {
      return symbol.size() == 3 && std::ranges::all_of(symbol, is_ascii_letter);
    };
    if (has_two_symbols_ || is_code(word) == is_code(amount_.symbol)) return false;
    if (!same_currency(word, amount_.symbol)) return false;
    has_two_symbols_ = true;
    if (is_code(word)) amount_.symbol = word;
    return true;
  }

  bool take_number() {
    std::string_view whole = take_digits(text_);
    const Separator separator = take_separator(text_, mark_);
    if (separator != Separator::kNone && !take_groups(separator, whole)) return false;
    while (whole.starts_with('0')) whole.remove_prefix(1);
    if (whole.size() > Decimal::kMaxWholeDigits) return false;

    std::string_view fraction;
    amount_.has_decimal_mark = take(text_, mark_);
    if (amount_.has_decimal_mark) {
      fraction = take_digits(text_);
      if (fraction.empty() && !take_no_cents()) return false;
    }
    const auto value = Decimal::from_digits(whole, fraction);
    if (value) amount_.value = *value;
    return value.has_value();
  }

  // After a mark with no digits: the dashes of 12.- and 12,--. Any further dash could be that or a minus.
  bool take_no_cents() {
    if (take_dash(text_)) take_dash(text_);
    std::string_view ahead = trim(text_);
    return !take_dash(ahead);
  }

  // Extends `whole`, the first group, with the others. Nobody groups a number that starts with a zero, which
  // is what makes 0.125 evidence for a decimal point.
  bool take_groups(Separator separator, std::string_view& whole) {
    if (whole.size() > 3 || whole.starts_with('0')) return false;
    bool in_threes = true;
    bool in_lakhs = separator == Separator::kComma && whole.size() <= 2;
    std::size_t size = whole.copy(digits_.data(), whole.size());
    for (;;) {
      const std::string_view group = take_digits(text_);
      if (group.size() > digits_.size() - size) return false;
      size += group.copy(digits_.data() + size, group.size());
      const Separator next = take_separator(text_, mark_);
      if (next == Separator::kNone) {
        whole = std::string_view(digits_.data(), size);
        return group.size() == 3 && (in_threes || in_lakhs);
      }
      if (next != separator) return false;
      in_threes = in_threes && group.size() == 3;
      in_lakhs = in_lakhs && group.size() == 2;
    }
  }

  std::string_view text_;  // what is still to be read
  char mark_;
  Amount amount_;
  int signs_ = 0;
  bool negative_ = false;
  bool bracket_open_ = false;
  bool has_two_symbols_ = false;
  std::array<char, Decimal::kMaxWholeDigits> digits_{};  // a grouped whole part, joined up
};

}  // namespace

std::optional<std::string_view> read_dash(std::string_view text) {
  for (const std::string_view dash : {"-", "\u2013", "\u2014"}) {
    if (!text.starts_with(dash) && !text.ends_with(dash)) continue;
    const auto rest = trim(text.substr(text.starts_with(dash) ? dash.size() : 0, text.size() - dash.size()));
    if (rest.empty() || is_currency(rest)) return rest;
  }
  return std::nullopt;
}

std::optional<Amount> read_amount(std::string_view text, DecimalMark mark) {
  return AmountReader(text, mark).read();
}

}  // namespace lazaret::formats
