// How large a file may be. Anything past a limit is a FormatError that states the limit.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lazaret::formats {

constexpr std::uint64_t kMaxUploadBytes = std::uint64_t{16} << 30;
constexpr std::uint64_t kMaxUnpackedBytes = std::uint64_t{16} << 30;

// A packed file may grow to kFreeUnpackedBytes, and past that to kMaxUnpackRatio times its own size.
constexpr std::uint64_t kFreeUnpackedBytes = std::uint64_t{256} << 20;
constexpr std::uint64_t kMaxUnpackRatio = 100;

constexpr std::size_t kMaxRecordBytes = std::size_t{1} << 20;
constexpr std::size_t kMaxColumns = 16'384;
constexpr std::size_t kMaxSharedStringBytes = std::size_t{256} << 20;
constexpr int kMaxXmlDepth = 64;

}  // namespace lazaret::formats
