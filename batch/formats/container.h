// What a file is, going by its first bytes, and how to get at the text inside a packed one.
#pragma once

#include <cstdint>

#include "batch/formats/byte_source.h"

namespace lazaret::formats {

enum class Container { kPlain, kGzip, kWorkbook };

// Throws FormatError, saying what to do instead, for an empty file and for kinds that people send but
// Lazaret does not read: PDF, .xls, .xlsb, .ods, a workbook locked by a password, a web page or XML saved
// under a spreadsheet's name, other archives, pictures.
Container identify(ByteSource& source);

// Unpacks every member of a gzip file. Throws FormatError if it is damaged, cut short or past the limits.
void gunzip(ByteSource& source, const ByteSink& sink);

// The most that a packed file of this size may unpack to.
std::uint64_t unpacked_limit(std::uint64_t packed_bytes);

// Throws FormatError, stating the limit, if `unpacked_bytes` is past it.
void check_unpacked(std::uint64_t unpacked_bytes, std::uint64_t packed_bytes);

// Whether text has no line end at its end, which is how a file that was cut short ends.
bool ends_within_a_line(ByteSource& text);

}  // namespace lazaret::formats
