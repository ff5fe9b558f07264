#include "store/compression.h"

#include <zstd.h>

#include <memory>
#include <stdexcept>

#include "store/refusal.h"

namespace lazaret::store {
namespace {

constexpr int kLevel = 1;

// Far above any block or receipt, so that a damaged header cannot ask for all the memory there is.
constexpr unsigned long long kMaxFrameBytes = 1ULL << 30;

}  // namespace

std::string compress(std::string_view bytes) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  &ZSTD_freeCCtx);
  const auto capacity = ZSTD_compressBound(bytes.size());
  const auto frame = std::make_unique_for_overwrite<char[]>(capacity);
  const auto size =
      ZSTD_compressCCtx(context.get(), frame.get(), capacity, bytes.data(), bytes.size(), kLevel);
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  return {frame.get(), size};
}

std::string decompress(std::string_view frame) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  std::string bytes(size <= kMaxFrameBytes ? size : 0, '\0');
  if (size > kMaxFrameBytes ||
      ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) != size) {
    throw Refusal(Refusal::kDamagedData,
                  "Stored data is damaged and cannot be unpacked. Restore it from a backup.");
  }
  return bytes;
}

}  // namespace lazaret::store
