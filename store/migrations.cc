#include "store/migrations.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <map>
#include <stdexcept>

#include "store/locks.h"

namespace lazaret {

std::map<std::string_view, std::string_view> migration_files();  // compiled in from migrations/

namespace store {
namespace {

std::size_t applied_version(Transaction& transaction) {
  // Not to_regclass(), whose cache may not yet know what the previous holder of the lock created.
  const auto found = transaction.exec(
      "select to_jsonb(array_agg(c.relname)) ? 'migration', count(*) > 0"
      " from pg_namespace n left join pg_class c on c.relnamespace = n.oid where n.nspname = 'lazaret'");
  const auto [has_table, has_schema] = found[0].as<bool, bool>();
  if (has_table) return transaction.exec("select max(version) from lazaret.migration").value<std::size_t>();
  if (!has_schema) transaction.exec("create schema lazaret");
  transaction.exec(
      "create table lazaret.migration ("
      " version int primary key, name text not null, applied_at timestamptz not null default now())");
  return 0;
}

}  // namespace

void migrate(Database& database) {
  Transaction transaction = database.begin();
  lock(transaction, LockSpace::kMigration);
  const auto files = migration_files();
  const std::size_t applied = applied_version(transaction);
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
