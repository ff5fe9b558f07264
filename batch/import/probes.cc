#include "batch/import/probes.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_map>

#include "batch/formats/text.h"

namespace lazaret::imports {
namespace {

using store::quote_name;

// One array for each field, with an element for each row.
std::vector<store::Param> to_arrays(const std::vector<const Row*>& rows,
                                    const std::vector<std::size_t>& fields) {
  std::vector<store::Param> arrays;
  for (const auto field : fields) {
    store::Array array;
    for (const Row* row : rows) row->is_null(field) ? array.add_null() : array.add(row->value(field));
    arrays.emplace_back(array);
  }
  return arrays;
}

// A cast or a check can itself raise an error, for one row. The insert will find that row.
std::optional<store::Result> try_query(store::Transaction& transaction, const std::string& query,
                                       std::span<const store::Param> params) {
  try {
    store::Transaction attempt = transaction.begin();
    auto result = attempt.run(query, params);
    attempt.commit();
    return result;
  } catch (const store::TemporaryError&) {
    throw;
  } catch (const store::DatabaseError&) {
    return std::nullopt;
  }
}

std::string lookup(const Constraint& constraint) {
  std::vector<std::string> terms;
  terms.reserve(constraint.columns.size());
  for (std::size_t index = 0; index < constraint.columns.size(); ++index) {
    terms.push_back(fmt::format("t.{} = r.{}", quote_name(constraint.table_columns[index]),
                                quote_name(constraint.columns[index])));
  }
  return fmt::format("from {} t where {}", constraint.table, fmt::join(terms, " and "));
}

}  // namespace

std::vector<std::size_t> fields_of(const Constraint& constraint, const Recipe& recipe) {
  std::vector<std::size_t> fields;
  for (const auto& column : constraint.columns) {
    const auto field = recipe.find_field(column);
    if (!field) return {};
    fields.push_back(*field);
  }
  return fields;
}

Probes::Probes(const Recipe& recipe) : recipe_(recipe) {
  if (recipe.target.has_before_triggers) return;  // one may mend a row that a probe would refuse
  for (const Constraint& constraint : recipe.target.constraints) {
    auto fields = fields_of(constraint, recipe);
    if (constraint.is_plain && !fields.empty()) {
      probes_.push_back({&constraint, fields, query_for(constraint, fields)});
    }
  }
}

std::size_t Probes::depth_of(const Constraint& constraint) const {
  return std::ranges::find(probes_, &constraint, &Probe::constraint) - probes_.begin() + 1;
}

// The relation `r`: the arrays as rows, under the table's own column names and types, each with its number.
std::string Probes::typed_rows(const std::vector<std::size_t>& fields) const {
  std::string casts;
  std::string arrays;
  std::string names;
  for (std::size_t number = 1; number <= fields.size(); ++number) {
    const Column& column = recipe_.column_of(fields[number - 1]);
    casts += fmt::format(", c{}::{}{} as {}", number, column.type, column.collation, quote_name(column.name));
    arrays += fmt::format("{}${}::text[]", number > 1 ? ", " : "", number);
    names += fmt::format("c{}, ", number);
  }
  return fmt::format("(select n - 1 as lazaret_row{} from unnest({}) with ordinality u ({}n)) r", casts,
                     arrays, names);
}

// Each query gives (row, whether it is refused, its first twin), for the rows where there is anything to say.
// OFFSET 0 keeps the planner to one index lookup a row, where it would otherwise scan the whole table.
std::string Probes::query_for(const Constraint& constraint, const std::vector<std::size_t>& fields) const {
  const auto rows = typed_rows(fields);
  if (constraint.kind == Constraint::kCheck) {
    return fmt::format("select lazaret_row, true, lazaret_row from {} where not ({})", rows,
                       constraint.expression);
  }
  const auto exists = fmt::format("exists (select {} offset 0)", lookup(constraint));
  if (constraint.kind == Constraint::kForeignKey) {
    return fmt::format("select lazaret_row, true, lazaret_row from {} where not {}", rows, exists);
  }
  std::vector<std::string> columns;
  columns.reserve(fields.size());
  for (const auto& column : constraint.columns) columns.push_back("r." + quote_name(column));
  const bool twins_are_known = std::ranges::all_of(fields, [&](auto field) {
    return recipe_.column_of(field).equals_as_text &&
           (recipe_.column_of(field).kind != Column::kDecimal || recipe_.column_of(field).scale);
  });
  const auto twin = twins_are_known
                        ? "lazaret_row"
                        : fmt::format("min(lazaret_row) over (partition by {})", fmt::join(columns, ", "));
  return fmt::format(R"(
      select * from (select lazaret_row, {} as taken, {} as twin from {} offset 0) p
      where taken or twin <> lazaret_row)",
                     exists, twin, rows);
}

