// The grammar of one delimited record: RFC 4180, with what real files need besides.
//
// Spaces and tabs around a quoted field are padding, and a quote inside an unquoted field is text. A field
// whose quote never closes, or is followed by more text, is broken: it is taken as it stands, quotes and all,
// and its record ends with the line on which it opened.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "batch/formats/splitter.h"

namespace lazaret::formats {

class Tokenizer {
 public:
  // A quoted field with line ends in it, by indexes into the text.
  struct MultilineField {
    std::size_t first_line_end;
    std::size_t closing_quote;
  };

  Tokenizer(char delimiter, bool unquoted_is_native)
      : delimiter_(delimiter), unquoted_is_native_(unquoted_is_native) {}

  // As Splitter::split().
  Split split(std::string_view text, bool last, std::vector<Cell>& cells);

  // Those of the record that was split last.
  const std::vector<MultilineField>& multiline_fields() const { return multiline_fields_; }

 private:
  struct Quoted {
    std::size_t closing_quote;  // npos if there is none
    std::size_t first_line_end;
    bool has_escapes;
  };

  std::size_t skip_padding(std::string_view text, std::size_t index) const;
  static Quoted scan_quoted(std::string_view text, std::size_t opening_quote);
  std::string_view unescape(std::string_view content, std::size_t text_size);
  std::size_t end_of_broken_field(std::string_view line, std::size_t start) const;

  char delimiter_;
  bool unquoted_is_native_;
  std::string unescaped_;
  std::vector<MultilineField> multiline_fields_;
};

}  // namespace lazaret::formats
