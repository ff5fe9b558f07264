// The import of one file that a watcher has claimed, and the report that is left beside it.
#pragma once

#include <optional>
#include <string>

#include "clients/cli/drop_folder.h"
#include "clients/cpp/client.h"

namespace lazaret::cli {

// What came of a file.
struct Verdict {
  std::string reason;  // empty if it is done. Otherwise it is refused, and `message` says why.
  std::string message;
  std::optional<v1::Report> report;
};

// Imports the claimed file, and waits for the end. Called again after a kill, it finds the same import. It
// throws whatever is no fault of the file.
Verdict import_claimed(client::Client& client, const DropFolder& folder, const std::string& name,
                       const std::string& definition);

// Moves the claimed file beside its reports, and prints a line about it.
void file_away(const DropFolder& folder, const std::string& name, const Verdict& verdict, bool as_json);

}  // namespace lazaret::cli