Probes::Answers Probes::ask(store::Transaction& transaction, const Probe& probe, Items rows) const {
  // Rows with the same text get the same answer, so each text is asked about once.
  std::vector<const Row*> distinct;
  std::vector<std::optional<std::size_t>> asked_as(rows.size());
  std::unordered_map<std::string, std::size_t> numbers(rows.size());
  std::string text;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Row& row = rows[index]->value;
    // A NULL refers to nothing, and equals nothing.
    const auto is_null = [&](std::size_t field) { return row.is_null(field); };
    if (probe.constraint->kind != Constraint::kCheck && std::ranges::any_of(probe.fields, is_null)) continue;
    text.clear();
    for (const auto field : probe.fields) text.append(row.escaped(field)) += '\t';
    const auto [place, is_new] = numbers.try_emplace(text, distinct.size());
    if (is_new) distinct.push_back(&row);
    asked_as[index] = place->second;
  }

  std::vector<bool> refused(distinct.size());
  std::vector<std::size_t> twin(distinct.size());
  std::iota(twin.begin(), twin.end(), 0);
  if (const auto result = try_query(transaction, probe.query, to_arrays(distinct, probe.fields))) {
    for (const auto row : *result) {
      refused.at(row.get<std::size_t>(0)) = row.get<bool>(1);
      twin.at(row.get<std::size_t>(0)) = row.get<std::size_t>(2);
    }
  }
  Answers answers;
  for (const auto& number : asked_as) {
    answers.refused.push_back(number && refused[*number]);
    answers.twin.push_back(number && probe.constraint->kind == Constraint::kUnique
                               ? std::optional(twin[*number])
                               : std::nullopt);
  }
  return answers;
}

std::vector<Objection> Probes::run(store::Transaction& transaction, Items rows, std::size_t depth) const {
  std::vector<Objection> objections(rows.size());
  std::vector<Answers> answers;
  for (const Probe& probe : std::span(probes_).first(depth)) answers.push_back(ask(transaction, probe, rows));

  // As if each journal were inserted alone, in order: values are taken only by rows that land.
  std::vector taken(depth, std::vector<bool>(rows.size()));
  std::vector<std::pair<std::size_t, std::size_t>> taken_by_journal;
  for_each_journal(rows, [&](std::size_t start, std::size_t end) {
    bool lands = true;
    taken_by_journal.clear();
    for (std::size_t row = start; row < end; ++row) {
      for (std::size_t probe = 0; probe < depth && objections[row].constraint == nullptr; ++probe) {
        const auto twin = answers[probe].twin[row];
        const bool is_refused = answers[probe].refused[row];
        if (is_refused || (twin && taken[probe][*twin])) {
          objections[row] = {probes_[probe].constraint, !is_refused};
        }
      }
      lands &= objections[row].constraint == nullptr;
      for (std::size_t probe = 0; probe < depth && objections[row].constraint == nullptr; ++probe) {
        if (const auto twin = answers[probe].twin[row]) {
          taken[probe][taken_by_journal.emplace_back(probe, *twin).second] = true;
        }
      }
    }
    for (const auto& [probe, twin] : taken_by_journal) taken[probe][twin] = lands;
  });
  return objections;
}

