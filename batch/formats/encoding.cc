#include "batch/formats/encoding.h"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "batch/formats/format_error.h"
#include "batch/formats/record_reader.h"
#include "batch/formats/text.h"

namespace lazaret::formats {
namespace {

using namespace std::string_view_literals;
using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;

// No character of any encoding is longer.
constexpr std::ptrdiff_t kLookaheadBytes = 8;

struct Mark {
  std::string_view bytes;
  const char* encoding;
  UConverterType type;
  UConverterType family;
};

// UTF-32LE's mark begins with UTF-16LE's, so it comes first.
constexpr std::array<Mark, 5> kMarks{{
    {"\xEF\xBB\xBF"sv, "utf-8", UCNV_UTF8, UCNV_UTF8},
    {"\xFF\xFE\0\0"sv, "utf-32le", UCNV_UTF32_LittleEndian, UCNV_UTF32},
    {"\0\0\xFE\xFF"sv, "utf-32be", UCNV_UTF32_BigEndian, UCNV_UTF32},
    {"\xFF\xFE"sv, "utf-16le", UCNV_UTF16_LittleEndian, UCNV_UTF16},
    {"\xFE\xFF"sv, "utf-16be", UCNV_UTF16_BigEndian, UCNV_UTF16},
}};

// ICU takes an empty name for the machine's own encoding, and one with a slash for the path of a table.
bool is_plain_name(std::string_view name) {
  return !name.empty() && name.size() < UCNV_MAX_CONVERTER_NAME_LENGTH && name.front() != ',' &&
         std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= 'z' && c != '/' && c != '\\'; });
}

bool has_shift_states(UConverterType type) {
  switch (type) {
    case UCNV_SBCS:
    case UCNV_DBCS:
    case UCNV_MBCS:
    case UCNV_LATIN_1:
    case UCNV_US_ASCII:
    case UCNV_CESU8: return false;
    default:
      return std::ranges::none_of(kMarks,
                                  [&](const Mark& mark) { return type == mark.type || type == mark.family; });
  }
}

Converter open_converter(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  Converter converter(is_plain_name(name) ? ucnv_open(name.c_str(), &status) : nullptr, ucnv_close);
  if (!converter) {
    throw FormatError(fmt::format(
        "\"{}\" is not a known encoding. Set `encoding` to a name such as utf-8, windows-1252 or utf-16le.",
        excerpt(name, 60)));
  }
  if (has_shift_states(ucnv_getType(converter.get()))) {
    throw FormatError(
        fmt::format("Files in {} cannot be read, because what a byte means depends on the bytes before it. "
                    "Save the file as UTF-8 and set `encoding` to utf-8.",
                    name));
  }
  return converter;
}

void require_byte_order(UConverterType type, const std::string& name) {
  if (type != UCNV_UTF16 && type != UCNV_UTF32) return;
  throw FormatError(
      fmt::format("The file has no byte-order mark, so \"{0}\" does not say enough. Set `encoding` to "
                  "utf-{1}le (usual on Windows) or utf-{1}be.",
                  name, type == UCNV_UTF16 ? 16 : 32));
}

// How much of an unfinished character ICU would drop if a line end came next, rather than the end of the
// file. Dropping the same makes a record read alone as it does among others.
std::size_t length_before_line_end(UConverter* converter, std::string_view unfinished) {
  const std::string bytes = std::string(unfinished) + '\n';
  const char* at = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_getNextUChar(converter, &at, bytes.data() + bytes.size(), &status);
  ucnv_resetToUnicode(converter);
  return std::clamp<std::size_t>(static_cast<std::size_t>(at - bytes.data()), 1, unfinished.size());
}

}  // namespace

std::string resolve_encoding(const std::string& stated, ByteSource& source) {
  const UConverterType type = ucnv_getType(open_converter(stated).get());
  const std::string head = read_bytes(source, 0, 4);
  for (const Mark& mark : kMarks) {
    if (!head.starts_with(mark.bytes)) continue;
    if (type == mark.type) return stated;
    if (type == mark.family) return mark.encoding;
    throw FormatError(fmt::format(
        "The file begins with the byte-order mark of {0}, but is being read as {1}. Set `encoding` to {0}.",
        mark.encoding, stated));
  }
  require_byte_order(type, stated);
  return stated;
}

Decoder::Decoder(const std::string& encoding) : converter_(open_converter(encoding)) {
  const UConverterType type = ucnv_getType(converter_.get());
  require_byte_order(type, encoding);
  utf8_ = type == UCNV_UTF8;
  single_byte_ = type == UCNV_SBCS || type == UCNV_LATIN_1 || type == UCNV_US_ASCII;

  // Variants such as UnicodeLittle look for a mark wherever they begin. The plain converters do not.
  if (type == UCNV_UTF16_LittleEndian) converter_ = open_converter("utf-16le");
  if (type == UCNV_UTF16_BigEndian) converter_ = open_converter("utf-16be");

  UErrorCode status = U_ZERO_ERROR;
  ucnv_setToUCallBack(converter_.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
}

std::int32_t Decoder::next_character(const char*& at, const char* end) {
  const char* const start = at;
  UErrorCode status = U_ZERO_ERROR;
  const UChar32 character = ucnv_getNextUChar(converter_.get(), &at, end, &status);
  if (U_FAILURE(status)) {
    ucnv_resetToUnicode(converter_.get());
    const bool cut_short = status == U_TRUNCATED_CHAR_FOUND && ucnv_getMinCharSize(converter_.get()) == 1;
    at = cut_short ? start + length_before_line_end(converter_.get(), {start, end}) : std::max(at, start + 1);
    return -1;
  }
  // ICU's tables for DOS code pages and Shift_JIS follow IBM in swapping Ctrl-Z with another control.
  return at == start + 1 && *start == '\x1A' && character == 0x1C ? 0x1A : character;
}

std::size_t Decoder::decode(std::string_view bytes, std::size_t from, bool last, std::string& text,
                            std::vector<std::uint32_t>& origins) {
  const char* at = bytes.data() + from;
  const char* const end = bytes.data() + bytes.size();
  while (end - at > (last ? 0 : kLookaheadBytes)) {
    const auto origin = static_cast<std::uint32_t>(at - bytes.data());
    std::int32_t& known = known_[static_cast<unsigned char>(*at)];
    const std::int32_t character = known != 0 ? (++at, known) : next_character(at, end);
    if (single_byte_) known = character;

    std::array<std::uint8_t, U8_MAX_LENGTH> utf8{0xFF};
    std::size_t length = character < 0 ? 1 : 0;
    if (character >= 0) U8_APPEND_UNSAFE(utf8, length, character);
    for (std::size_t i = 0; i < length; ++i) {
      text.push_back(static_cast<char>(utf8[i]));
      origins.push_back(origin);
    }
  }
  return static_cast<std::size_t>(at - bytes.data());
}

std::string Decoder::decode(std::string_view bytes) {
  if (utf8_) return std::string(bytes);
  std::string text;
  std::vector<std::uint32_t> origins;
  decode(bytes, 0, true, text, origins);
  return text;
}

}  // namespace lazaret::formats
