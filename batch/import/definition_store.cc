#include "batch/import/definition_store.h"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>
#include <re2/re2.h>

#include "audit/proof/digest.h"
#include "batch/formats/text.h"
#include "batch/import/recipe.h"
#include "store/locks.h"

namespace lazaret::imports {
namespace {

using store::quote_name;

// A type cannot be a parameter, so nothing but the shape of a type's name gets through.
bool is_type_name(const std::string& text) {
  return RE2::FullMatch(
      text, R"((?i)[a-z_][\w.]*( precision| varying)?( ?\(\d+(, ?\d+)?\))?( with(out)? time zone)?)");
}

void run_create(store::Transaction& transaction, const std::string& statements) {
  try {
    transaction.exec(statements);
  } catch (const store::TemporaryError&) {
    throw;
  } catch (const store::DatabaseError& error) {
    throw Refusal(Refusal::kInvalidTarget,
                  fmt::format("The table could not be created: {}.{}", error.what(),
                              error.diagnosis().sqlstate == "42501"
                                  ? " Create it yourself, or grant the service's role CREATE on its schema."
                                  : ""));
  }
}

// Where a table that exists is not what would have been created. Only PostgreSQL knows that decimal is
// numeric.
std::vector<std::string> compare_types(store::Transaction& transaction, const Definition& definition,
                                       const Target& target) {
  std::vector<std::string> columns;
  for (const auto& field : definition.fields) {
    if (is_type_name(field.type)) columns.push_back(fmt::format("{} {}", quote_name(field.name), field.type));
  }
  store::Transaction discarded = transaction.begin();
  run_create(discarded, fmt::format("create temp table lazaret_wanted ({})", fmt::join(columns, ", ")));
  std::vector<std::string> notes;
  for (const auto row : discarded.exec(R"(
           select attname, format_type(have.atttypid, have.atttypmod), format_type(want.atttypid, want.atttypmod)
           from pg_attribute have join pg_attribute want using (attname)
           where have.attrelid = $1 and want.attrelid = 'pg_temp.lazaret_wanted'::regclass
             and (have.atttypid, have.atttypmod) <> (want.atttypid, want.atttypmod)
           order by have.attnum)",
                                       target.oid)) {
    notes.push_back(
        fmt::format("{} exists already, and is left as it is. Its column {} stays {}, not {}, until you "
                    "alter or drop the table.",
                    target.name, row.text(0), row.text(1), row.text(2)));
  }
  return notes;
}

void create_table(store::Transaction& transaction, const Definition& definition, const audit::Actor& actor) {
  const auto table = qualify(transaction, definition.table);
  if (definition.fields.empty()) {
    refuse_definition("To create the table, each of its columns needs a [fields.NAME] with a `type`.");
  }

  std::vector<std::string> parts;
  for (const auto& field : definition.fields) {
    if (!is_type_name(field.type)) {
      refuse_definition(fmt::format(
          R"x(To create the table, fields.{} needs a `type`, such as "text", "date" or "numeric(18,2)".)x",
          formats::excerpt(field.name)));
    }
    parts.push_back(
        fmt::format("{} {}{}", quote_name(field.name), field.type, field.required ? " not null" : ""));
  }
  parts.push_back(fmt::format("{} bigint, {} bigint", kManifestColumn, kLineColumn));
  std::vector<std::string> key;
  for (const auto& name : definition.key.value_or(key)) key.push_back(quote_name(name));
  if (!key.empty()) parts.push_back(fmt::format("primary key ({})", fmt::join(key, ", ")));

  const auto statement = fmt::format("create table {} ({})", table, fmt::join(parts, ", "));
  run_create(transaction,
             fmt::format("{}; create index on {} using brin ({})", statement, table, kManifestColumn));
  audit::append(transaction, actor, {"table_created", std::nullopt, {{"statement", statement}}});
}

}  // namespace

v1::Definition define(store::Transaction& transaction, const v1::DefineRequest& request,
                      const audit::Actor& actor) {
  const Definition definition = parse_definition(request.toml());
  if (formats::count_characters(definition.name) > 100 ||
      !RE2::FullMatch(definition.name, R"([\pL\pN_][\pL\pN_. -]*)")) {
    refuse_definition("`name` may have up to 100 letters, digits, spaces, points, hyphens and underscores.");
  }
  lock(transaction, store::LockSpace::kDefinition);
  const bool exists =
      transaction.exec("select to_regclass($1) is not null", qualify(transaction, definition.table))
          .value<bool>();
  if (!exists && request.create_table()) {
    create_table(transaction, definition, actor);
  } else if (!exists && !definition.fields.empty() && !definition.fields[0].type.empty()) {
    throw Refusal(
        Refusal::kInvalidTarget,
        fmt::format("There is no table {} yet. Have it created from this definition (--create-table).",
                    formats::excerpt(definition.table)));
  }
  const Target target = inspect(transaction, definition.table);
  auto notes = check_fit(definition, target);
  if (exists && request.create_table()) {
    std::ranges::move(compare_types(transaction, definition, target), std::back_inserter(notes));
  }

  const auto before = list_definitions(transaction, {definition.name}, "", 1);
  if (before.empty() || before[0].toml() != request.toml()) {
    const int version = before.empty() ? 1 : before[0].version() + 1;
    transaction.exec(R"(
        insert into lazaret.definition (name, version, table_name, toml, created_by)
        values ($1, $2, $3, $4, $5))",
                     definition.name, version, target.name, request.toml(), actor.name);
    audit::append(transaction, actor,
                  {"defined",
                   std::nullopt,
                   {{"definition", definition.name},
                    {"version", std::to_string(version)},
                    {"table", target.name},
                    {"sha256", proof::sha256_hex(request.toml())}}});
  }
  v1::Definition registered = newest_definition(transaction, definition.name);
  registered.mutable_notes()->Add(notes.begin(), notes.end());
  return registered;
}

v1::Definition newest_definition(store::Sql& sql, const std::string& name) {
  const auto found = list_definitions(sql, {name}, "", 1);
  if (found.empty()) {
    throw Refusal(Refusal::kNotFound,
                  fmt::format(R"(There is no definition "{}". `lazaret definitions` lists them.)",
                              formats::excerpt(name)));
  }
  return found[0];
}

std::vector<v1::Definition> list_definitions(store::Sql& sql, const std::vector<std::string>& among,
                                             const std::string& after, int limit) {
  std::vector<v1::Definition> definitions;
  for (const auto row : sql.exec(R"(
           select distinct on (name) name, version, table_name, toml, created_by, extract(epoch from created_at) * 1e6
           from lazaret.definition where name > $2 and ($1::text[] = '{}' or name = any ($1)) order by name, version desc limit $3)",
                                 among, after, limit)) {
    const auto [name, version, table, toml, created_by, created_at] =
        row.as<std::string, int, std::string, std::string, std::string, std::int64_t>();
    v1::Definition& definition = definitions.emplace_back();
    definition.set_name(name);
    definition.set_version(version);
    definition.set_table(table);
    definition.set_toml(toml);
    definition.set_sha256(proof::sha256_hex(toml));
    definition.set_created_by(created_by);
    *definition.mutable_create_time() = google::protobuf::util::TimeUtil::MicrosecondsToTimestamp(created_at);
  }
  return definitions;
}

std::optional<std::string> definition_for_table(store::Sql& sql, const std::string& table) {
  const auto names = sql.exec(R"(
      select min(name) from (select distinct on (name) * from lazaret.definition order by name, version desc) newest
      where table_name = $1)",
                              table);
  return names.value<std::optional<std::string>>();
}

}  // namespace lazaret::imports
