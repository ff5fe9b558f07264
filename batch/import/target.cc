#include "batch/import/target.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "batch/formats/text.h"

namespace lazaret::imports {
namespace {

using Names = std::vector<std::string>;

[[noreturn]] void refuse(const std::string& why) { throw Refusal(Refusal::kInvalidTarget, why); }

// `tree` is the table and its partitions. Bit 2 of tgtype is BEFORE, and bit 4 is INSERT.
constexpr const char* kTableQuery = R"(
    with target as (
      select c.*, n.nspname from pg_class c join pg_namespace n on n.oid = c.relnamespace
      where c.oid = to_regclass($1)),
    tree as (
      select c.* from pg_class c
      where c.oid = any (array(select oid from target union select relid from target, pg_partition_tree(oid))))
    select oid, format('%I.%I', nspname, relname),
      case when nspname in ('lazaret', 'information_schema') or nspname like 'pg\_%'
             then 'it belongs to Lazaret or to PostgreSQL'
           when exists (select from tree where relkind not in ('r', 'p'))
             then 'it is not an ordinary or partitioned table'
           when exists (select from tree where relpersistence <> 'p')
             then 'it is unlogged, so a crash would empty it'
           when relrowsecurity then 'it has row-level security'
           when exists (select from pg_rewrite where ev_class = target.oid and ev_type = '3')
             then 'it has a rule on INSERT, which COPY would pass over'
           when not (has_table_privilege(oid, 'select') and has_table_privilege(oid, 'insert'))
             then format('the role %I needs SELECT and INSERT on it', current_user)
           when triggers.before and not current_setting('track_counts')::boolean
             then 'with track_counts off, a row that its trigger drops would go unnoticed' end,
      relkind = 'p', triggers.some, triggers.before,
      exists (select from pg_index i join pg_class c on c.oid = i.indexrelid
              where i.indrelid = any (array(select oid from tree))
                and (i.indisexclusion or (i.indisunique and i.indrelid <> target.oid and not c.relispartition)))
    from target, lateral (
      select count(*) > 0 as some, count(*) filter (where tgtype & 2 = 2) > 0 as before from pg_trigger
      where tgrelid = any (array(select oid from tree)) and not tgisinternal and tgenabled <> 'D' and tgtype & 4 = 4
    ) triggers)";

constexpr const char* kColumnsQuery = R"(
    with recursive col as (
      select attnum, atttypid as type, atttypmod as mod, attnotnull as not_null, atthasdef as has_default
      from pg_attribute where attrelid = $1 and attnum > 0 and not attisdropped
      union all
      select attnum, typbasetype, greatest(mod, typtypmod), not_null or typnotnull, has_default or typdefault is not null
      from col join pg_type t on t.oid = col.type and typtype = 'd')
    select attname, case typtype when 'e' then 'enum' else typname::text end, format_type(type, mod), mod,
      case when attcollation <> 0 then ' collate ' || attcollation::regcollation end,
      not_null, has_default or attidentity <> '', attgenerated <> '' or attidentity = 'a',
      attidentity <> '' or exists (select from pg_attrdef where (adrelid, adnum) = (attrelid, a.attnum)
                                                            and pg_get_expr(adbin, adrelid) like '%nextval(%'),
      coalesce((select collisdeterministic from pg_collation where oid = attcollation), true),
      array(select enumlabel from pg_enum where enumtypid = type order by enumsortorder),
      scale(1::money::numeric)
    from col join pg_type t on t.oid = col.type and typtype <> 'd'
      join pg_attribute a on (attrelid, a.attnum) = ($1, col.attnum)
    order by a.attnum)";

constexpr const char* kConstraintsQuery = R"(
    select kind, name, array(select attname from unnest(keys) with ordinality k (attnum, n)
                             join pg_attribute using (attnum) where attrelid = $1 order by n),
      plain, is_primary, expression, other::regclass,
      array(select attname from unnest(other_keys) with ordinality k (attnum, n)
            join pg_attribute using (attnum) where attrelid = other order by n)
    from (
      select case contype when 'c' then 0 else 1 end as kind, conname as name, conkey as keys,
        case contype when 'c' then coalesce(0 < all (conkey), false)
             else confrelid <> conrelid and has_table_privilege(confrelid, 'select')
                  and (select not relrowsecurity and has_schema_privilege(relnamespace, 'usage')
                       from pg_class where oid = confrelid)
                  and not exists (select from pg_trigger where tgconstraint = c.oid and tgenabled = 'D')
             end and coalesce(to_jsonb(c) ->> 'conenforced', 'true') = 'true' as plain,
        false as is_primary, pg_get_expr(conbin, conrelid) as expression, confrelid as other, confkey as other_keys
      from pg_constraint c
      where conrelid = $1 and contype in ('c', 'f')
        and not exists (select from pg_constraint parent where parent.oid = c.conparentid and parent.conrelid = $1)
      union all
      select 2, relname, keys, indpred is null and indexprs is null and indisvalid and not indnullsnotdistinct
          and not exists (select from unnest(keys, indcollation::oid[], indclass::oid[]) k (attnum, coll, class)
                          join pg_attribute a using (attnum) join pg_opclass o on o.oid = class
                          where attrelid = $1 and (attcollation <> coll or not opcdefault)),
        indisprimary, null, indrelid, keys
      from pg_index join pg_class on oid = indexrelid, lateral (select (indkey::int2[])[0:indnkeyatts - 1] as keys) k
      where indrelid = $1 and indisunique
    ) constraints order by kind, is_primary desc, name)";

