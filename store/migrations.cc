#include "store/migrations.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <map>
#include <optional>
#include <stdexcept>

#include "store/locks.h"

namespace lazaret {

std::map<std::string_view, std::string_view> migration_files();  // compiled in from migrations/

namespace store {
namespace {

// Empty if there is not even a table of versions.
std::optional<std::size_t> applied_version(Sql& sql) {
  // Not to_regclass(), whose cache may not yet know what the previous holder of the lock created.
  const auto tables =
      sql.exec("select from pg_tables where schemaname = 'lazaret' and tablename = 'migration'");
  if (tables.empty()) return std::nullopt;
  return sql.exec("select max(version) from lazaret.migration").value<std::size_t>();
}

void create_schema(Transaction& transaction) {
  // An owner who was given the schema may have no right to create one, even "if not exists".
  if (transaction.exec("select from pg_namespace where nspname = 'lazaret'").empty()) {
    transaction.exec("create schema lazaret");
  }
  transaction.exec(
      "create table lazaret.migration ("
      " version int primary key, name text not null, applied_at timestamptz not null default now())");
}

}  // namespace

Schema compare_schema(Sql& sql) {
  const std::size_t applied = applied_version(sql).value_or(0);
  const std::size_t known = migration_files().size();
  if (applied == 0) return Schema::kAbsent;
  if (applied == known) return Schema::kCurrent;
  return applied < known ? Schema::kOlder : Schema::kNewer;
}

void migrate(Database& database) {
  Transaction transaction = database.begin();
  lock(transaction, LockSpace::kMigration);
  const auto files = migration_files();
  const auto found = applied_version(transaction);
  if (!found) create_schema(transaction);
  const std::size_t applied = found.value_or(0);
  if (applied > files.size()) {
    throw std::runtime_error(fmt::format(
        "the database's schema is at version {}, and this lazaretd knows only {}: upgrade lazaretd", applied,
        files.size()));
  }
  std::size_t version = 0;
  for (const auto& [name, sql] : files) {
    if (++version <= applied) continue;
    transaction.exec(std::string(sql));
    transaction.exec("insert into lazaret.migration (version, name) values ($1, $2)", version, name);
  }
  transaction.commit();
  if (version > applied) spdlog::info("migrated the schema from version {} to {}", applied, version);
}

void grant_service_role(Database& database, const std::string& role) {
  Transaction transaction = database.begin();
  lock(transaction, LockSpace::kMigration);
  // What a table's append_only trigger refuses is not granted: all of UPDATE, or that of the columns it
  // lists.
  const auto grants = transaction.exec(R"(
      select format('grant select, insert%s on lazaret.%I to %I',
                    case when t.oid is null then ', update, delete'
                         when t.tgattr <> '' then (
                           select format(', update (%s)', string_agg(quote_ident(attname), ', '))
                           from pg_attribute
                           where attrelid = c.oid and attnum > 0 and not attisdropped and attnum <> all (t.tgattr))
                    end, c.relname, $1::text)
      from pg_class c left join pg_trigger t on t.tgrelid = c.oid and t.tgname = 'append_only'
      where c.relnamespace = 'lazaret'::regnamespace and c.relkind = 'r' and c.relname <> 'migration')",
                                       role);
  transaction.exec(
      fmt::format("grant usage on schema lazaret to {0}; revoke all on all tables in schema lazaret from {0};"
                  " grant select on lazaret.migration to {0}",
                  quote_name(role)));
  for (const Row grant : grants) transaction.exec(grant.get<std::string>(0));
  transaction.commit();
}

}  // namespace store
}  // namespace lazaret
