#include "batch/import/file_reader.h"

#include <fmt/format.h>

#include "batch/import/books.h"
#include "batch/import/journals.h"

namespace lazaret::imports {

formats::Position position_at(const std::string& checkpoint, const v1::Layout& layout) {
  if (checkpoint.empty()) return {layout.data_offset(), layout.data_line()};
  return {std::stoull(checkpoint), std::stoll(checkpoint.substr(checkpoint.find(':') + 1))};
}

void FileReader::open(const std::string& checkpoint) {
  reader_.reset();
  reader_ = formats::open_reader(text_.emplace(sql_, text_id_), recipe_->dialect(),
                                 position_at(checkpoint, recipe_->layout));
}

std::string FileReader::checkpoint() const {
  const auto position = reader_->position();
  return fmt::format("{}:{}", position.offset, position.line);
}

// Even an empty line takes a slot in the chunk.
std::size_t FileReader::weigh(const formats::Record& record) const {
  constexpr std::size_t kLeast = 128;
  return std::max(record.raw.size(), kLeast);
}

void FileProcessor::open() {
  const auto above = load_tally(sql_, manifest_).received();
  processor_.resume_after(above.records, above.net());
}

bool FileProcessor::may_end_between(std::span<const Item> chunk, const Item& next) const {
  return is_between_journals(chunk, next);
}

void scan(store::Sql& sql, ManifestId manifest, InputId text, const Recipe& recipe,
          const std::string& checkpoint, const std::function<void(const Item&)>& visit) {
  const std::shared_ptr<const Recipe> borrowed(std::shared_ptr<void>(), &recipe);
  FileReader reader(sql, text, borrowed);
  FileProcessor processor(sql, manifest, borrowed);
  reader.open(checkpoint);
  processor.open();
  Item item;
  for (formats::Record record; reader.read(record); visit(item)) processor.process(record, item);
}

}  // namespace lazaret::imports
