#include "batch/ledger/controls.h"

#include <fmt/format.h>

#include <map>

namespace lazaret::ledger {
namespace {

using v1::Control;

Decimal figure(Control::Kind kind, const Sum& sum, const v1::Layout& layout) {
  if (kind == Control::ROWS) return *Decimal::parse(std::to_string(sum.records));
  if (kind != Control::DEBITS && kind != Control::CREDITS) return sum.net();
  return (kind == Control::CREDITS) == layout.credits_are_negative() ? -sum.negative : sum.positive;
}

}  // namespace

void evaluate(Control& control, const Tally& tally, const v1::Layout& layout) {
  const bool by_currency = !control.currency().empty() && !layout.currency().empty();
  const auto currency = by_currency ? std::optional<std::string_view>(control.currency()) : std::nullopt;
  const bool counts_rows = control.kind() == Control::ROWS;
  const int scale = counts_rows ? 0 : layout.amount_scale();
  const Decimal expected = Decimal::parse(control.expected()).value();
  const Decimal actual = figure(control.kind(), tally.received(currency), layout);
  control.set_expected(expected.text(scale));
  control.set_actual(actual.text(scale));
  control.set_difference((actual - expected).text(scale));

  // A correction may yet supply an amount, or move one here from an unreadable currency.
  const auto unresolved = {Bucket::kOpen, Bucket::kProposed, Bucket::kApproved, Bucket::kUnprocessed};
  const bool may_change = !counts_rows && (tally.sum(unresolved, currency).unknown > 0 ||
                                           (by_currency && tally.sum(unresolved, "").records > 0));
  control.set_result(actual == expected ? Control::TIED : may_change ? Control::PENDING : Control::MISMATCH);
}

std::string describe_mismatch(const Control& control) {
  const auto* what = control.kind() == Control::ROWS      ? "number of records"
                     : control.kind() == Control::DEBITS  ? "sum of debits"
                     : control.kind() == Control::CREDITS ? "sum of credits"
                                                          : "total";
  return fmt::format("The file's {}{} is {}, not {}: a difference of {}.{}", what,
                     control.currency().empty() ? "" : " in " + control.currency(), control.actual(),
                     control.expected(), control.difference(),
                     control.kind() == Control::DEBITS || control.kind() == Control::CREDITS
                         ? " A reversal counts on the other side."
                         : "");
}

std::vector<Control> evaluate_totals_rows(std::span<const StatedTotal> rows, const Tally& tally,
                                          const v1::Layout& layout) {
  std::map<std::string_view, std::vector<const StatedTotal*>> by_currency;
  for (const auto& row : rows) by_currency[row.currency].push_back(&row);

  std::vector<Control> controls;
  for (const auto& [currency, stated] : by_currency) {
    Decimal together;
    for (const auto* row : stated) together += row->amount;
    // Whichever reading is nearer is the one that the file meant.
    const auto received = tally.received(currency.empty() ? std::nullopt : std::optional(currency)).net();
    const auto distance = [&](const Decimal& figure) {
      return std::max(figure - received, received - figure);
    };
    const Decimal& last = stated.back()->amount;
    Control& control = controls.emplace_back();
    control.set_kind(Control::TOTALS_ROW);
    control.set_currency(std::string(currency));
    control.set_line(stated.back()->line);
    control.set_expected((distance(together) < distance(last) ? together : last).text());
    evaluate(control, tally, layout);
  }
  return controls;
}

}  // namespace lazaret::ledger