void apply_type_modifier(Column& column, int modifier) {
  constexpr int kHeader = 4;  // PostgreSQL adds this to a length or a precision
  if (column.kind == Column::kText && modifier >= kHeader) column.size = modifier - kHeader;
  if (column.kind == Column::kDecimal && modifier >= kHeader) {
    column.scale = (((modifier - kHeader) & 0x7ff) ^ 0x400) - 0x400;  // eleven bits, with a sign
    column.size = std::max(0, ((modifier - kHeader) >> 16) - *column.scale);
  }
  if (column.is_time() && modifier >= 0) column.scale = modifier;
}

Column read_column(const store::Row& row) {
  static const std::map<std::string_view, Column> kTypes = {
      {"text", {.kind = Column::kText}},
      {"varchar", {.kind = Column::kText}},
      {"bpchar", {.kind = Column::kText}},
      {"name", {.kind = Column::kText, .size = 63}},
      {"citext", {.kind = Column::kText, .equals_as_text = false}},
      {"numeric", {.kind = Column::kDecimal}},
      {"money", {.kind = Column::kDecimal, .size = 16, .scale = 2}},
      {"int2", {.kind = Column::kInteger, .size = 2, .scale = 0}},
      {"int4", {.kind = Column::kInteger, .size = 4, .scale = 0}},
      {"int8", {.kind = Column::kInteger, .size = 8, .scale = 0}},
      {"float4", {.kind = Column::kFloat, .size = 4, .equals_as_text = false}},
      {"float8", {.kind = Column::kFloat, .size = 8, .equals_as_text = false}},
      {"date", {.kind = Column::kDate}},
      {"timestamp", {.kind = Column::kTimestamp}},
      {"timestamptz", {.kind = Column::kTimestampTz}},
      {"bool", {.kind = Column::kBoolean}},
      {"uuid", {.kind = Column::kUuid}},
      {"enum", {.kind = Column::kEnum}},
  };
  const auto known = kTypes.find(row.text(1));
  Column column =
      known != kTypes.end() ? known->second : Column{.kind = Column::kOther, .equals_as_text = false};
  column.name = row.text(0);
  column.type = row.text(2);
  apply_type_modifier(column, row.get<int>(3));
  column.collation = row.text(4);
  column.not_null = row.get<bool>(5);
  column.has_default = row.get<bool>(6);
  column.generated = row.get<bool>(7);
  column.draws_on_sequence = row.get<bool>(8);
  column.equals_as_text = column.equals_as_text && row.get<bool>(9);
  column.labels = row.get<Names>(10);
  if (column.scale.value_or(0) < 0 || (column.type == "money" && row.get<int>(11) != 2)) {
    refuse(fmt::format("The column {} would round to other than its decimals. Use numeric(p, s) with s >= 0.",
                       column.name));
  }
  return column;
}

Names split_name(store::Transaction& transaction, const std::string& table) {
  try {
    store::Transaction attempt = transaction.begin();
    auto parts = attempt.exec("select parse_ident($1)", table).value<Names>();
    if (parts.size() <= 2) return parts;
  } catch (const store::RowError&) {  // NOLINT(bugprone-empty-catch): refused below
  }
  refuse(fmt::format(R"("{}" is not a table's name. Write it as in SQL, such as public.payments.)",
                     formats::excerpt(table)));
}

}  // namespace

const Column* Target::find(std::string_view column) const {
  const auto found = std::ranges::find(columns, column, &Column::name);
  return found != columns.end() ? &*found : nullptr;
}

std::string qualify(store::Transaction& transaction, const std::string& table) {
  const auto parts = split_name(transaction, table);
  if (parts.size() == 2) return store::quote_name(parts[0]) + '.' + store::quote_name(parts[1]);
  // By the search path, but never in Lazaret's own schema, which a role named lazaret has first in its path.
  const auto schema = transaction.exec(R"(
      select coalesce((select name from unnest(current_schemas(false)) with ordinality path (name, n)
                       where name <> 'lazaret' order by to_regclass(format('%I.%I', name, $1::text)) is null, n limit 1),
                      'public'))",
                                       parts[0]);
  return store::quote_name(schema[0].text(0)) + '.' + store::quote_name(parts[0]);
}

Target inspect(store::Transaction& transaction, const std::string& table) {
  const auto found = transaction.exec(kTableQuery, qualify(transaction, table));
  if (found.empty()) {
    refuse(fmt::format("There is no table {} in Lazaret's database.", formats::excerpt(table)));
  }
  const auto [oid, name, obstacle, is_partitioned, has_triggers, has_before_triggers,
              has_hidden_constraints] =
      found[0].as<std::int64_t, std::string, std::string, bool, bool, bool, bool>();
  if (!obstacle.empty()) refuse(fmt::format("Lazaret cannot load into {}: {}.", name, obstacle));

  Target target{oid, name, {}, {}, is_partitioned, has_triggers, has_before_triggers, has_hidden_constraints};
  for (const auto row : transaction.exec(kColumnsQuery, oid)) target.columns.push_back(read_column(row));
  for (const auto row : transaction.exec(kConstraintsQuery, oid)) {
    target.constraints.push_back(std::make_from_tuple<Constraint>(
        row.as<Constraint::Kind, std::string, Names, bool, bool, std::string, std::string, Names>()));
  }
  return target;
}

}  // namespace lazaret::imports
