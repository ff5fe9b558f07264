#include "batch/import/unused_columns.h"

#include <fmt/format.h>

#include <algorithm>

#include "batch/formats/text.h"
#include "batch/import/field_reader.h"

namespace lazaret::imports {
namespace {

bool could_hold(const Column& column, const formats::Cell& cell) {
  using formats::DateOrder;
  using formats::DecimalMark;
  if (column.is_number()) {
    return read_amount(cell.text, DecimalMark::kPoint) || read_amount(cell.text, DecimalMark::kComma);
  }
  if (column.is_time()) {
    return read_moment(cell.text, DateOrder::kDayFirst) || read_moment(cell.text, DateOrder::kMonthFirst) ||
           formats::DateFormat("excel").read(cell.text);
  }
  std::string scratch;
  std::string_view text;
  return column.kind == Column::kText || !ValueReader::for_typing(column, {}).read(cell, scratch, text);
}

}  // namespace

UnusedColumns::UnusedColumns(const Recipe& recipe, std::vector<const Column*> left_null,
                             std::vector<int> used)
    : recipe_(recipe), left_null_(std::move(left_null)), columns_(recipe.layout.max_cells()) {
  used.insert(used.end(), recipe.layout.filter_columns().begin(), recipe.layout.filter_columns().end());
  for (const auto& field : recipe.layout.fields()) {
    used.insert(used.end(), {field.column(), field.debit_column(), field.sign_column()});
  }
  for (const int column : used) {
    if (column > 0 && std::cmp_less_equal(column, columns_.size())) columns_[column - 1].is_used = true;
  }
}

void UnusedColumns::observe(const formats::Record& record) {
  for (std::size_t index = 0; index < std::min(columns_.size(), record.cells.size()); ++index) {
    Seen& seen = columns_[index];
    if (seen.is_used) continue;
    const auto cell = cell_at(record, static_cast<int>(index) + 1);
    if (cell.text.empty()) continue;
    ++seen.values;
    seen.marks.observe(cell.text);
    if (seen.could_be != nullptr) continue;
    const auto fitting =
        std::ranges::find_if(left_null_, [&](const Column* column) { return could_hold(*column, cell); });
    if (fitting != left_null_.end()) seen.could_be = *fitting;
  }
}

void UnusedColumns::conclude() const {
  const auto amount = recipe_.find_field(recipe_.layout.amount());
  const auto* placed = amount ? &recipe_.layout.fields(static_cast<int>(*amount)) : nullptr;
  const bool lacks_a_sign = placed != nullptr && placed->sign_column() == 0 && placed->debit_column() == 0;
  for (int number = 1; std::cmp_less_equal(number, columns_.size()); ++number) {
    const Seen& seen = columns_[number - 1];
    if (seen.is_used) continue;
    const auto header = recipe_.label(number, "");
    const auto label =
        header.empty() ? fmt::format("column {}", number) : fmt::format(R"(column "{}")", header);
    if (lacks_a_sign && seen.marks.are_evident()) {
      throw Refusal(
          Refusal::kLayoutMismatch,
          fmt::format(
              R"(The file's {0} holds CR and DR marks or their like, and no field reads it, so amounts could load with the wrong sign. )"
              R"(Give [fields.{1}] a rule such as sign = {{ from = {2}, negative = ["CR"], positive = ["DR", ""] }}. )"
              "If the amounts are signed already, list the column in [file]: ignore = [{2}].",
              label, placed->name(), number));
    }
    // A named column with nothing in it so far could be anything further down.
    const Column* could_be =
        seen.values == 0 && !header.empty() && !left_null_.empty() ? left_null_[0] : seen.could_be;
    if (could_be == nullptr) continue;
    throw Refusal(
        Refusal::kLayoutMismatch,
        fmt::format(
            R"(The file has no column "{0}", and its {1} is not used, so that may be it under another name. In [fields.{0}], )"
            "set `from` if it is, or `optional = true` to leave {0} empty. The header has: {2}",
            could_be->name, label,
            formats::excerpt(fmt::to_string(fmt::join(recipe_.layout.headers(), ", ")), 600)));
  }
}

}  // namespace lazaret::imports
