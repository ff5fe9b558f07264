// Unpacks gzip, and says how far any packed file may grow.
#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <string>

#include "batch/formats/container.h"
#include "batch/formats/format_error.h"
#include "batch/formats/limits.h"

namespace lazaret::formats {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{128} << 10;
constexpr int kGzipOnly = 16;  // added to the window size

[[noreturn]] void refuse_gzip(std::string_view fault) {
  throw FormatError(fmt::format("The gzip file is {}. Get a fresh copy, or send it unpacked.", fault));
}

class Inflater {
 public:
  Inflater(const ByteSink& sink, std::uint64_t packed_bytes) : sink_(sink), packed_bytes_(packed_bytes) {
    if (inflateInit2(&stream_, MAX_WBITS + kGzipOnly) != Z_OK) throw std::bad_alloc();
  }
  ~Inflater() { inflateEnd(&stream_); }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;

  void feed(std::span<char> packed) {
    stream_.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream_.avail_in = static_cast<uInt>(packed.size());
    while (stream_.avail_in > 0) {
      if (between_members_ && *stream_.next_in == 0) {  // tapes and some transfers pad a file with zeros
        ++stream_.next_in;
        --stream_.avail_in;
      } else {
        inflate_piece();
      }
    }
  }

  // A member's checksum follows its text, so no text is still owed once that has been read.
  void finish() const {
    if (!between_members_) refuse_gzip("cut short");
  }

 private:
  void inflate_piece() {
    stream_.next_out = reinterpret_cast<Bytef*>(piece_.data());
    stream_.avail_out = static_cast<uInt>(piece_.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status != Z_OK && status != Z_STREAM_END) refuse_gzip("damaged");

    const std::size_t count = piece_.size() - stream_.avail_out;
    unpacked_bytes_ += count;
    check_unpacked(unpacked_bytes_, packed_bytes_);
    if (count > 0) sink_({piece_.data(), count});
    between_members_ = status == Z_STREAM_END;
    if (between_members_) inflateReset(&stream_);
  }

  const ByteSink& sink_;
  std::uint64_t packed_bytes_;
  std::uint64_t unpacked_bytes_ = 0;
  z_stream stream_{};
  std::string piece_ = std::string(kPieceBytes, '\0');
  bool between_members_ = false;
};

}  // namespace

std::uint64_t unpacked_limit(std::uint64_t packed_bytes) {
  return std::clamp(std::min(packed_bytes, kMaxUnpackedBytes) * kMaxUnpackRatio, kFreeUnpackedBytes,
                    kMaxUnpackedBytes);
}

void check_unpacked(std::uint64_t unpacked_bytes, std::uint64_t packed_bytes) {
  const std::uint64_t limit = unpacked_limit(packed_bytes);
  if (unpacked_bytes <= limit) return;
  throw FormatError(
      fmt::format("The file unpacks to more than {} MiB, the limit for a packed file of its size. Send it as "
                  "plain CSV, or split it into smaller files.",
                  limit >> 20));
}

void gunzip(ByteSource& source, const ByteSink& sink) {
  Inflater inflater(sink, source.size());
  std::string packed(kPieceBytes, '\0');
  std::uint64_t offset = 0;
  while (const std::size_t count = source.read(offset, packed)) {
    inflater.feed({packed.data(), count});
    offset += count;
  }
  inflater.finish();
}

}  // namespace lazaret::formats
