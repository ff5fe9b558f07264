#include "batch/import/column_profile.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "batch/formats/amount.h"
#include "batch/formats/text.h"
#include "batch/import/totals_row.h"

namespace lazaret::imports {
namespace {

using formats::DecimalMark;
using formats::Side;

constexpr std::size_t kMaxIdentifierBytes = 56;  // PostgreSQL's 63, less room for a number
constexpr int kMaxDraftedDecimals = 8;

// Splits at punctuation, and where a capital follows a small letter.
std::vector<std::string> words_of(std::string_view header) {
  std::string spaced(header);
  RE2::GlobalReplace(&spaced, R"((\p{Ll})(\p{Lu}))", R"(\1 \2)");
  re2::StringPiece rest(spaced);
  std::vector<std::string> words;
  for (std::string word; RE2::FindAndConsume(&rest, R"(([\pL\pN\pM]+))", &word);) {
    words.push_back(formats::fold_name(word));
  }
  return words;
}

}  // namespace

std::string to_identifier(std::string_view header) {
  std::string name;
  for (const auto& word : words_of(header)) {
    if (name.size() + word.size() < kMaxIdentifierBytes) name += (name.empty() ? "" : "_") + word;
  }
  return !name.empty() && formats::is_digit(name[0]) ? "n_" + name : name;
}

ColumnProfile::ColumnProfile(std::string header, std::vector<formats::DateFormat> formats)
    : header_(std::move(header)),
      words_(words_of(header_)),
      is_named_date_(is_called({"date", "day", "datum", "dt", "buchungstag", "budat", "bldat"})),
      is_named_code_(is_called({"code", "id", "no", "nr", "number", "ref", "reference"})),
      is_named_key_(
          (header_.find('#') != std::string::npos ||
           is_called({"id", "uuid", "guid", "no", "nr", "num", "number", "ref", "reference", "invoice"})) &&
          !is_called({"customer", "supplier", "vendor", "account", "merchant", "line", "row"})),
      formats_(std::move(formats)) {}

void ColumnProfile::observe(const formats::Cell& cell) {
  ++cells_;
  sides_.push_back(Side::kNone);
  are_negative_.push_back(false);
  const auto text = cell.text;
  if (text.empty()) return;
  if (values_++ == 0) example_ = formats::excerpt(text, 40);
  counts_rows_ = counts_rows_ && text == std::to_string(values_);
  if (is_named_key_) seen_.insert(std::hash<std::string_view>()(text));
  currencies_ += text.size() == 3 && formats::is_currency(text);
  balance_labels_ += is_balance_label(text);
  sides_.back() = marks_.observe(text);
  const bool is_digits = std::ranges::all_of(text, formats::is_digit);
  if (!observe_moment(text, is_digits)) observe_number(cell, is_digits);
}

bool ColumnProfile::observe_moment(std::string_view text, bool is_digits) {
  // Eight digits are as likely an id as a date, and 01-02-03 may be a sort code, so there the header decides.
  if (!is_named_date_ && (is_digits || is_named_code_)) return false;
  std::optional<formats::Moment> moment;
  for (const auto& format : formats_) moment = moment ? moment : format.read(text);
  for (const auto order : {formats::DateOrder::kDayFirst, formats::DateOrder::kMonthFirst}) {
    moment = moment ? moment : read_moment(text, order);
  }
  day_numbers_ += !moment && is_digits && formats::DateFormat("excel").read(text);
  if (!moment) return false;
  ++dates_;
  times_ += moment->microseconds != 0;
  offsets_ += moment->offset_seconds.has_value();
  return true;
}

void ColumnProfile::observe_number(const formats::Cell& cell, bool is_digits) {
  const auto text = cell.text;
  const std::array readings = {read_amount(text, DecimalMark::kPoint),
                               cell.native ? std::nullopt : read_amount(text, DecimalMark::kComma)};
  const auto& amount = readings[0] ? readings[0] : readings[1];
  if (!amount) return;
  ++numbers_;
  are_negative_.back() = amount->value.sign() < 0;
  padded_ += is_digits && text.size() > 1 && text[0] == '0';
  // Letters alone do not make money: KR-0001 is a reference, and not minus one krone.
  money_like_ += text.find_first_of(".,") != std::string_view::npos ||
                 !std::ranges::all_of(amount->symbol, formats::is_ascii_letter);
  for (std::size_t mark = 0; mark < readings.size(); ++mark) {
    if (!readings[mark]) continue;
    const auto& value = readings[mark]->value;
    const int decimals = cell.native ? value.snapped(2).value_or(value).scale() : value.scale();
    Scale& scale = scales_[mark];
    ++scale.numbers;
    scale.finer_than_cents += decimals > 2;
    if (decimals <= kMaxDraftedDecimals) scale.decimals = std::max(scale.decimals, decimals);
  }
}

bool ColumnProfile::is_called(std::initializer_list<std::string_view> words) const {
  return std::ranges::any_of(words, [&](auto word) { return std::ranges::count(words_, word) > 0; });
}

bool ColumnProfile::holds_sign_marks() const {
  return marks_.are_evident(
      is_called({"d", "c", "dc", "cd", "dr", "cr", "debit", "credit", "sign", "soll", "sh"}));
}

std::vector<std::string> ColumnProfile::marks_for(Side side) const {
  auto marks = marks_.spellings(side);
  if (values_ < cells_ && std::ranges::count(sides_, side) == 0) marks.emplace_back();
  return marks;
}

bool ColumnProfile::is_signed_like(const ColumnProfile& marks) const {
  return std::ranges::any_of(std::array{Side::kDebit, Side::kCredit}, [&](Side side) {
    std::int64_t lead_of_negatives = 0;
    for (std::size_t cell = 0; cell < sides_.size(); ++cell) {
      if (marks.sides_[cell] == side) lead_of_negatives += are_negative_[cell] ? 1 : -1;
    }
    return lead_of_negatives > 0;
  });
}

Column ColumnProfile::column() const {
  if (dates_ > 0 && is_most(dates_ + day_numbers_)) {
    if (times_ == 0) return {.kind = Column::kDate, .type = "date"};
    return offsets_ > 0 ? Column{.kind = Column::kTimestampTz, .type = "timestamptz"}
                        : Column{.kind = Column::kTimestamp, .type = "timestamp"};
  }
  const bool is_named_money =
      is_called({"amount",  "amt",    "value",   "total",       "net",       "gross",   "debit",
                 "credit",  "débit",  "crédit",  "withdrawals", "deposits",  "balance", "payment",
                 "paid",    "price",  "cost",    "spend",       "betrag",    "montant", "bedrag",
                 "importe", "inflow", "outflow", "belastung",   "gutschrift"});
  const bool is_named_id =
      is_called({"id", "no", "nr", "number", "ref", "reference", "code", "account", "date"}) &&
      !is_called({"amount", "amt"});
  if (values_ == 0 ? is_named_money && !is_named_id
                   : is_most(numbers_) && (padded_ == 0 || (is_named_money && money_like_ > 0)) &&
                         !is_named_id && (money_like_ > 0 || is_named_money)) {
    // Under the mark that reads more of them. Where both read all, 1,250 is more often whole than not.
    const auto merit = [](const Scale& one) { return std::pair(one.numbers, -one.suited()); };
    const int scale = std::ranges::max(scales_, {}, merit).suited();
    return {.kind = Column::kDecimal,
            .type = fmt::format("numeric({},{})", 16 + scale, scale),
            .size = 16,
            .scale = scale};
  }
  return {.kind = Column::kText, .type = "text"};
}

bool ColumnProfile::could_identify_records() const {
  return is_named_key_ && values_ > 1 && (!counts_rows_ || words_.size() > 1) &&
         column().kind == Column::kText;
}

bool ColumnProfile::could_be_key() const {
  return could_identify_records() && std::ssize(seen_) == cells_ && is_called({"id", "uuid", "guid"});
}

bool ColumnProfile::looks_like_key() const {
  return could_identify_records() && values_ * 2 > cells_ && std::ssize(seen_) * 5 >= values_ * 4;
}

}  // namespace lazaret::imports
