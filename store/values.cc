#include "store/values.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "store/refusal.h"

namespace lazaret::store {
namespace {

// Whether any of the bytes at `at` is a backslash, or no higher than a carriage return.
template <class Word>
bool has_special_byte(const char* at) {
  constexpr Word kEach = ~Word{0} / 0xff;
  Word word = 0;
  std::memcpy(&word, at, sizeof word);
  const Word without_backslashes = word ^ (kEach * '\\');
  const auto below = [](Word bytes, Word limit) { return (bytes - kEach * limit) & ~bytes & kEach * 0x80; };
  return (below(word, '\r' + 1) | below(without_backslashes, 1)) != 0;
}

// Few values do. This looks a word at a time, and the last word overlaps the one before it.
bool may_need_escapes(std::string_view text) {
  const char* const begin = text.data();
  if (text.size() < 4) {
    return std::ranges::any_of(text, [](unsigned char c) { return c == '\\' || c <= '\r'; });
  }
  if (text.size() < 8) {
    return has_special_byte<std::uint32_t>(begin) || has_special_byte<std::uint32_t>(begin + text.size() - 4);
  }
  for (std::size_t at = 0; at + 8 < text.size(); at += 8) {
    if (has_special_byte<std::uint64_t>(begin + at)) return true;
  }
  return has_special_byte<std::uint64_t>(begin + text.size() - 8);
}

void append_copy_bytes(std::string& line, std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  line += "\\\\x";
  line.resize(line.size() + 2 * bytes.size());
  auto digit = line.end() - 2 * std::ssize(bytes);
  for (const unsigned char byte : bytes) {
    *digit++ = kDigits[byte >> 4];
    *digit++ = kDigits[byte & 15];
  }
}

}  // namespace

void Array::separate() {
  if (!elements_.empty()) elements_ += ',';
}

void Array::add(std::string_view element) {
  separate();
  elements_ += '"';
  for (auto at = element.begin(); at != element.end();) {
    const auto special = std::find_if(at, element.end(), [](char c) { return c == '"' || c == '\\'; });
    elements_.append(at, special);
    at = special;
    if (at != element.end()) (elements_ += '\\') += *at++;
  }
  elements_ += '"';
}

void Array::add(std::int64_t element) {
  separate();
  elements_ += std::to_string(element);
}

void Array::add_null() {
  separate();
  elements_ += "NULL";
}

Param::Param(std::string_view text) : value(text) {
  if (text.find('\0') != std::string_view::npos) {
    throw Refusal(Refusal::kInvalidRequest, "Text may not hold a NUL character.");
  }
}

std::string quote_name(std::string_view name) {
  std::string quoted = "\"";
  for (const char c : name) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

void append_copy_text(std::string& line, std::string_view text) {
  if (!may_need_escapes(text)) {
    line += text;
    return;
  }
  for (const char c : text) {
    switch (c) {
      case '\\': line += "\\\\"; break;
      case '\t': line += "\\t"; break;
      case '\n': line += "\\n"; break;
      case '\r': line += "\\r"; break;
      default: line += c;
    }
  }
}

std::string read_copy_text(std::string_view escaped) {
  if (escaped.find('\\') == std::string_view::npos) return std::string(escaped);
  std::string text;
  for (std::size_t at = 0; at < escaped.size(); ++at) {
    char c = escaped[at];
    if (c == '\\' && ++at < escaped.size()) {
      c = escaped[at];
      c = c == 't' ? '\t' : c == 'n' ? '\n' : c == 'r' ? '\r' : c;
    }
    text += c;
  }
  return text;
}

void CopyData::add_row(std::initializer_list<Param> values) {
  for (const Param& param : values) {
    if (!param.value) {
      text_ += kCopyNull;
    } else if (param.binary) {
      append_copy_bytes(text_, *param.value);
    } else {
      append_copy_text(text_, *param.value);
    }
    text_ += '\t';
  }
  text_.back() = '\n';
}

std::int64_t Row::number(int column) const {
  const auto digits = text(column);
  std::int64_t value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

// libpqxx 6.4's array_parser also splits at semicolons, which names may hold.
std::vector<std::string> Row::elements(int column) const {
  const auto literal = text(column);
  std::vector<std::string> elements(literal.size() > 2 ? 1 : 0);
  bool quoted = false;
  for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
    if (literal[at] == '"') {
      quoted = !quoted;
    } else if (literal[at] == ',' && !quoted) {
      elements.emplace_back();
    } else {
      if (literal[at] == '\\') ++at;
      elements.back() += literal[at];
    }
  }
  return elements;
}

}  // namespace lazaret::store
