#include "batch/import/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "batch/formats/amount.h"
#include "batch/formats/text.h"
#include "batch/import/field_reader.h"

namespace lazaret::imports {
namespace {

using formats::DateOrder;
using formats::DecimalMark;

constexpr std::array kOrders = {v1::FieldLayout::DAY_FIRST, v1::FieldLayout::MONTH_FIRST,
                                v1::FieldLayout::YEAR_FIRST};
constexpr std::size_t kMaxSymbols = 50;

std::string spell_out(const v1::Question& question) {
  std::string message =
      fmt::format("{} ({}). Say which:", question.text(), fmt::join(question.examples(), "; "));
  for (const auto& answer : question.answers()) {
    message += fmt::format("\n  --set '{}'  for {}", answer.setting(), answer.meaning());
  }
  return message;
}

std::string in_words(const formats::Moment& moment) {
  constexpr std::array kMonths = {"January", "February", "March",     "April",   "May",      "June",
                                  "July",    "August",   "September", "October", "November", "December"};
  return fmt::format("{} {} {}", moment.day, kMonths.at(moment.month - 1), moment.year);
}

}  // namespace

std::string date_pattern_for(std::string_view example, v1::FieldLayout::DateOrder order) {
  const auto is_gap = [](char c) { return !formats::is_digit(c); };
  const auto take_gap = [&] {
    const auto gap = example.substr(0, std::ranges::find_if_not(example, is_gap) - example.begin());
    example.remove_prefix(gap.size());
    return gap;
  };
  const auto lead = take_gap();
  formats::take_digits(example);
  const auto gap = take_gap();
  formats::take_digits(example);
  take_gap();
  const auto* year = formats::take_digits(example).size() == 2 ? "%y" : "%Y";
  const auto weekday = lead.empty() ? "" : "%a ";
  if (order == v1::FieldLayout::YEAR_FIRST) return fmt::format("%y{0}%m{0}%d", gap);
  return fmt::format("{0}{1}{2}{3}{2}{4}", weekday, order == v1::FieldLayout::DAY_FIRST ? "%d" : "%m", gap,
                     order == v1::FieldLayout::DAY_FIRST ? "%m" : "%d", year);
}

AmbiguousLayout::AmbiguousLayout(v1::Question question)
    : Refusal(kAmbiguousLayout, spell_out(question)), question_(std::move(question)) {}

void Ballot::cast(unsigned valid, bool readings_differ, std::int64_t line, std::string_view text) {
  Witness* witness = readings_differ ? &two_ways_ : nullptr;
  if (std::has_single_bit(valid)) {
    ++votes_[std::countr_zero(valid)];
    witness = &witnesses_[std::countr_zero(valid)];
  }
  if (witness != nullptr && witness->line == 0) *witness = {line, formats::excerpt(text, 60)};
}

int Ballot::readings_with_votes() const {
  return static_cast<int>(std::ranges::count_if(votes_, [](auto votes) { return votes > 0; }));
}

std::size_t Ballot::leader() const { return std::ranges::max_element(votes_) - votes_.begin(); }

std::vector<std::string> Ballot::examples() const {
  std::vector<std::string> examples;
  for (const Witness& witness : {two_ways_, witnesses_[0], witnesses_[1], witnesses_[2]}) {
    if (witness.line > 0) examples.push_back(fmt::format(R"(line {}: "{}")", witness.line, witness.text));
  }
  return examples;
}

SpellingSurvey::SpellingSurvey(const Recipe& recipe, std::size_t field)
    : recipe_(recipe),
      placed_(recipe.layout.fields(static_cast<int>(field))),
      column_(recipe.column_of(field)),
      stated_(recipe.definition.rules_for(placed_.name()).spelling),
      formats_(stated_.date_formats.begin(), stated_.date_formats.end()) {}

void SpellingSurvey::observe(const formats::Record& record) {
  if (column_.is_time()) observe_time(cell_at(record, placed_.column()), record.line);
  if (!column_.is_number()) return;
  observe_number(cell_at(record, placed_.column()), false, record.line);
  observe_number(cell_at(record, placed_.debit_column()), true, record.line);
}

void SpellingSurvey::observe_number(const formats::Cell& cell, bool is_debit, std::int64_t line) {
  if (cell.text.empty()) return;
  const auto read = [&](DecimalMark mark, std::string_view name) {
    const bool allowed = cell.native ? mark == DecimalMark::kPoint
                                     : stated_.decimal_mark.empty() || stated_.decimal_mark == name;
    return allowed ? formats::read_amount(cell.text, mark) : std::nullopt;
  };
  const auto with_point = read(DecimalMark::kPoint, ".");
  const auto with_comma = read(DecimalMark::kComma, ",");
  const auto& amount = with_point ? with_point : with_comma;
  if (!amount) return;
  if (is_debit && amount->value.sign() != 0 && amount->side == formats::Side::kNone) {
    debit_signs_.cast(amount->value.sign() > 0 ? 1 : 2, false, line, cell.text);
  }
  if (amount->value.sign() != 0) {
    marks_.cast(amount->side == formats::Side::kCredit  ? 1
                : amount->side == formats::Side::kDebit ? 2
                                                        : 4,
                false, line, cell.text);
  }
  negatives_ += amount->value.sign() < 0;
  if (cell.native) return;

  readings_.cast((with_point ? 1 : 0) | (with_comma ? 2 : 0),
                 with_point && with_comma && with_point->value != with_comma->value, line, cell.text);
  if (amount->symbol.empty()) return;
  const auto seen =
      std::ranges::find_if(symbols_, [&](const auto& entry) { return entry.first == amount->symbol; });
  if (seen != symbols_.end()) ++seen->second;
  if (seen == symbols_.end() && symbols_.size() < kMaxSymbols) symbols_.emplace_back(amount->symbol, 1);
}

void SpellingSurvey::observe_time(const formats::Cell& cell, std::int64_t line) {
  if (cell.text.empty()) return;
  std::optional<formats::Moment> moment;
  for (auto format = formats_.begin(); format != formats_.end() && !moment; ++format) {
    moment = format->read(cell.text, recipe_.layout.days_from_1904());
  }
  if (!moment && (formats_.empty() || cell.native)) {
    moment = formats::read_moment(cell.text, DateOrder::kNone);
  }
  if (moment && plain_example_.empty()) plain_example_ = formats::excerpt(cell.text, 60);
  if (!moment && formats_.empty()) {
    unsigned valid = 0;
    bool differ = false;
    for (std::size_t order = 0; order < kOrders.size(); ++order) {
      const auto reading = formats::read_moment(cell.text, date_order_of(kOrders[order]));
      if (!reading) continue;
      valid |= 1U << order;
      differ |= moment && *moment != *reading;
      moment = reading;
    }
    readings_.cast(valid, differ, line, cell.text);
  }
  if (moment && !moment->offset_seconds && without_zone_.line == 0) {
    without_zone_ = {line, formats::excerpt(cell.text, 60)};
  }
}

bool SpellingSurvey::wants_more() const {
  if (placed_.column() == 0 || !(column_.is_number() || column_.is_time())) return false;
  if (placed_.debit_column() > 0 && stated_.debit_sign.empty() && debit_signs_.readings_with_votes() == 0) {
    return true;
  }
  if (column_.is_time() ? !formats_.empty() : !stated_.decimal_mark.empty()) return false;
  const bool saw_two_ways = readings_.two_ways().line > 0;
  if (readings_.readings_with_votes() > 0) return readings_.readings_with_votes() > 1 && !saw_two_ways;
  // A column of whole numbers, or of ISO dates, needs no evidence and would never give any.
  const bool needs_none =
      column_.kind == Column::kInteger || !plain_example_.empty() || !recipe_.layout.sheet().empty();
  return saw_two_ways || !needs_none;
}

void SpellingSurvey::conclude(v1::FieldLayout& layout) const {
  if (column_.is_time()) conclude_time(layout);
  if (!column_.is_number()) return;
  conclude_number(layout);
  conclude_signs(layout);
}

void SpellingSurvey::conclude_number(v1::FieldLayout& layout) const {
  if (readings_.is_ambiguous()) {
    const auto meaning = [&](DecimalMark mark) {
      const auto amount = formats::read_amount(readings_.two_ways().text, mark);
      return fmt::format("a decimal {}{}", mark == DecimalMark::kPoint ? "point" : "comma",
                         amount ? ", which makes it " + amount->value.text(2) : "");
    };
    ask("could have a decimal point or a decimal comma", readings_.examples(), "decimal_mark",
        {{meaning(DecimalMark::kPoint), R"(".")"}, {meaning(DecimalMark::kComma), R"(",")"}});
  }
  layout.set_decimal_mark(stated_.decimal_mark);
  if (readings_.readings_with_votes() > 0) {
    layout.set_decimal_mark(readings_.leader() == 0 ? "." : ",");
    const auto& example = readings_.witness(readings_.leader()).text;
    const auto amount =
        formats::read_amount(example, readings_.leader() == 0 ? DecimalMark::kPoint : DecimalMark::kComma);
    if (amount && amount->value.scale() <= column_.scale.value_or(INT32_MAX)) layout.set_example(example);
  }
  const auto commonest =
      std::ranges::max_element(symbols_, {}, [](const auto& entry) { return entry.second; });
  if (commonest != symbols_.end()) layout.set_symbol(commonest->first);
}

void SpellingSurvey::conclude_signs(v1::FieldLayout& layout) const {
  if (stated_.debit_sign.empty() && debit_signs_.votes(0) > 0 &&
      debit_signs_.votes(0) == debit_signs_.votes(1)) {
    ask("has as many debits with a minus as without, and one kind must be reversals", debit_signs_.examples(),
        "debit_sign",
        {{"debits written without a minus", R"("+")"}, {"debits written with a minus", R"("-")"}});
  }
  layout.set_debits_are_negative(stated_.debit_sign.empty() ? debit_signs_.leader() == 1
                                                            : stated_.debit_sign == "-");

  // With a column for each, the amount is credit less debit.
  layout.set_negative_mark(placed_.debit_column() > 0 ? "DR" : stated_.negative_mark);
  const bool has_credits = marks_.votes(0) > 0;
  const bool has_debits = marks_.votes(1) > 0;
  if (!layout.negative_mark().empty() || (!has_credits && !has_debits)) return;
  // One mark among unsigned amounts sets its own apart from them. Otherwise banks and ledgers disagree.
  if (has_credits == has_debits || marks_.votes(2) == 0 || negatives_ > 0) {
    ask("marks amounts CR or DR, and either could be the negative one", marks_.examples(), "negative_mark",
        {{"a ledger, where credits are negative", R"("CR")"},
         {"a bank statement, where debits are negative", R"("DR")"}});
  }
  layout.set_negative_mark(has_credits ? "CR" : "DR");
}

void SpellingSurvey::conclude_time(v1::FieldLayout& layout) const {
  if (readings_.is_ambiguous()) {
    const auto& example = readings_.two_ways().text;
    std::vector<std::pair<std::string, std::string>> answers;
    for (const auto order : kOrders) {
      const auto moment = formats::read_moment(example, date_order_of(order));
      if (moment) {
        answers.emplace_back(in_words(*moment), fmt::format(R"(["{}"])", date_pattern_for(example, order)));
      }
    }
    ask("has dates that could be read in more than one order", readings_.examples(), "date_formats", answers);
  }
  if (column_.kind == Column::kTimestampTz && stated_.time_zone.empty() && without_zone_.line > 0) {
    ask("has times with no zone, and its column needs one",
        {fmt::format(R"(line {}: "{}")", without_zone_.line, without_zone_.text)}, "time_zone",
        {{"UTC, or name a zone such as Europe/London", R"("UTC")"}});
  }
  layout.set_example(plain_example_);
  if (readings_.readings_with_votes() > 0) {
    layout.set_date_order(kOrders.at(readings_.leader()));
    layout.set_example(readings_.witness(readings_.leader()).text);
  }
}

void SpellingSurvey::ask(const std::string& text, std::vector<std::string> examples,
                         const std::string& setting,
                         const std::vector<std::pair<std::string, std::string>>& answers) const {
  // [file] would settle it for every column, so it is offered only where there is no other of this kind.
  std::size_t alike = 0;
  for (int field = 0; field < recipe_.layout.fields_size(); ++field) {
    const Column& other = recipe_.column_of(field);
    alike += column_.is_time() ? other.is_time() : other.is_number() && other.kind != Column::kInteger;
  }
  const auto key = alike == 1 && column_.kind != Column::kInteger
                       ? "file." + setting
                       : fmt::format("fields.{}.{}", toml_key(placed_.name()), setting);

  v1::Question question;
  question.set_text(fmt::format("The column {} {}",
                                formats::excerpt(recipe_.label(placed_.column(), placed_.name()), 60), text));
  for (auto& example : examples) question.add_examples(std::move(example));
  for (const auto& [meaning, value] : answers) {
    auto& answer = *question.add_answers();
    answer.set_meaning(meaning);
    answer.set_setting(fmt::format("{}={}", key, value));
  }
  throw AmbiguousLayout(std::move(question));
}

}  // namespace lazaret::imports
