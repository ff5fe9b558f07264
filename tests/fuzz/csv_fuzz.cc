// Any bytes, in any dialect, keep the promises of record_reader.h. The first two bytes choose the dialect.
#include <unicode/ustring.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "batch/formats/limits.h"
#include "tests/harness/reading.h"

namespace lazaret::formats {
namespace {

void require(bool holds, const std::string& otherwise) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", otherwise.c_str());
  std::abort();
}

Dialect choose_dialect(unsigned first, unsigned second) {
  constexpr std::array kEncodings{"utf-8",   "utf-8",    "windows-1252", "Shift_JIS",
                                  "gb18030", "utf-16le", "utf-16be",     "utf-32le"};
  constexpr std::array kDelimiters{',', '|', '\t', ' '};
  Dialect dialect;
  dialect.encoding = kEncodings[first % 8];
  dialect.delimiter = kDelimiters[first / 8 % 4];
  dialect.columns = first / 32;
  if (second % 8 >= 6) dialect.widths = {1, 3, 2};
  if (second % 8 == 7) dialect.record_length = 1 + second / 8;
  return dialect;
}

bool is_fit_for_postgres(const std::string& text) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<std::int32_t>(text.size()), &status);
  return status != U_INVALID_CHAR_FOUND && text.find('\0') == std::string::npos;
}

void check(std::string_view bytes, const Dialect& dialect) {
  harness::Records records;
  try {
    records = harness::read_records(bytes, dialect);
  } catch (const FormatError& error) {
    return require(bytes.size() >= kMaxColumns, error.what());  // nothing smaller can pass a limit
  }
  for (const harness::KeptRecord& record : records) {
    require(!record.cells.empty(), "a record has no cell");
    for (const std::string& cell : record.cells) {
      require(is_fit_for_postgres(cell), "a cell is not clean UTF-8");
    }
  }
  const auto resume_every = static_cast<unsigned>(1 + records.size() / 16);
  const std::string broken = harness::find_broken_promise(bytes, dialect, 1, resume_every);
  require(broken.empty(), broken);
}

}  // namespace
}  // namespace lazaret::formats

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  lazaret::formats::check({reinterpret_cast<const char*>(data) + 2, size - 2},
                          lazaret::formats::choose_dialect(data[0], data[1]));
  return 0;
}
