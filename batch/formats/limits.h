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

constexpr std::size_t kMaxRecordBytes = std::size_t{1} << 20;  // as UTF-8, without the line end
constexpr std::size_t kMaxColumns = 16'384;

// Workbooks.
constexpr std::size_t kMaxSharedStringBytes = std::size_t{256} << 20;  // their text, and 4 bytes for each
constexpr int kMaxXmlDepth = 64;
constexpr std::size_t kMaxXmlParserBytes = std::size_t{8} << 20;  // the open tag and the names seen so far
constexpr std::int64_t kMaxSheetRows = 1'048'576;                 // Excel's own
constexpr std::size_t kMaxStyles = std::size_t{1} << 20;
constexpr std::size_t kMaxWorkbookParts = 65'535;
constexpr std::size_t kMaxIndexBytes = std::size_t{16} << 20;  // each list of parts, relationships or sheets

}  // namespace lazaret::formats
