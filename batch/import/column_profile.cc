#include "batch/import/column_profile.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "batch/formats/amount.h"
#include "batch/formats/text.h"

namespace lazaret::imports {
namespace {

using formats::DecimalMark;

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
    : header_(std::move(header)), words_(words_of(header_)), formats_(std::move(formats)) {}

void ColumnProfile::observe(const formats::Cell& cell) {
  ++cells_;
  const auto text = cell.text;
  if (text.empty()) return;
  if (values_++ == 0) example_ = formats::excerpt(text, 40);
  counts_rows_ = counts_rows_ && text == std::to_string(values_);
  seen_.insert(std::hash<std::string_view>()(text));
  currencies_ += text.size() == 3 && formats::is_currency(text);
  const auto is_mark = [&](std::array<std::string_view, 3> words, std::array<std::string_view, 2> letters) {
    const auto is_text = [&](std::string_view mark) { return formats::equals_ignoring_case(text, mark); };
    return std::ranges::any_of(words, is_text) ||
           (std::ranges::any_of(letters, is_text) &&
            is_called({"d", "c", "dc", "cd", "dr", "cr", "debit", "credit", "sign", "soll", "sh"}));
  };
  credit_marks_ += is_mark({"cr", "credit", "haben"}, {"c", "h"});
  debit_marks_ += is_mark({"dr", "debit", "soll"}, {"d", "s"});

  // Eight digits are as likely an id as a date, so there the header decides.
  const bool is_digits = std::ranges::all_of(text, formats::is_digit);
  const bool is_named_date = is_called({"date", "day", "datum", "dt", "buchungstag"});
  std::optional<formats::Moment> moment;
  if (!is_digits || is_named_date) {
    for (const auto& format : formats_) moment = moment ? moment : format.read(text);
    for (const auto order : {formats::DateOrder::kDayFirst, formats::DateOrder::kMonthFirst}) {
      moment = moment ? moment : read_moment(text, order);
    }
    day_numbers_ += !moment && is_digits && formats::DateFormat("excel").read(text);
  }
  if (moment) {
    ++dates_;
    times_ += moment->microseconds != 0;
    offsets_ += moment->offset_seconds.has_value();
    return;
  }

  const auto with_point = read_amount(text, DecimalMark::kPoint);
  const auto with_comma = cell.native ? std::nullopt : read_amount(text, DecimalMark::kComma);
  if (!with_point && !with_comma) return;
  ++numbers_;
  negatives_ += (with_point ? with_point : with_comma)->value.sign() < 0;
  padded_ += is_digits && text.size() > 1 && text[0] == '0';
  // Letters alone do not make money: KR-0001 is a reference, and not minus one krone.
  money_like_ +=
      text.find_first_of(".,") != std::string_view::npos ||
      !std::ranges::all_of((with_point ? with_point : with_comma)->symbol, formats::is_ascii_letter);
  auto value = (with_point ? with_point : with_comma)->value;
  if (with_point && with_comma && with_comma->value.scale() < value.scale()) value = with_comma->value;
  const int decimals = cell.native ? value.snapped(2).value_or(value).scale() : value.scale();
  finer_than_cents_ += decimals > 2;
  if (decimals <= kMaxDraftedDecimals) decimals_ = std::max(decimals_, decimals);
}

bool ColumnProfile::is_called(std::initializer_list<std::string_view> words) const {
  return std::ranges::any_of(words, [&](auto word) { return std::ranges::count(words_, word) > 0; });
}

bool ColumnProfile::is_signed_like(const ColumnProfile& marks) const {
  // An unreadable amount may have been one more.
  const auto is_near = [&](std::int64_t count) {
    return std::abs(count - negatives_) <= count / 10 + values_ - numbers_;
  };
  return negatives_ > 0 && (is_near(marks.debit_marks_) || is_near(marks.credit_marks_));
}

Column ColumnProfile::column() const {
  if (dates_ > 0 && is_most(dates_ + day_numbers_)) {
    if (times_ == 0) return {.kind = Column::kDate, .type = "date"};
    return offsets_ > 0 ? Column{.kind = Column::kTimestampTz, .type = "timestamptz"}
                        : Column{.kind = Column::kTimestamp, .type = "timestamp"};
  }
  const bool is_named_money =
      is_called({"amount", "amt",    "value",       "total",    "net",     "gross",   "debit", "credit",
                 "débit",  "crédit", "withdrawals", "deposits", "balance", "payment", "paid",  "price",
                 "cost",   "spend",  "betrag",      "montant",  "bedrag",  "importe"});
  const bool is_named_id =
      is_called({"id", "no", "nr", "number", "ref", "reference", "code", "account", "date"}) &&
      !is_called({"amount", "amt"});
  if (values_ == 0 ? is_named_money && !is_named_id
                   : is_most(numbers_) && (padded_ == 0 || (is_named_money && money_like_ > 0)) &&
                         !is_named_id && (money_like_ > 0 || is_named_money)) {
    const int scale = finer_than_cents_ * 20 > numbers_ ? decimals_ : 2;
    return {.kind = Column::kDecimal,
            .type = fmt::format("numeric({},{})", 16 + scale, scale),
            .size = 16,
            .scale = scale};
  }
  return {.kind = Column::kText, .type = "text"};
}

bool ColumnProfile::could_identify_records() const {
  const bool is_someone_elses =
      is_called({"customer", "supplier", "vendor", "account", "merchant", "line", "row"});
  return values_ > 1 && !is_someone_elses && (!counts_rows_ || words_.size() > 1) &&
         column().kind == Column::kText;
}

bool ColumnProfile::could_be_key() const {
  return could_identify_records() && std::ssize(seen_) == cells_ && is_called({"id", "uuid", "guid"});
}

bool ColumnProfile::looks_like_key() const {
  const bool is_named_so =
      header_.find('#') != std::string::npos ||
      is_called({"id", "uuid", "guid", "no", "nr", "num", "number", "ref", "reference", "invoice"});
  return could_identify_records() && std::ssize(seen_) * 5 >= cells_ * 4 && is_named_so;
}

}  // namespace lazaret::imports
