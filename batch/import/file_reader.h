// The reader and the processor of the import step, as the engine wants them.
#pragma once

#include <functional>
#include <memory>

#include "batch/engine/item.h"
#include "batch/import/manifest.h"
#include "batch/import/row_processor.h"

namespace lazaret::imports {

// A checkpoint is "offset:line" in the manifest's text, and empty is the first record after the header.
formats::Position position_at(const std::string& checkpoint, const v1::Layout& layout);

class FileReader final : public batch::ItemReader<formats::Record> {
 public:
  FileReader(store::Sql& sql, InputId text, std::shared_ptr<const Recipe> recipe)
      : sql_(sql), text_id_(text), recipe_(std::move(recipe)) {}

  void open(const std::string& checkpoint) override;
  bool read(formats::Record& record) override { return reader_->next(record); }
  std::string checkpoint() const override;
  std::size_t weigh(const formats::Record& record) const override;

 private:
  store::Sql& sql_;
  InputId text_id_;
  std::shared_ptr<const Recipe> recipe_;
  std::optional<StoredInput> text_;
  std::unique_ptr<formats::RecordReader> reader_;
};

class FileProcessor final : public batch::ItemProcessor<formats::Record, Row> {
 public:
  FileProcessor(store::Sql& sql, ManifestId manifest, std::shared_ptr<const Recipe> recipe)
      : sql_(sql),
        manifest_(manifest),
        recipe_(std::move(recipe)),
        processor_(*recipe_, batch::number_of(manifest)) {}

  void open() override;
  void process(const formats::Record& record, Item& item) override { processor_.process(record, item); }
  bool has_groups() const override { return !recipe_->definition.group_by.empty(); }
  bool may_end_between(std::span<const Item> chunk, const Item& next) const override;

 private:
  store::Sql& sql_;
  ManifestId manifest_;
  std::shared_ptr<const Recipe> recipe_;
  RowProcessor processor_;
};

// Reads and processes the text from a checkpoint to its end, and writes nothing.
void scan(store::Sql& sql, ManifestId manifest, InputId text, const Recipe& recipe,
          const std::string& checkpoint, const std::function<void(const Item&)>& visit);

}  // namespace lazaret::imports
