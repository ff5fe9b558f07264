// The writer of the import step, and of a reprocess. For each chunk it holds broken journals, checks for
// repeats, inserts what is left, and posts the receipt.
#pragma once

#include <memory>
#include <optional>

#include "batch/engine/item.h"
#include "batch/import/books.h"
#include "batch/import/inserter.h"
#include "batch/import/repeat_guard.h"
#include "batch/import/seen_keys.h"

namespace lazaret::imports {

class RowWriter final : public batch::ItemWriter<Row> {
 public:
  // For a reprocess, rows come with their journals set, and none is ever filtered.
  RowWriter(store::Transaction& transaction, Manifest manifest, std::shared_ptr<const Recipe> recipe,
            Posting::Kind kind);

  void prepare(batch::Chunk<Row> chunk) override;
  bool writes_ahead() const override { return seen_keys_.has_value(); }
  void write_ahead(store::Transaction& transaction, batch::Chunk<Row> chunk) override;
  void write(batch::Commit& commit, batch::Chunk<Row> chunk) override;

 private:
  void remember(store::Transaction& transaction, Items rows) const;
  void hold_journals(Items records) const;
  void filter_repeats(store::Transaction& transaction, Items records) const;

  const Manifest manifest_;
  const std::shared_ptr<const Recipe> recipe_;
  const Posting::Kind kind_;
  RepeatGuard guard_;
  Inserter inserter_;
  std::optional<SeenKeys> seen_keys_;
};

}  // namespace lazaret::imports
