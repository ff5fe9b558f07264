// Drafts a definition from a sample file: a commented TOML text with its layout written out and a type for
// each column, so that `define --create-table` and `import` work on it as it stands.
#pragma once

#include <string>

#include "batch/import/input_store.h"
#include "lazaret/v1/definition.pb.h"

namespace lazaret::imports {

// Throws a Refusal or a FormatError for what an import would refuse too.
std::string draft(store::Database& database, const v1::DraftRequest& request, const Input& upload,
                  const std::string& owner);

}  // namespace lazaret::imports
