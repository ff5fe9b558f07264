#include "store/values.h"

#include <algorithm>
#include <charconv>

#include "store/errors.h"

namespace lazaret::store {

void Array::separate() {
  if (!elements_.empty()) elements_ += ',';
}

void Array::add(std::string_view element) {
  separate();
  elements_ += '"';
  for (const char c : element) {
    if (c == '"' || c == '\\') elements_ += '\\';
    elements_ += c;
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
  // Few values need an escape, and this loop has no branch to mispredict.
  bool plain = true;
  for (const char c : text) plain &= c != '\\' && static_cast<unsigned char>(c) > '\r';
  if (plain) {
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

void append_copy_bytes(std::string& line, std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  line += "\\\\x";
  for (const unsigned char byte : bytes) {
    line += kDigits[byte >> 4];
    line += kDigits[byte & 15];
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
