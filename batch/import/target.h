// The table that an import loads into, as the catalog describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "store/database.h"

namespace lazaret::imports {

// The columns that are filled with each row's origin, where the table has them.
constexpr const char* kManifestColumn = "lazaret_manifest";
constexpr const char* kLineColumn = "lazaret_line";

// A domain counts as its base type.
struct Column {
  enum Kind {
    kText,
    kDecimal,
    kInteger,
    kFloat,
    kDate,
    kTimestamp,
    kTimestampTz,
    kBoolean,
    kUuid,
    kEnum,
    kOther
  };

  std::string name;
  Kind kind = kText;
  std::string type;       // of the base type, to cast to
  std::string collation;  // empty, or a COLLATE clause

  // Characters of text, digits before a decimal's point, or bytes of an integer or a float.
  std::optional<int> size;
  // Decimals of a number, or of a timestamp's seconds.
  std::optional<int> scale;
  std::vector<std::string> labels;  // of an enum

  bool not_null = false;
  bool has_default = false;
  bool draws_on_sequence = false;
  bool generated = false;      // so it takes no value
  bool equals_as_text = true;  // two values are equal exactly if Lazaret writes them alike

  bool is_number() const { return kind == kDecimal || kind == kInteger || kind == kFloat; }
  bool is_time() const { return kind == kDate || kind == kTimestamp || kind == kTimestampTz; }
  bool is_origin() const { return name == kManifestColumn || name == kLineColumn; }
};

struct Constraint {
  // In the order in which they are probed.
  enum Kind { kCheck, kForeignKey, kUnique };

  Kind kind;
  std::string name;
  std::vector<std::string> columns;

  // False for a partial or expression index, a reference to the table itself, and whatever else a query
  // cannot be sure to judge as the constraint does.
  bool is_plain = true;
  bool is_primary = false;
  std::string expression;  // of a check

  // Where a foreign key or a unique index looks its values up.
  std::string table;
  std::vector<std::string> table_columns;
};

struct Target {
  std::int64_t oid = 0;
  std::string name;  // with its schema, and quoted where need be
  std::vector<Column> columns;
  std::vector<Constraint> constraints;  // by kind
  bool is_partitioned = false;
  bool has_triggers = false;            // on insert
  bool has_before_triggers = false;     // which may mend a row, or drop it
  bool has_hidden_constraints = false;  // exclusion constraints, and unique indexes of single partitions

  // Null if there is none.
  const Column* find(std::string_view column) const;
  bool records_origin() const { return find(kManifestColumn) != nullptr && find(kLineColumn) != nullptr; }
};

// Throws a Refusal (kInvalidTarget) unless `table` exists and is one that Lazaret can answer for.
Target inspect(store::Transaction& transaction, const std::string& table);

// The schema and the name, quoted, of a table that need not exist. Throws a Refusal if it is no name.
std::string qualify(store::Transaction& transaction, const std::string& table);

}  // namespace lazaret::imports
