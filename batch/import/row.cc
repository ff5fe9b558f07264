#include "batch/import/row.h"

#include <fmt/format.h>

#include "batch/formats/text.h"

namespace lazaret::imports {

std::string Row::value(std::size_t field) const {
  if (is_null(field)) return "";
  return store::read_copy_text(escaped(field).substr(is_readable(field) ? 0 : kUnreadable.size()));
}

v1::Problem& reject(Item& item, Finding finding) {
  Row& row = item.value;
  v1::Problem& problem = row.problems.emplace_back();
  problem.set_code(finding.code);
  problem.set_field(std::move(finding.field));
  problem.set_value(formats::excerpt(finding.value));
  problem.set_shape(std::move(finding.shape));
  problem.set_message(fmt::format("line {}{}{}: {}", row.line, finding.label.empty() ? "" : ", ",
                                  finding.label, finding.message));
  if (item.fate != batch::Fate::kSkip) {
    item.skip(fmt::format("{} [{}{}{}]", problem.message(), finding.code, row.key.empty() ? "" : ", key ",
                          formats::excerpt(row.key)));
  }
  return problem;
}

void clear_problems(Item& item) {
  item.value.problems.clear();
  item.fate = batch::Fate::kWrite;
}

std::string shape_of(std::string_view value) {
  constexpr std::size_t kMaxLength = 12;
  std::string shape;
  for (const char c : value) {
    const bool is_punctuation = c >= ' ' && c <= '~' && !formats::is_ascii_letter(c) && !formats::is_digit(c);
    const char symbol = is_punctuation ? c : formats::is_digit(c) ? '9' : 'a';
    const bool is_word_gap = c == ' ' && shape.ends_with('a');
    if (!is_word_gap && (!shape.ends_with(symbol) || (is_punctuation && c != '#'))) shape += symbol;
    if (shape.size() == kMaxLength) break;
  }
  return shape;
}

void append_key_part(std::string& key, std::string_view part) {
  if (!key.empty()) key += '|';
  for (const char c : part) {
    if (c == '|' || c == '\\') key += '\\';
    key += c;
  }
}

std::vector<std::string> split_key(std::string_view key, std::size_t parts) {
  if (parts == 1) return {std::string(key)};
  std::vector<std::string> split(1);
  for (std::size_t at = 0; at < key.size(); ++at) {
    if (key[at] == '|') {
      split.emplace_back();
    } else {
      split.back() += key[at] == '\\' && at + 1 < key.size() ? key[++at] : key[at];
    }
  }
  split.resize(parts);
  return split;
}

std::size_t journal_end(Items items, std::size_t start) {
  const auto journal = items[start]->value.journal;
  std::size_t end = start + 1;
  while (journal != 0 && end < items.size() && items[end]->value.journal == journal) ++end;
  return end;
}

}  // namespace lazaret::imports