void Probes::reject_for(Item& item, const Constraint& constraint) const {
  std::vector<std::string> labels;
  std::vector<std::string> values;
  for (const auto field : fields_of(constraint, recipe_)) {
    labels.push_back(recipe_.label_of(field));
    values.push_back(item.value.value(field));
  }
  Finding finding{.field = fmt::to_string(fmt::join(constraint.columns, ",")),
                  .label = fmt::to_string(fmt::join(labels, " and ")),
                  .value = fmt::to_string(fmt::join(values, ", "))};
  const auto subject = values.empty() ? "its value" : fmt::format(R"("{}")", formats::excerpt(finding.value));
  if (constraint.kind == Constraint::kUnique) {
    std::tie(finding.code, finding.shape) = std::pair(code::kDuplicateKey, kDiffers);
    finding.message = fmt::format("{} is in the table already.", subject);
  } else if (constraint.kind == Constraint::kForeignKey) {
    finding.code = code::kForeignKey;
    finding.message = fmt::format("{} is not in {}.", subject, constraint.table);
  } else {
    std::tie(finding.code, finding.shape) = std::pair(code::kCheckFailed, constraint.name);
    finding.message = fmt::format("{} breaks the table's rule {}: {}.", subject, constraint.name,
                                  formats::excerpt(constraint.expression));
  }
  reject(item, std::move(finding));
}

// Gives (row, whether the two are identical, the values of the table's row).
std::string Probes::comparison_query(const Constraint& index, const std::vector<std::size_t>& fields,
                                     bool with_values) const {
  std::vector<std::string> same;
  std::vector<std::string> shown;
  for (const auto field : fields) {
    const Column& column = recipe_.column_of(field);
    // Not every type has an equality, but all have a text.
    same.push_back(fmt::format("t.{0}{1} is not distinct from r.{0}{1}", quote_name(column.name),
                               column.kind == Column::kOther ? "::text" : ""));
    if (with_values) {
      shown.push_back(fmt::format("coalesce(to_jsonb(t.{}) #>> '{{}}', '')", quote_name(column.name)));
    }
  }
  return fmt::format("select lazaret_row, {}, array[{}]::text[] from {}, lateral (select * {} limit 1) t",
                     fmt::join(same, " and "), fmt::join(shown, ", "), typed_rows(fields), lookup(index));
}

template <class Visit>
void Probes::for_each_collision(store::Transaction& transaction, Items rows, bool with_values,
                                Visit visit) const {
  std::vector<std::size_t> fields(recipe_.layout.fields_size());
  std::iota(fields.begin(), fields.end(), 0);
  std::set<std::string> indexed;
  for (const Constraint& index : recipe_.target.constraints) {
    if (index.kind != Constraint::kUnique || !index.is_plain || fields_of(index, recipe_).empty()) continue;
    const auto columns = fmt::to_string(fmt::join(index.columns, ","));
    if (!indexed.insert(columns).second) continue;
    std::vector<const Row*> duplicates;
    std::vector<v1::Problem*> problems;
    for (Item* item : rows) {
      auto& found = item->value.problems;
      if (found.empty() || found[0].code() != code::kDuplicateKey || found[0].field() != columns) continue;
      duplicates.push_back(&item->value);
      problems.push_back(found.data());
    }
    const auto result = duplicates.empty()
                            ? std::nullopt
                            : try_query(transaction, comparison_query(index, fields, with_values),
                                        to_arrays(duplicates, fields));
    if (!result) continue;
    for (const auto row : *result) visit(*problems.at(row.template get<std::size_t>(0)), row);
  }
}

void Probes::compare_duplicates(store::Transaction& transaction, Items rows) const {
  for_each_collision(transaction, rows, false, [](v1::Problem& problem, const store::Row& found) {
    problem.set_shape(found.get<bool>(1) ? kIdentical : kDiffers);
    *problem.mutable_message() += found.get<bool>(1) ? " That row is identical." : " That row is different.";
  });
}

void Probes::show_collisions(store::Transaction& transaction, Items rows) const {
  for_each_collision(transaction, rows, true, [&](v1::Problem& problem, const store::Row& found) {
    for (const auto& value : found.get<std::vector<std::string>>(2)) {
      auto& other = *problem.add_collides_with();
      other.set_field(recipe_.layout.fields(problem.collides_with_size() - 1).name());
      other.set_value(formats::excerpt(value));
    }
  });
}

}  // namespace lazaret::imports
