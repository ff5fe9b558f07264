// The bytes of a file, wherever they are kept.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace lazaret::formats {

// Not thread-safe. Whatever read() throws reaches the caller of the reader that asked, unchanged.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  virtual std::uint64_t size() const = 0;

  // Copies bytes from `offset` on, and returns how many: possibly fewer than fit, but 0 only at the end.
  virtual std::size_t read(std::uint64_t offset, std::span<char> into) = 0;
};

// Bytes in memory, which must outlive it.
class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(std::string_view bytes) : bytes_(bytes) {}

  std::uint64_t size() const override { return bytes_.size(); }
  std::size_t read(std::uint64_t offset, std::span<char> into) override {
    return offset < bytes_.size() ? bytes_.copy(into.data(), into.size(), offset) : 0;
  }

 private:
  std::string_view bytes_;
};

// Reads until `into` is full or the source ends, and returns how many bytes that was.
inline std::size_t read_fully(ByteSource& source, std::uint64_t offset, std::span<char> into) {
  std::size_t filled = 0;
  while (filled < into.size()) {
    const std::size_t count = source.read(offset + filled, into.subspan(filled));
    if (count == 0) break;
    filled += count;
  }
  return filled;
}

// Up to `count` bytes from `offset` on.
inline std::string read_bytes(ByteSource& source, std::uint64_t offset, std::size_t count) {
  if (offset >= source.size()) return {};
  std::string bytes(count, '\0');
  bytes.resize(read_fully(source, offset, bytes));
  return bytes;
}

// Takes a file's bytes in order, in pieces of any size.
using ByteSink = std::function<void(std::string_view)>;

}  // namespace lazaret::formats
