#include "batch/formats/tokenizer.h"

#include <algorithm>

#include "batch/formats/limits.h"
#include "batch/formats/line_end.h"

namespace lazaret::formats {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

// Filling the cell in place spares a copy through the stack, which stalls the processor on every field.
void add_cell(std::vector<Cell>& cells, std::string_view text, bool native) {
  Cell& cell = cells.emplace_back();
  cell.text = text;
  cell.native = native;
}

}  // namespace

std::size_t Tokenizer::skip_padding(std::string_view text, std::size_t index) const {
  while (index < text.size() && (text[index] == ' ' || text[index] == '\t') && text[index] != delimiter_) {
    ++index;
  }
  return index;
}

Tokenizer::Quoted Tokenizer::scan_quoted(std::string_view text, std::size_t opening_quote) {
  Quoted quoted{kNowhere, kNowhere, false};
  const std::string_view reach = text.substr(0, kMaxRecordBytes);
  for (std::size_t index = opening_quote + 1;;) {
    index = quoted.first_line_end == kNowhere ? find_line_end_or('"', reach, index) : reach.find('"', index);
    if (index >= reach.size()) return quoted;
    if (text[index] != '"') {
      quoted.first_line_end = index;
    } else if (index + 1 < text.size() && text[index + 1] == '"') {
      quoted.has_escapes = true;
      index += 2;
    } else {
      quoted.closing_quote = index;
      return quoted;
    }
  }
}

std::string_view Tokenizer::unescape(std::string_view content, std::size_t text_size) {
  if (unescaped_.capacity() < text_size) unescaped_.reserve(text_size);  // no append may move earlier cells
  const std::size_t start = unescaped_.size();
  for (std::size_t quote = content.find('"'); quote != kNowhere; quote = content.find('"')) {
    unescaped_ += content.substr(0, quote + 1);
    content.remove_prefix(quote + 2);
  }
  unescaped_ += content;
  return std::string_view(unescaped_).substr(start);
}

// Where quotes pair up, as in "The "Big" Shop, Ltd", the writer meant one field. Where they do not before
// the next quoted field, the opening quote is a stray.
std::size_t Tokenizer::end_of_broken_field(std::string_view line, std::size_t start) const {
  bool paired = true;
  for (std::size_t index = start; index < line.size(); ++index) {
    if (line[index] == '"') paired = !paired;
    if (line[index] != delimiter_) continue;
    if (paired) return index;
    if (line.substr(index + 1).starts_with('"')) break;
  }
  return paired ? line.size() : std::min(line.find(delimiter_, start), line.size());
}

Split Tokenizer::split(std::string_view text, bool last, std::vector<Cell>& cells) {
  cells.clear();
  unescaped_.clear();
  multiline_fields_.clear();
  bool broken = false;

  for (std::size_t start = 0;;) {
    const std::size_t first = skip_padding(text, start);
    std::size_t end = 0;
    if (first == text.size() || text[first] != '"') {
      end = find_line_end_or(delimiter_, text, first);
      add_cell(cells, {text.data() + start, end - start}, unquoted_is_native_ && end > start);
    } else {
      const Quoted quoted = scan_quoted(text, first);
      const bool closed = quoted.closing_quote != kNowhere;
      if (!closed && !last && !broken) return {.length = text.size()};
      end = closed ? skip_padding(text, quoted.closing_quote + 1) : 0;
      if (closed && (end == text.size() || text[end] == delimiter_ || is_line_end(text[end]))) {
        const std::string_view content = text.substr(first + 1, quoted.closing_quote - first - 1);
        add_cell(cells, quoted.has_escapes ? unescape(content, text.size()) : content, false);
        if (quoted.first_line_end != kNowhere) {
          multiline_fields_.push_back({quoted.first_line_end, quoted.closing_quote});
        }
      } else {
        if (!broken) text = text.substr(0, find_line_end(text, first));
        broken = true;
        end = end_of_broken_field(text, start);
        add_cell(cells, text.substr(start, end - start), false);
      }
    }
    if (end == text.size() || text[end] != delimiter_) return {end, !multiline_fields_.empty(), broken};
    start = end + 1;
  }
}

}  // namespace lazaret::formats
