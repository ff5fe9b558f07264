#include "batch/formats/text.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>

namespace lazaret::formats {
namespace {

char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool is_continuation(char c) { return U8_IS_TRAIL(c); }
bool is_visible_ascii(char c) { return c > ' ' && c <= '~'; }

struct Character {
  UChar32 code;  // negative for bytes that do not decode
  std::size_t size;
};

// `text` must not be empty.
Character first_character(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  Character character{0, 0};
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): inside ICU's macro
  U8_NEXT(bytes, character.size, text.size(), character.code);
  return character;
}

Character last_character(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && size < U8_MAX_LENGTH && is_continuation(text[text.size() - size])) ++size;
  const Character character = first_character(text.substr(text.size() - size));
  return character.size == size ? character : Character{U_SENTINEL, 1};
}

bool is_white_space(UChar32 code) { return code == ' ' || (code > 0 && u_isUWhiteSpace(code)); }

icu::UnicodeString case_folded(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFKCCasefoldInstance(status);
  icu::UnicodeString folded;
  if (U_SUCCESS(status)) normalizer->normalize(icu::UnicodeString::fromUTF8(text), folded, status);
  if (U_FAILURE(status)) throw std::runtime_error(std::string("ICU case folding: ") + u_errorName(status));
  return folded;
}

}  // namespace

bool equals_ignoring_case(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, {}, to_lower, to_lower);
}

bool take_space(std::string_view& text) {
  if (text.empty() || is_visible_ascii(text.front())) return false;
  const Character first = first_character(text);
  if (first.code != ' ' && u_charType(first.code) != U_SPACE_SEPARATOR) return false;
  text.remove_prefix(first.size);
  return true;
}

std::string_view trim(std::string_view text) {
  if (!text.empty() && is_visible_ascii(text.front()) && is_visible_ascii(text.back())) return text;
  while (!text.empty() && !is_visible_ascii(text.front())) {
    const Character first = first_character(text);
    if (!is_white_space(first.code)) break;
    text.remove_prefix(first.size);
  }
  while (!text.empty() && !is_visible_ascii(text.back())) {
    const Character last = last_character(text);
    if (!is_white_space(last.code)) break;
    text.remove_suffix(last.size);
  }
  return text;
}

std::string fold_name(std::string_view name) {
  const icu::UnicodeString folded = case_folded(name);
  icu::UnicodeString kept;
  bool keeping = false;
  for (std::int32_t i = 0; i < folded.length(); i = folded.moveIndex32(i, 1)) {
    const UChar32 code = folded.char32At(i);
    // A combining mark goes with what it follows: in Hindi and Thai such marks are the vowels.
    if ((U_GET_GC_MASK(code) & U_GC_M_MASK) == 0) keeping = u_isalnum(code);
    if (keeping) kept.append(code);
  }
  std::string utf8;
  kept.toUTF8String(utf8);
  return utf8;
}

std::size_t count_characters(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

std::string excerpt(std::string_view bytes, std::size_t max_characters) {
  std::string out;
  for (std::size_t count = 0; count < max_characters && !bytes.empty(); ++count) {
    const Character first = first_character(bytes);
    out += first.code > 0 ? bytes.substr(0, first.size) : "\uFFFD";
    bytes.remove_prefix(first.size);
  }
  if (!bytes.empty()) out += "…";
  return out;
}

std::string with_thousands(std::string plain) {
  const std::size_t first_digit = plain.starts_with('-') ? 1 : 0;
  for (auto at = std::min(plain.find('.'), plain.size()); at > first_digit + 3;) {
    plain.insert(at -= 3, 1, ',');
  }
  return plain;
}

bool lost_its_digits(std::string_view text) {
  // The plus is what tells this from an id such as 12E45, and ordinary text fails on it at once.
  if (text.size() < 5 || text[text.size() - 3] != '+') return false;
  take(text, '-');
  if (take_digits(text).size() != 1) return false;
  if (take(text, '.') || take(text, ',')) take_digits(text);
  return (take(text, 'E') || take(text, 'e')) && take(text, '+') && take_digits(text).size() == 2 &&
         text.empty();
}

std::optional<bool> read_boolean(std::string_view text) {
  for (const std::string_view word : {"true", "t", "yes", "y", "on", "1"}) {
    if (equals_ignoring_case(text, word)) return true;
  }
  for (const std::string_view word : {"false", "f", "no", "n", "off", "0"}) {
    if (equals_ignoring_case(text, word)) return false;
  }
  return std::nullopt;
}

std::optional<std::string> read_uuid(std::string_view text) {
  constexpr std::string_view kShape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  if (text.starts_with('{') && text.ends_with('}')) text = text.substr(1, text.size() - 2);
  const bool hyphenated = text.size() == kShape.size();
  if (!hyphenated && text.size() != 32) return std::nullopt;
  std::string uuid(kShape);
  for (char& place : uuid) {
    if (place == '-') {
      if (hyphenated && !take(text, '-')) return std::nullopt;
      continue;
    }
    place = to_lower(text.front());
    if (!is_digit(place) && (place < 'a' || place > 'f')) return std::nullopt;
    text.remove_prefix(1);
  }
  return uuid;
}

}  // namespace lazaret::formats
