#include "batch/formats/shared_strings.h"

#include <fmt/core.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>

#include "batch/formats/byte_values.h"
#include "batch/formats/format_error.h"
#include "batch/formats/limits.h"
#include "batch/formats/xml_part.h"

namespace lazaret::formats {
namespace {

constexpr std::size_t kEscapeBytes = 7;

// The UTF-16 unit that `text` begins by escaping, or -1.
UChar32 escaped_unit(std::string_view text) {
  if (text.size() < kEscapeBytes || !text.starts_with("_x") || text[kEscapeBytes - 1] != '_') return -1;
  const auto unit = read_unsigned(text.substr(2, 4), 16);
  return unit ? static_cast<UChar32>(*unit) : -1;
}

void append_character(std::string& out, UChar32 character) {
  std::array<std::uint8_t, U8_MAX_LENGTH> utf8{};
  std::size_t length = 0;
  U8_APPEND_UNSAFE(utf8, length, character);
  out.append(reinterpret_cast<const char*>(utf8.data()), length);
}

}  // namespace

void append_unescaped(std::string& out, std::string_view stored) {
  for (std::size_t at = stored.find("_x"); at != std::string_view::npos; at = stored.find("_x")) {
    out += stored.substr(0, at);
    stored.remove_prefix(at);
    UChar32 character = escaped_unit(stored);
    stored.remove_prefix(character < 0 ? 1 : kEscapeBytes);
    if (const UChar32 trail = escaped_unit(stored); U16_IS_LEAD(character) && U16_IS_TRAIL(trail)) {
      character = U16_GET_SUPPLEMENTARY(character, trail);
      stored.remove_prefix(kEscapeBytes);
    }
    if (U_IS_SURROGATE(character)) character = 0xFFFD;
    append_character(out, character < 0 ? '_' : character);
  }
  out += stored;
}

void append_cell_text(std::string& text, std::string_view piece) {
  if (text.size() + piece.size() > kMaxRecordBytes) {
    throw FormatError(fmt::format("A cell of the workbook is longer than the limit of {} MiB. Shorten it.",
                                  kMaxRecordBytes >> 20));
  }
  text += piece;
}

void RichText::clear() {
  in_run_ = in_guide_ = false;
  run_.clear();
  value_.clear();
}

void RichText::open(std::string_view name) {
  if (name == "rPh") in_guide_ = true;
  if (name == "t") in_run_ = !in_guide_;
}

void RichText::close(std::string_view name) {
  if (name == "rPh") in_guide_ = false;
  if (name != "t") return;
  unescaped_run_.clear();
  append_unescaped(unescaped_run_, run_);
  append_cell_text(value_, unescaped_run_);
  run_.clear();
  in_run_ = false;
}

void RichText::text(std::string_view piece) {
  if (in_run_) append_cell_text(run_, piece);
}

class SharedStrings::Handler final : public XmlHandler {
 public:
  explicit Handler(SharedStrings& strings) : strings_(strings) {}

  void open(std::string_view name, const XmlAttributes& /*attributes*/) override {
    if (name == "si") string_.clear();
    string_.open(name);
  }
  void close(std::string_view name) override {
    string_.close(name);
    if (name == "si") strings_.add(string_.value());
  }
  void text(std::string_view piece) override { string_.text(piece); }

 private:
  SharedStrings& strings_;
  RichText string_;
};

SharedStrings::SharedStrings(ZipArchive& archive, std::string_view part) {
  // Pages that are never touched cost nothing, while growing by copies would double the peak.
  arena_.reserve(std::min<std::uint64_t>(archive.size_of(part), kMaxSharedStringBytes));
  Handler handler(*this);
  read_xml_part(archive, part, handler);
}

void SharedStrings::add(std::string_view text) {
  if (arena_.size() + text.size() + (ends_.size() + 1) * sizeof(std::uint32_t) > kMaxSharedStringBytes) {
    throw FormatError(fmt::format("The workbook holds more than the limit of {} MiB of text. Save it as CSV.",
                                  kMaxSharedStringBytes >> 20));
  }
  arena_ += text;
  ends_.push_back(static_cast<std::uint32_t>(arena_.size()));
}

std::string_view SharedStrings::operator[](std::size_t index) const {
  const std::size_t start = index == 0 ? 0 : ends_[index - 1];
  return std::string_view(arena_).substr(start, ends_[index] - start);
}

}  // namespace lazaret::formats
