// Turns the bytes of a stated encoding into UTF-8 through ICU, and remembers where each character came from.
// Only encodings without shift states are taken, so decoding may begin at any character.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct UConverter;

namespace lazaret::formats {

class Decoder {
 public:
  // Throws FormatError for an encoding that resolve_encoding() would refuse or would spell out.
  explicit Decoder(const std::string& encoding);

  // If so, the bytes are the text and need no decoding.
  bool is_utf8() const { return utf8_; }

  // Appends to `text` the characters of `bytes` from index `from` on, and to `origins`, for each byte that it
  // appends, the index at which that character began. Bytes that do not decode become 0xFF, which is not
  // UTF-8 either. Returns where it stopped: unless `last`, short of a character that may be incomplete.
  std::size_t decode(std::string_view bytes, std::size_t from, bool last, std::string& text,
                     std::vector<std::uint32_t>& origins);

  // All of `bytes`, likewise.
  std::string decode(std::string_view bytes);

 private:
  // Negative if the bytes do not decode.
  std::int32_t next_character(const char*& at, const char* end);

  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
  bool utf8_ = false;
  bool single_byte_ = false;
  std::array<std::int32_t, 256> known_{};  // what ICU said of each byte of a single-byte encoding, or 0
};

}  // namespace lazaret::formats
