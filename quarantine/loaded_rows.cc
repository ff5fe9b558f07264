#include "quarantine/loaded_rows.h"

#include <fmt/format.h>

#include "batch/import/row.h"
#include "quarantine/ids.h"

namespace lazaret::quarantine {
namespace {

using store::quote_name;

const imports::Column& column_named(const imports::Target& target, const std::string& name) {
  const auto* column = target.find(name);
  if (column == nullptr) {
    throw Refusal(Refusal::kTargetChanged, fmt::format("{} no longer has the column {}.", target.name, name));
  }
  return *column;
}

std::string describe(const store::Row& row) {
  const auto [line, key, is_expected, is_present, expected, found, same_key] =
      row.as<std::string, std::string, bool, bool, std::string, std::string, bool>();
  if (!is_expected) {
    return fmt::format("line {}: the table has a row for it ({}) that this manifest did not load.", line,
                       found);
  }
  const auto record = fmt::format("line {} (key {})", line, key);
  if (!is_present) return fmt::format("{}: its row ({}) is not in the table.", record, expected);
  return same_key ? fmt::format("{}: loaded as {}, but the table has {}.", record, expected, found)
                  : fmt::format("{}: its row has another key now.", record);
}

}  // namespace

LoadedRows::LoadedRows(store::Transaction& transaction, const Manifest& manifest, Purpose purpose)
    : transaction_(transaction),
      manifest_(manifest),
      target_(imports::inspect(transaction, manifest.submission.table())),
      is_checkable_(!manifest.layout().key().empty() || target_.records_origin()),
      needs_no_removal_(purpose == Purpose::kReversal && are_all_gone()) {
  std::string typed_key;
  std::vector<std::string> columns = {"line", "key", "amount", "currency"};
  for (const auto& name : manifest.layout().key()) {
    if (needs_no_removal_) break;  // the table may no longer have such a column
    const auto* column = key_.emplace_back(&column_named(target_, name));
    typed_key += fmt::format(", {} {}{}", columns.emplace_back(fmt::format("key{}", key_.size())),
                             column->type, column->collation);
  }
  transaction.exec(fmt::format(
      "create temp table {} (line bigint, key text, amount numeric, currency text{}) on commit drop", table(),
      typed_key));
  if (manifest.standing == Manifest::Standing::kReversed || !is_checkable_) {
    return;
  }

  list_ids(transaction, manifest, v1::ListIdsRequest::ACCEPTED, [&](const v1::ListIdsResponse& page) {
    std::string lines;
    for (const auto& id : page.ids()) {
      lines += std::to_string(id.line());
      const auto add = [&](std::string_view value) {
        value.empty() ? void(lines += "\t\\N") : store::append_copy_text(lines += '\t', value);
      };
      for (const auto* value : {&id.key(), &id.amount(), &id.currency()}) add(*value);
      if (!key_.empty()) std::ranges::for_each(imports::split_key(id.key(), key_.size()), add);
      lines += '\n';
    }
    records_ += page.ids_size();
    const std::string_view piece = lines;
    transaction.copy(table(), columns, {&piece, 1});
  });
  transaction.exec(fmt::format("analyze {} (line)", table()));
}

// A row that does not say where it came from could be one of them.
bool LoadedRows::are_all_gone() const {
  const auto could_be_ours =
      target_.records_origin()
          ? fmt::format("lazaret_manifest = '{}' or lazaret_manifest is null", manifest_.number())
          : "true";
  return transaction_.exec(fmt::format("select from {} where {} limit 1", target_.name, could_be_ours))
      .empty();
}

// Of the table's row `t`, under the names that they have in the temporary table.
std::string LoadedRows::compared_columns() const {
  const auto value_of = [&](const std::string& field) {
    return field.empty() ? "null" : "t." + quote_name(column_named(target_, field).name);
  };
  auto columns = fmt::format("{}::numeric as amount, {}::text as currency",
                             value_of(manifest_.layout().amount()), value_of(manifest_.layout().currency()));
  for (std::size_t number = 1; number <= key_.size(); ++number) {
    columns += fmt::format(", t.{} as key{}", quote_name(key_[number - 1]->name), number);
  }
  return columns;
}

// Of the expected row `e` and the actual row `a`.
std::string LoadedRows::same_key() const {
  std::string same = "true";
  for (std::size_t number = 1; number <= key_.size(); ++number) {
    same += fmt::format(" and a.key{0} = e.key{0}", number);
  }
  return same;
}

// Far quicker than looking for the differences. A missing, doubled or foreign row upsets one of the counts.
bool LoadedRows::is_intact() const {
  const bool by_origin = target_.records_origin();
  const auto ours =
      fmt::format("select t.lazaret_line::bigint as line, {} from {} t where t.lazaret_manifest = '{}'",
                  compared_columns(), target_.name, manifest_.number());
  const auto join = by_origin ? fmt::format("full join ({}) a on a.line = e.line", ours)
                              : fmt::format("left join (select {} from {} t) a on {}", compared_columns(),
                                            target_.name, same_key());
  const auto counts =
      transaction_.exec(fmt::format(R"(
      select count(*), count(*) filter (where {} and {} and a.amount is not distinct from e.amount
                                          and a.currency is not distinct from e.currency)
      from {} e {})",
                                    by_origin ? "a.line = e.line" : "true", same_key(), table(), join));
  return counts[0].as<std::int64_t, std::int64_t>() == std::tuple(records_, records_);
}

