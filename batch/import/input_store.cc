#include "batch/import/input_store.h"

#include <fmt/format.h>

#include <algorithm>

#include "batch/formats/limits.h"
#include "batch/formats/text.h"
#include "store/compression.h"

namespace lazaret::imports {
namespace {

constexpr std::size_t kBlockBytes = 1 << 20;
constexpr std::size_t kBlocksInFlight = 3;

// Covers the block's place too, so that blocks cannot change places unnoticed.
std::string block_digest(InputId id, std::int64_t number, std::string_view data) {
  return proof::Sha256().add_field(static_cast<std::int64_t>(id)).add_field(number).add(data).finish_hex();
}

void store_block(store::Database& database, InputId id, int number, const std::string& block) {
  store::Bytes data{store::compress(block)};
  const auto digest = block_digest(id, number, data.value);
  store::Transaction transaction = database.begin();
  // finish() waits for the disk once, and counts the blocks.
  transaction.exec("set local synchronous_commit = off");
  transaction.exec("insert into lazaret.input_block values ($1, $2, $3, $4)", id, number, digest,
                   std::move(data));
  if (number % 64 == 63) {
    transaction.exec("update lazaret.input set touched_at = clock_timestamp() where id = $1", id);
  }
  transaction.commit();
}

}  // namespace

InputWriter::InputWriter(store::Database& database, const std::string& owner, const std::string& file_name)
    : database_(database), input_{.file_name = formats::excerpt(file_name, 255)} {
  store::Transaction transaction = database_.begin();
  transaction.exec("set local synchronous_commit = off");
  input_.id = transaction
                  .exec("insert into lazaret.input (owner, file_name) values ($1, $2) returning id", owner,
                        input_.file_name)
                  .value<InputId>();
  transaction.commit();
}

InputWriter::~InputWriter() {
  storing_.clear();
  if (input_.sha256.empty()) const InputDisposal disposal(database_, input_.id);
}

void InputWriter::write(std::string_view bytes) {
  input_.bytes += bytes.size();
  if (input_.bytes > formats::kMaxUploadBytes) {
    throw Refusal(Refusal::kUnreadableFile,
                  fmt::format("A file may be at most {} GiB.", formats::kMaxUploadBytes >> 30));
  }
  digest_.add(bytes);
  while (!bytes.empty()) {
    const auto part = bytes.substr(0, kBlockBytes - block_.size());
    block_ += part;
    bytes.remove_prefix(part.size());
    if (block_.size() == kBlockBytes) flush_block();
  }
}

void InputWriter::flush_block() {
  if (storing_.size() == kBlocksInFlight) {
    storing_.front().get();
    storing_.pop_front();
  }
  storing_.push_back(std::async(std::launch::async, store_block, std::ref(database_), input_.id, blocks_++,
                                std::move(block_)));
  block_.clear();
  block_.reserve(kBlockBytes);
}

Input InputWriter::finish() {
  if (!block_.empty()) flush_block();
  for (auto& block : storing_) block.get();
  auto sha256 = digest_.finish_hex();
  const auto finished = database_.exec(R"(
      update lazaret.input set bytes = $2, sha256 = $3, touched_at = clock_timestamp()
      where id = $1 and (select count(*) from lazaret.input_block where input_id = $1) = $4)",
                                       input_.id, input_.bytes, sha256, blocks_);
  if (finished.affected() != 1) {
    throw Refusal(Refusal::kUploadIncomplete,
                  "The database restarted during the upload. Send the file again.");
  }
  input_.sha256 = std::move(sha256);
  return input_;
}

StoredInput::StoredInput(store::Sql& sql, InputId id)
    : sql_(sql),
      id_(id),
      size_(sql.exec("select (select bytes from lazaret.input where id = $1)", id).value<std::uint64_t>()) {}

std::size_t StoredInput::read(std::uint64_t offset, std::span<char> into) {
  return offset < size_ ? block_at(offset).copy(into.data(), into.size(), offset % kBlockBytes) : 0;
}

void StoredInput::copy_to(const formats::ByteSink& sink) {
  for (std::uint64_t offset = 0; offset < size_; offset += kBlockBytes) sink(block_at(offset));
}

std::string_view StoredInput::block_at(std::uint64_t offset) {
  const auto number = static_cast<std::int64_t>(offset / kBlockBytes);
  if (number == number_) return block_;
  const auto rows = sql_.exec(
      "select sha256, data from lazaret.input_block where input_id = $1 and number = $2", id_, number);
  const auto data = rows.empty() ? "" : rows[0].bytes(1);
  number_ = -1;
  block_ = !rows.empty() && block_digest(id_, number, data) == rows[0].text(0) ? store::decompress(data) : "";
  if (block_.size() != std::min<std::uint64_t>(kBlockBytes, size_ - number * kBlockBytes)) {
    throw Refusal(
        Refusal::kDamagedData,
        fmt::format("Block {} of the stored file is missing or does not match its digest. Restore it from a "
                    "backup, or abandon the import and send the file again.",
                    number));
  }
  number_ = number;
  return block_;
}

void use_upload(store::Database& database, const std::string& upload_id, const std::string& owner, bool keep,
                const std::function<void(const Input&)>& use) {
  const auto rows = database.exec(R"(
      update lazaret.input set touched_at = clock_timestamp()
      where id::text = $1 and owner = $2 and sha256 is not null and not kept returning id, file_name, bytes, sha256)",
                                  upload_id, owner);
  if (rows.empty()) {
    throw Refusal(Refusal::kNotFound, "You have no such upload: it was used, or swept. Send the file again.");
  }
  const auto upload =
      std::make_from_tuple<Input>(rows[0].as<InputId, std::string, std::uint64_t, std::string>());
  InputDisposal disposal(database, upload.id);
  if (keep) disposal.cancel();
  try {
    use(upload);
  } catch (const store::TemporaryError&) {
    disposal.cancel();
    throw;
  }
}

InputDisposal::~InputDisposal() {
  try {
    if (!is_cancelled_) database_.exec("delete from lazaret.input where id = $1 and not kept", id_);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the sweep will get it
  }
}

void sweep_inputs(store::Sql& sql) {
  sql.exec("delete from lazaret.input where not kept and touched_at < clock_timestamp() - interval '1 hour'");
}

}  // namespace lazaret::imports
