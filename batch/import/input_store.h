// Files, kept in the database as digested zstd blocks so that every replica reads the same bytes.
#pragma once

#include <cstdint>
#include <deque>
#include <future>
#include <string>
#include <string_view>

#include "audit/proof/digest.h"
#include "batch/formats/byte_source.h"
#include "store/database.h"

namespace lazaret::imports {

enum class InputId : std::int64_t {};

struct Input {
  InputId id{};
  std::string file_name;
  std::uint64_t bytes = 0;
  std::string sha256;
};

// Blocks are compressed and stored in the background, each in a transaction of its own, so a slow sender
// holds no connection. What is never finished is discarded.
class InputWriter {
 public:
  InputWriter(store::Database& database, const std::string& owner, const std::string& file_name);
  ~InputWriter();

  void write(std::string_view bytes);
  std::uint64_t bytes() const { return input_.bytes; }
  Input finish();

 private:
  void flush_block();

  store::Database& database_;
  Input input_;
  proof::Sha256 digest_;
  std::string block_;
  int blocks_ = 0;
  std::deque<std::future<void>> storing_;
};

// Checks each block's digest as it reads it, and throws a Refusal (kDamagedData) if it differs.
class StoredInput final : public formats::ByteSource {
 public:
  StoredInput(store::Sql& sql, InputId id);

  std::uint64_t size() const override { return size_; }
  std::size_t read(std::uint64_t offset, std::span<char> into) override;

  // Passes on all of it, in order.
  void copy_to(const formats::ByteSink& sink);

 private:
  std::string_view block_at(std::uint64_t offset);

  store::Sql& sql_;
  InputId id_;
  std::uint64_t size_;
  std::int64_t number_ = -1;
  std::string block_;
};

// Gives `use` a finished upload of `owner`'s that no manifest has yet, and then deletes it: unless a manifest
// now has it, `keep` is set, or the database failed and the call may be repeated. Throws a Refusal if there
// is none.
void use_upload(store::Database& database, const std::string& upload_id, const std::string& owner, bool keep,
                const std::function<void(const Input&)>& use);

// Deletes an input at the end of its scope, unless a manifest has it by then.
class InputDisposal {
 public:
  InputDisposal(store::Database& database, InputId id) : database_(database), id_(id) {}
  InputDisposal(const InputDisposal&) = delete;
  ~InputDisposal();

  void cancel() { is_cancelled_ = true; }

 private:
  store::Database& database_;
  InputId id_;
  bool is_cancelled_ = false;
};

// Deletes the inputs that no manifest has and nobody has touched for an hour.
void sweep_inputs(store::Sql& sql);

}  // namespace lazaret::imports
