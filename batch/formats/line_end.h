// Line ends in UTF-8 text: LF, CRLF and a bare CR, in any mixture.
#pragma once

#include <bit>
#include <cstddef>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace lazaret::formats {

inline bool is_line_end(char c) { return c == '\n' || c == '\r'; }

// The index of the first line end or `stop` from `index` on, or the size of the text.
inline std::size_t find_line_end_or(char stop, std::string_view text, std::size_t index) {
#ifdef __SSE2__
  // Most fields are shorter than 16 bytes, so their end is found with no branch that depends on their length.
  for (; index + 16 <= text.size(); index += 16) {
    const __m128i block = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text.data() + index));
    const auto equal_to = [&](char c) { return _mm_cmpeq_epi8(block, _mm_set1_epi8(c)); };
    const int found =
        _mm_movemask_epi8(_mm_or_si128(equal_to(stop), _mm_or_si128(equal_to('\n'), equal_to('\r'))));
    if (found != 0) return index + static_cast<std::size_t>(std::countr_zero(static_cast<unsigned>(found)));
  }
#endif
  while (index < text.size() && text[index] != stop && !is_line_end(text[index])) ++index;
  return index;
}

inline std::size_t find_line_end(std::string_view text, std::size_t index) {
  return find_line_end_or('\n', text, index);
}

// Past the line end at `index`, if there is one.
inline std::size_t skip_line_end(std::string_view text, std::size_t index) {
  if (index < text.size() && text[index] == '\r') ++index;
  if (index < text.size() && text[index] == '\n') ++index;
  return index;
}

}  // namespace lazaret::formats
