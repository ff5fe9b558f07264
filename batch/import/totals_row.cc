#include "batch/import/totals_row.h"

#include <algorithm>
#include <array>
#include <set>

#include "batch/formats/amount.h"
#include "batch/formats/text.h"
#include "batch/import/field_reader.h"
#include "batch/import/pattern.h"

namespace lazaret::imports {
namespace {

using Words = std::set<std::string_view>;

// clang-format off
const Words kTotalWords = {"total", "totals", "sum", "grandtotal", "summe", "gesamt", "gesamtsumme", "gesamtbetrag",
                           "endsumme", "gesamtergebnis", "totaal", "eindtotaal", "totale", "totaux", "totalt", "somme",
                           "suma", "summa", "razem", "celkem", "yhteensä"};
const Words kSubtotalWords = {"sub", "subtotal", "subtotals", "page", "sous", "zwischensumme", "subtotaal", "subtotale",
                              "count", "anzahl"};
// What may stand beside those in a label. Any other word makes it a name, such as Total Gas & Power.
const Words kLabelWords = {"grand", "overall", "net", "control", "batch", "file", "report", "general", "général", "for",
                           "of", "the", "in", "all", "amount", "amounts", "value", "paid", "due", "payments", "spend",
                           "expenditure", "transactions", "records", "rows", "lines", "items", "month", "period", "year",
                           "january", "february", "march", "april", "may", "june", "july", "august", "september",
                           "october", "november", "december", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep",
                           "sept", "oct", "nov", "dec", "q1", "q2", "q3", "q4", "quarter", "week", "to", "date", "record"};
// clang-format on

constexpr std::size_t kMaxLabelBytes = 80;

enum class Label { kNone, kMentionsTotal, kTotals, kSubtotal };

std::vector<std::string_view> words_of(std::string_view text) {
  constexpr std::string_view kGaps = " \t\r\n:.,-/()*=";
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const auto end = std::min(text.find_first_of(kGaps), text.size());
    if (end > 0) words.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return words;
}

// Cheap enough for every record: each word that makes a label has one of these in it.
bool may_be_label(std::string_view text) {
  constexpr auto stem = [](std::string_view letters) {
    return letters[0] << 16 | letters[1] << 8 | letters[2];
  };
  constexpr std::array kStems = {stem("tot"), stem("sum"), stem("som"), stem("ges"), stem("raz"),
                                 stem("cel"), stem("yht"), stem("cou"), stem("anz")};
  if (text.size() > kMaxLabelBytes) return false;
  int last_three = 0;
  for (const unsigned char c : text) {
    last_three = (last_three & 0xffff) << 8 | c | ' ';
    if (c >= 'A' && std::ranges::find(kStems, last_three) != kStems.end()) return true;
  }
  return false;
}

Label label_of(std::string_view text) {
  if (!may_be_label(text)) return Label::kNone;
  const bool may_hold_numbers = text.find(' ') != std::string_view::npos;  // SUM-001 is an id
  bool has_total = false;
  bool is_partial = false;
  bool has_other_words = false;
  for (const auto written : words_of(text)) {
    const auto word = formats::fold_name(written);
    const bool says_total = kTotalWords.contains(word);
    const bool says_part = kSubtotalWords.contains(word);
    has_total |= says_total || (says_part && word.size() > 4);
    is_partial |= says_part;
    has_other_words |= !says_total && !says_part && !kLabelWords.contains(word) &&
                       !formats::is_currency(written) &&
                       !(may_hold_numbers && std::ranges::all_of(written, formats::is_digit));
  }
  if (!has_total) return Label::kNone;
  if (!has_other_words) return is_partial ? Label::kSubtotal : Label::kTotals;
  // A ledger's report closes each account in this way, and no supplier's name begins so.
  return formats::equals_ignoring_case(text.substr(0, 10), "total for ") ? Label::kSubtotal
                                                                         : Label::kMentionsTotal;
}

bool is_figure(std::string_view text) {
  return formats::read_amount(text, formats::DecimalMark::kPoint) ||
         formats::read_amount(text, formats::DecimalMark::kComma);
}

}  // namespace

bool is_balance_label(std::string_view text) {
  static const Pattern pattern(kBalanceLabel);
  return text.size() <= kMaxLabelBytes && pattern.matches(formats::trim(text));
}

TotalsRowDetector::TotalsRowDetector(const Recipe& recipe) {
  const auto& layout = recipe.layout;
  for (int field = 0; field < layout.fields_size(); ++field) {
    const auto& placed = layout.fields(field);
    if (placed.column() == 0) continue;
    const Column& column = recipe.column_of(field);
    const Role role = placed.name() == layout.amount() || column.kind == Column::kDecimal ? Role::kFigure
                      : placed.name() == layout.currency()                                ? Role::kCurrency
                      : column.is_time()                                                  ? Role::kDate
                                                                                          : Role::kOther;
    other_fields_ += role == Role::kDate || role == Role::kOther;
    if (role == Role::kDate) date_columns_.push_back(placed.column());
    for (const int cell : {placed.column(), placed.debit_column(), placed.sign_column()}) {
      roles_.resize(std::max<std::size_t>(roles_.size(), cell), Role::kUnused);
      if (cell > 0) roles_[cell - 1] = role;
    }
  }
}

TotalsRowDetector::Verdict TotalsRowDetector::judge(const formats::Record& record, const Row& row,
                                                    bool is_sum_so_far) const {
  // Nearly every record leaves here: it has its date, and a word that is no label.
  const auto holds_a_date = [&](int column) { return !cell_at(record, column).text.empty(); };
  const bool is_dated = std::ranges::any_of(date_columns_, holds_a_date);
  if (row.problems.empty() && !is_sum_so_far && is_dated) {
    bool may_have_label = false;
    for (std::size_t index = 0; index < record.cells.size(); ++index) {
      const auto text = record.cells[index].text;
      if (role_of(index) != Role::kOther && role_of(index) != Role::kUnused) continue;
      if (may_be_label(text)) {
        may_have_label = true;
      } else if (role_of(index) == Role::kOther && !formats::trim(text).empty()) {
        return Verdict::kRecord;
      }
    }
    if (!may_have_label) return Verdict::kRecord;
  }

  Label label = Label::kNone;
  bool is_one_word = false;    // "Total" alone is also an oil company
  bool is_of_a_group = false;  // as in "Acme Total", which a spreadsheet writes under each group
  int labels_in_fields = 0;
  int figures = 0;
  int dates = 0;
  int unused_ids = 0;
  int particulars = 0;  // what else a record has and a totals row has not
  for (std::size_t index = 0; index < record.cells.size() && (particulars == 0 || is_sum_so_far); ++index) {
    const auto text = formats::trim(record.cells[index].text);
    const Role role = role_of(index);
    if (text.empty()) continue;
    if (const Label found = label_of(text); found != Label::kNone) {
      label = std::max(label, found);
      is_one_word = formats::equals_ignoring_case(text, "total");
      is_of_a_group = text.ends_with(" Total");
      labels_in_fields += role == Role::kOther || role == Role::kDate;
    } else if (role == Role::kDate) {
      ++dates;
    } else if (is_figure(text)) {
      // A number in another field is an id, unless the row is no record anyway: then it may be a count.
      ++(role == Role::kOther && (row.problems.empty() || label == Label::kNone) ? particulars : figures);
      unused_ids += role == Role::kUnused && label == Label::kNone;
    } else if (role != Role::kFigure && role != Role::kCurrency && !formats::is_currency(text)) {
      ++particulars;
    }
  }

  if (particulars + dates > 0) {
    // Where its date may be empty, nothing else would stop a balance, or a total in an unknown language.
    if (!date_columns_.empty() && !is_dated && row.problems.empty() &&
        (is_sum_so_far || std::ranges::any_of(record.cells, is_balance_label, &formats::Cell::text))) {
      return Verdict::kDoubtful;
    }
    const bool is_suspect = is_sum_so_far || (particulars == 0 && !is_one_word);
    return label >= Label::kTotals && is_suspect ? Verdict::kDoubtful : Verdict::kRecord;
  }
  if (label >= Label::kTotals && unused_ids > 0 && row.problems.empty() && !is_sum_so_far) {
    return Verdict::kDoubtful;
  }
  if (label >= Label::kTotals) return label == Label::kTotals ? Verdict::kTotals : Verdict::kSubtotal;
  if (is_sum_so_far && label == Label::kMentionsTotal) return Verdict::kDoubtful;
  // Only figures are left, or a name with "total" in it. That says nothing where records look the same.
  const int blank_fields = other_fields_ - labels_in_fields;
  if (figures == 0 || !row.amount || blank_fields == 0) return Verdict::kRecord;
  if (is_sum_so_far) return Verdict::kTotals;
  return row.problems.empty() && (blank_fields > 1 || !date_columns_.empty() || is_of_a_group)
             ? Verdict::kDoubtful
             : Verdict::kRecord;
}

std::string_view TotalsRowDetector::currency_in_label(const formats::Record& record) {
  for (const auto& cell : record.cells) {
    if (label_of(cell.text) != Label::kTotals) continue;
    for (const auto word : words_of(cell.text)) {
      if (word.size() == 3 && formats::is_currency(word) && !kLabelWords.contains(formats::fold_name(word))) {
        return word;
      }
    }
  }
  return "";
}

}  // namespace lazaret::imports
