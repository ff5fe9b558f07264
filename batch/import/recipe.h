// Everything that decides how a manifest's records are read and written: its definition with the settings
// applied, its pinned layout, and the target as it is now.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "batch/formats/record_reader.h"
#include "batch/import/definition.h"
#include "batch/import/target.h"
#include "lazaret/v1/layout.pb.h"

namespace lazaret::imports {

struct Recipe {
  Definition definition;
  v1::Layout layout;
  Target target;

  // The place of a field in the layout, which is also its place in a row.
  std::optional<std::size_t> find_field(std::string_view name) const;
  const Column& column_of(std::size_t field) const;

  // What the file calls one of its columns, or else `otherwise`.
  std::string label(int column, const std::string& otherwise) const;
  std::string label_of(std::size_t field) const;

  formats::Dialect dialect() const;
};

// Throws a Refusal unless the definition makes sense for the table. Returns what its author should know.
std::vector<std::string> check_fit(const Definition& definition, const Target& target);

// The field that totals add up, among the columns that are `supplied`. Empty if there is none.
std::string choose_amount(const Definition& definition, const Target& target,
                          const std::vector<std::string>& supplied);

// The stated key, or else the primary key if all of it is `supplied`.
std::vector<std::string> choose_key(const Definition& definition, const Target& target,
                                    const std::vector<std::string>& supplied);

}  // namespace lazaret::imports
