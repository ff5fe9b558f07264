// Finds a file's separator and header, and the column that each field comes from.
#pragma once

#include <string>
#include <vector>

#include "batch/formats/record_reader.h"
#include "batch/import/definition.h"

namespace lazaret::imports {

struct Header {
  formats::Dialect dialect;
  std::int64_t line = 0;           // 0 if there is none
  std::vector<std::string> names;  // trimmed
  formats::Position data;          // just after it
  std::size_t matches = 0;         // how many of the wanted columns it names

  // The column's number, or 0. Case, spaces and punctuation do not count, but an exact match wins. Throws a
  // Refusal if two are equally good.
  int find(const Source& source) const;
};

// The header is the first line that names most of the `wanted` columns, under any separator that the
// definition allows. With none wanted, it is the first full line of words. Where no line names any, there is
// none. `dialect` says what is known already. Throws a Refusal if the file is plainly not text in its
// encoding.
Header find_header(formats::ByteSource& text, const formats::Dialect& dialect, const FileRules& rules,
                   const std::vector<Source>& wanted);

// The first line that is not blank, for a message about what was there instead.
std::string describe_first_line(formats::ByteSource& text, const formats::Dialect& dialect);

[[noreturn]] void refuse_undecodable(std::int64_t line, const std::string& encoding);

// A line that is ruled across with dashes counts too.
bool is_blank(const formats::Record& record);

}  // namespace lazaret::imports