std::string LoadedRows::query(bool deleting) const {
  std::string key_in_table = "true";
  for (std::size_t number = 1; number <= key_.size(); ++number) {
    key_in_table += fmt::format(" and t.{} = e.key{}", quote_name(key_[number - 1]->name), number);
  }
  const bool by_origin = target_.records_origin();
  const auto values =
      fmt::format("{} as line, {}", by_origin ? "t.lazaret_line::bigint" : "e.line", compared_columns());
  const auto others = by_origin ? "" : fmt::format("{} {} e", deleting ? "using" : ",", table());
  const auto ours = by_origin ? fmt::format("t.lazaret_manifest = '{}'", manifest_.number()) : key_in_table;
  const auto actual =
      deleting ? fmt::format("delete from {} t {} where {} returning {}", target_.name, others, ours, values)
               : fmt::format("select {} from {} t {} where {}", values, target_.name, others, ours);
  return fmt::format(R"(
      with actual as ({0})
      select coalesce(e.line, a.line), e.key, e.line is not null, a.copy is not null,
             coalesce(e.amount::text, 'no amount') || coalesce(' ' || e.currency, ''),
             coalesce(a.amount::text, 'no amount') || coalesce(' ' || a.currency, ''), {2}, count(*) over ()
      from {1} e full join (select *, row_number() over (partition by line) as copy from actual) a on a.line = e.line and a.copy = 1
      where e.line is null or a.copy is null or ({2}) is not true or (a.amount, a.currency) is distinct from (e.amount, e.currency)
      order by 1 limit 20)",
                     actual, table(), same_key());
}

v1::TargetCheck LoadedRows::check(bool deleting) {
  v1::TargetCheck check;
  if (!is_checkable_) {
    check.set_result(v1::TargetCheck::NOT_CHECKABLE);
    return check;
  }
  transaction_.exec("set local work_mem = '64MB'");
  if (!needs_no_removal_ && (deleting || !is_intact())) {
    for (const auto row : transaction_.exec(query(deleting))) {
      check.add_differences(describe(row));
      check.set_differing(row.get<std::int64_t>(7));
    }
  }
  check.set_checked(needs_no_removal_ ? 0 : records_);
  check.set_result(check.differing() == 0 ? v1::TargetCheck::MATCHES : v1::TargetCheck::DIFFERS);
  return check;
}

v1::TargetCheck LoadedRows::remove() {
  const auto refuse = [&](std::string_view why) {
    throw Refusal(Refusal::kTargetChanged,
                  fmt::format("Manifest {} cannot be reversed: {}.", manifest_.number(), why));
  };
  const auto changes_in_referring_tables = [&] {
    const auto changes = transaction_.exec(R"(
        select sum(pg_stat_get_xact_tuples_deleted(conrelid) + pg_stat_get_xact_tuples_updated(conrelid))
        from pg_constraint where confrelid = $1 and conrelid <> $1 and confdeltype in ('c', 'n', 'd'))",
                                           target_.oid);
    return changes.value<std::int64_t>();
  };
  const auto before = changes_in_referring_tables();
  v1::TargetCheck removed;
  try {
    removed = check(true);
  } catch (const store::TemporaryError&) {
    throw;
  } catch (const store::DatabaseError& error) {
    refuse(error.what());
  }
  if (changes_in_referring_tables() != before) {
    refuse("rows of another table refer to its rows, and would be deleted or changed with them");
  }
  return removed;
}

}  // namespace lazaret::quarantine
