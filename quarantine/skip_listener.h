// The import's SkipListener. It stores each skipped record with its key, its line, its exact bytes and every
// problem found, in the transaction that commits the chunk, and so exactly once.
#pragma once

#include "batch/engine/item.h"
#include "batch/import/manifest.h"
#include "batch/import/row.h"

namespace lazaret::quarantine {

class QuarantineListener final : public batch::SkipListener<imports::Row> {
 public:
  explicit QuarantineListener(imports::ManifestId manifest) : manifest_(manifest) {}

  void on_skip(batch::Commit& commit, std::span<const imports::Item* const> skipped) override;

 private:
  imports::ManifestId manifest_;
};

}  // namespace lazaret::quarantine
