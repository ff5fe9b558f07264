#include "batch/import/recipe.h"

#include <fmt/format.h>

#include <algorithm>

#include "batch/formats/text.h"
#include "batch/import/field_reader.h"

namespace lazaret::imports {
namespace {

using Names = std::vector<std::string>;

const Column& fillable(const Target& target, const std::string& name, const std::string& setting) {
  const Column* column = target.find(name);
  if (column == nullptr) {
    Names names;
    for (const auto& other : target.columns) names.push_back(other.name);
    refuse_definition(fmt::format("`{}`: {} has no column `{}`.{}", setting, target.name,
                                  formats::excerpt(name), suggest_nearest(name, names)));
  }
  if (column->generated || column->is_origin()) {
    refuse_definition(fmt::format("`{}`: the column `{}` is filled by {}, not from the file.", setting, name,
                                  column->generated ? "the database" : "Lazaret"));
  }
  return *column;
}

void check_key(const Names& key, const Target& target) {
  for (const auto& name : key) fillable(target, name, "key");
  const auto backs_it = [&](const Constraint& index) {
    return index.kind == Constraint::kUnique && index.is_plain &&
           std::ranges::is_permutation(index.columns, key);
  };
  if (!key.empty() && std::ranges::none_of(target.constraints, backs_it)) {
    refuse_definition(
        fmt::format("`key`: no unique index of {0} is on exactly ({1}), so nothing would stop a duplicate. "
                    "Create one: create unique index on {0} ({1}).",
                    target.name, fmt::join(key, ", ")));
  }
}

}  // namespace

std::optional<std::size_t> Recipe::find_field(std::string_view name) const {
  const auto found = std::ranges::find(layout.fields(), name, &v1::FieldLayout::name);
  return found != layout.fields().end() ? std::optional<std::size_t>(found - layout.fields().begin())
                                        : std::nullopt;
}

const Column& Recipe::column_of(std::size_t field) const {
  const auto& name = layout.fields(static_cast<int>(field)).name();
  const Column* column = target.find(name);
  if (column == nullptr) {
    throw Refusal(Refusal::kTargetChanged,
                  fmt::format("{} no longer has the column {}, which this import fills.", target.name, name));
  }
  return *column;
}

std::string Recipe::label(int column, const std::string& otherwise) const {
  const bool is_named = column >= 1 && column <= layout.headers_size() && !layout.headers(column - 1).empty();
  return is_named ? layout.headers(column - 1) : otherwise;
}

std::string Recipe::label_of(std::size_t field) const {
  const auto& placed = layout.fields(static_cast<int>(field));
  return label(placed.column(), placed.name());
}

formats::Dialect Recipe::dialect() const {
  return {.encoding = layout.encoding(),
          .delimiter = layout.delimiter().empty() ? ',' : layout.delimiter()[0],
          .columns = layout.sheet().empty() ? static_cast<std::size_t>(layout.max_cells()) : 0,
          .widths = definition.file.widths,
          .record_length = definition.file.record_length,
          .sheet = !layout.sheet().empty()};
}

std::string choose_amount(const Definition& definition, const Target& target, const Names& supplied) {
  Names candidates;
  for (const auto& name : supplied) {
    const auto kind = target.find(name)->kind;
    const bool is_meant = definition.amount
                              ? name == *definition.amount
                              : kind == Column::kDecimal || (kind == Column::kFloat && name == "amount");
    if (!is_meant) continue;
    if (kind != Column::kDecimal && kind != Column::kInteger) {
      refuse_definition(
          fmt::format("`amount`: the column {} is {}, which cannot hold money exactly. Make it numeric.",
                      name, target.find(name)->type));
    }
    candidates.push_back(name);
  }
  if (candidates.size() > 1) {
    refuse_definition(
        fmt::format("{} has several decimal columns ({}). Set `amount` to the one that totals add up.",
                    target.name, fmt::join(candidates, ", ")));
  }
  return candidates.empty() ? "" : candidates[0];
}

Names choose_key(const Definition& definition, const Target& target, const Names& supplied) {
  if (definition.key) return *definition.key;
  const auto primary = std::ranges::find_if(target.constraints, &Constraint::is_primary);
  const auto is_supplied = [&](const std::string& name) { return std::ranges::count(supplied, name) > 0; };
  return primary != target.constraints.end() && std::ranges::all_of(primary->columns, is_supplied)
             ? primary->columns
             : Names();
}

Names check_fit(const Definition& definition, const Target& target) {
  for (const auto& rules : definition.fields) {
    // Its constructor checks the rules.
    static_cast<void>(FieldReader(fillable(target, rules.name, "fields." + formats::excerpt(rules.name)),
                                  rules, {}, false));
  }
  if (definition.key) check_key(*definition.key, target);
  if (!definition.amount.value_or("").empty()) fillable(target, *definition.amount, "amount");
  if (!definition.currency.value_or("").empty()) fillable(target, *definition.currency, "currency");
  if (!definition.group_by.empty()) fillable(target, definition.group_by, "group_by");

  Names fillables;
  for (const auto& column : target.columns) {
    if (!column.generated && !column.is_origin()) fillables.push_back(column.name);
    if (column.is_origin() && column.kind != Column::kInteger && column.kind != Column::kText &&
        column.kind != Column::kDecimal) {
      throw Refusal(Refusal::kInvalidTarget,
                    fmt::format("The column {} of {} must be a bigint.", column.name, target.name));
    }
  }
  if (fillables.empty()) {
    throw Refusal(Refusal::kInvalidTarget,
                  fmt::format("{} has no column that a file could fill.", target.name));
  }

  Names notes;
  if (choose_amount(definition, target, fillables).empty()) {
    if (definition.balanced) refuse_definition("`balanced` needs an `amount`.");
    notes.emplace_back("It has no amount, so reports will give counts and no totals.");
  }
  std::erase_if(fillables, [&](const auto& name) { return target.find(name)->has_default; });
  if (choose_key(definition, target, fillables).empty() && !target.records_origin()) {
    notes.push_back(fmt::format(
        "Without a key from the file, and without the columns {} and {}, its rows cannot be checked "
        "against the table (NOT_CHECKABLE) or reversed.",
        kManifestColumn, kLineColumn));
  }
  return notes;
}

}  // namespace lazaret::imports
