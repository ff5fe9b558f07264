#include "batch/formats/text_window.h"

#include <algorithm>

namespace lazaret::formats {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{64} << 10;

}  // namespace

TextWindow::TextWindow(ByteSource& source, const std::string& encoding, std::uint64_t offset)
    : source_(source), decoder_(encoding), bytes_offset_(offset), text_(bytes_) {}

void TextWindow::drop_consumed() {
  const std::size_t consumed = origin(start_);
  bytes_.erase(0, consumed);
  bytes_offset_ += consumed;
  if (!decoder_.is_utf8()) {
    decoded_.erase(0, start_);
    origins_.erase(origins_.begin(), origins_.begin() + static_cast<std::ptrdiff_t>(start_));
    for (std::uint32_t& index : origins_) index -= static_cast<std::uint32_t>(consumed);
  }
  start_ = 0;
}

void TextWindow::grow() {
  drop_consumed();
  const std::size_t held = bytes_.size();
  const std::uint64_t from = bytes_offset_ + held;
  const std::uint64_t left = source_.size() - std::min(from, source_.size());
  const std::size_t wanted = std::min<std::uint64_t>(left, std::max(kBlockBytes, held));

  bytes_.resize(held + wanted);
  std::size_t count = 0;
  try {
    count = read_fully(source_, from, std::span(bytes_).subspan(held));
  } catch (...) {
    // The failure may be temporary, and the caller may ask again.
    bytes_.resize(held);
    text_ = decoder_.is_utf8() ? bytes_ : decoded_;
    throw;
  }
  bytes_.resize(held + count);
  reaches_end_ = count < wanted || count == left;

  if (!decoder_.is_utf8()) {
    const std::size_t undecoded = origins_.back();
    origins_.pop_back();
    const std::size_t stop = decoder_.decode(bytes_, undecoded, reaches_end_, decoded_, origins_);
    origins_.push_back(static_cast<std::uint32_t>(stop));
  }
  text_ = decoder_.is_utf8() ? bytes_ : decoded_;
  if (reaches_end_ && text_.ends_with(kCtrlZ)) text_.remove_suffix(1);
}

}  // namespace lazaret::formats
