// How the parts of a workbook find each other. Names such as xl/worksheets/sheet1.xml are only a custom.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "batch/formats/zip_archive.h"

namespace lazaret::formats {

struct Relationship {
  std::string
      kind;  // the last word of its type, such as "worksheet", which strict files share with the others
  std::string part;
};

// By their ids.
using Relationships = std::map<std::string, Relationship, std::less<>>;

// Those that lead from `part` to other parts. The package's own are those of the empty name.
Relationships read_relationships(ZipArchive& archive, std::string_view part);

std::optional<std::string> find_part(const Relationships& relationships, std::string_view kind);

// The part that says what kind of document this is. Empty for a zip that is no Office document.
std::optional<std::string> find_main_part(ZipArchive& archive);

// Holds one list of relationships or sheets to kMaxWorkbookParts and kMaxIndexBytes.
class IndexBudget {
 public:
  // Counts one entry. Throws FormatError past either limit.
  void spend(std::size_t bytes);

 private:
  std::size_t entries_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace lazaret::formats
