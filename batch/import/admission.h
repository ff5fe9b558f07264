// Admission: all that happens between an upload and its manifest. The file is unpacked, its layout is
// settled, its declared control totals are checked, and an earlier import of it is looked for. Only then does
// the manifest exist, so a file that is refused can simply be sent again.
#pragma once

#include <optional>

#include "audit/event.h"
#include "batch/import/manifest.h"
#include "batch/import/unpacking.h"
#include "batch/ledger/receipt.h"

namespace lazaret::imports {

class Admission {
 public:
  struct Result {
    ManifestId manifest;
    bool is_new;  // otherwise it is the earlier import of the same file
  };

  // Does the reading, which may take long, outside any transaction. Throws a Refusal or a FormatError.
  Admission(store::Database& database, const v1::ImportRequest& request, const Input& upload,
            audit::Actor actor);

  // Creates the manifest and queues its job, unless the file was imported before.
  Result admit(store::Transaction& transaction);

 private:
  void choose_recipe(store::Database& database, const v1::ImportRequest& request);
  void check_controls(store::Database& database, const v1::ImportRequest& request);
  std::int64_t identify_target(store::Transaction& transaction) const;
  std::optional<ManifestId> find_earlier_import(store::Transaction& transaction,
                                                std::int64_t target_id) const;

  const audit::Actor actor_;
  const Input upload_;
  v1::Submission submission_;
  Recipe recipe_;
  std::optional<Unpacked> unpacked_;
  std::vector<ledger::Entry> preamble_;
};

}  // namespace lazaret::imports
