#include "batch/formats/cell_repair.h"

#include <unicode/utf8.h>

#include <cstring>

namespace lazaret::formats {
namespace {

constexpr std::string_view kReplacement = "\xEF\xBF\xBD";

bool is_ascii_without_nul(const char* eight_bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, eight_bytes, sizeof word);
  // Taking one from each byte sets the high bit of a NUL.
  return ((word | (word - 0x0101010101010101)) & 0x8080808080808080) == 0;
}

// Negative for bytes that are not UTF-8.
UChar32 next_character(std::string_view text, std::size_t& index) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 character = 0;
  U8_NEXT(bytes, index, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions): inside ICU
  return character;
}

}  // namespace

Flaw find_text_flaw(std::string_view text) {
  Flaw flaw = Flaw::kNone;
  std::size_t index = 0;
  while (index < text.size()) {
    // The last word overlaps the one before it, which saves going through the tail byte by byte.
    if (text.size() >= 8 && is_ascii_without_nul(text.data() + std::min(index, text.size() - 8))) {
      index += 8;
      continue;
    }
    for (const std::size_t stop = std::min(index + 8, text.size()); index < stop;) {
      const UChar32 character = next_character(text, index);
      if (character < 0) return Flaw::kUndecodable;
      if (character == 0) flaw = Flaw::kNul;
    }
  }
  return flaw;
}

void repair_cells(std::vector<Cell>& cells, std::string& storage) {
  std::size_t bytes = 0;
  for (const Cell& cell : cells) bytes += cell.text.size();
  storage.clear();
  storage.reserve(bytes * kReplacement.size());  // so that no append moves the cells before it

  for (Cell& cell : cells) {
    const std::size_t start = storage.size();
    for (std::size_t index = 0; index < cell.text.size();) {
      const std::size_t from = index;
      const bool fit = next_character(cell.text, index) > 0;
      storage += fit ? cell.text.substr(from, index - from) : kReplacement;
    }
    cell.text = std::string_view(storage).substr(start);
  }
}

}  // namespace lazaret::formats
