// A window that slides over a source and shows it as UTF-8, whatever its encoding, with the way back from any
// stretch of text to the source's own bytes. The text is not validated: see cell_repair.h.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "batch/formats/byte_source.h"
#include "batch/formats/encoding.h"

namespace lazaret::formats {

constexpr char kCtrlZ = '\x1A';

// Views are valid until the next grow().
class TextWindow {
 public:
  TextWindow(ByteSource& source, const std::string& encoding, std::uint64_t offset);

  // What has been read and not yet consumed.
  std::string_view text() const { return {text_.data() + start_, text_.size() - start_}; }

  // Whether text() runs to the end of the file. A Ctrl-Z that ends the file is then left out of it.
  bool reaches_end() const { return reaches_end_; }

  // Reads about as much again as text() holds, so that rescanning it after each call stays linear.
  void grow();

  // The source's bytes behind the first `length` bytes of text().
  std::string_view raw(std::size_t length) const {
    return {bytes_.data() + origin(start_), origin(start_ + length) - origin(start_)};
  }

  void consume(std::size_t length) { start_ += length; }

  // Where text() begins in the source.
  std::uint64_t offset() const { return bytes_offset_ + origin(start_); }

 private:
  std::size_t origin(std::size_t index) const { return decoder_.is_utf8() ? index : origins_[index]; }
  void drop_consumed();

  ByteSource& source_;
  Decoder decoder_;
  std::uint64_t bytes_offset_;
  std::string bytes_;
  std::string decoded_;                    // unused for UTF-8
  std::vector<std::uint32_t> origins_{0};  // an index into bytes_ for each byte of decoded_, and for its end
  std::string_view text_;
  std::size_t start_ = 0;
  bool reaches_end_ = false;
};

}  // namespace lazaret::formats
