// Splits a file into records and cells. One interface serves delimited text, fixed width and workbooks.
//
// A reader keeps each record's exact bytes and physical line, resumes at any position that it has reported,
// and gives the same records however its source splits the bytes. A damaged record is a value, marked with
// its flaw, and the records after it are read as usual.
//
// A byte-order mark before a record and a Ctrl-Z after one are not text. That holds for every record, not
// only the first and the last, so files that were joined end to end read as their parts do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "batch/formats/byte_source.h"

namespace lazaret::formats {

struct Dialect {
  std::string encoding = "utf-8";  // any name that ICU knows, as resolve_encoding() returns it
  char delimiter = ',';

  // How many cells a record should have, or 0 if that is not known. It only helps to tell a line break
  // inside quotes from a stray quote that would swallow the records after it.
  std::size_t columns = 0;

  // Fixed width: the width of each column in characters. A line that ends early has empty cells, and
  // whatever follows the last column is one more cell. With `record_length`, a record ends after that many
  // characters and needs no line end; one that is there still ends it.
  std::vector<std::size_t> widths;
  std::size_t record_length = 0;

  // The text that Workbook::write_sheet() makes. Records are numbered as rows, and unquoted cells are native.
  bool sheet = false;
};

struct Position {
  std::uint64_t offset = 0;  // in the source's bytes
  std::int64_t line = 1;

  friend bool operator==(const Position&, const Position&) = default;
};

struct Cell {
  std::string_view text;  // UTF-8, unquoted, not trimmed

  // A workbook's own value, in a spelling that no locale touches: a plain decimal, an ISO date or timestamp,
  // a time of day, TRUE, FALSE, or an error such as #N/A. An empty cell is never native.
  bool native = false;
};

// A record with several flaws has kUndecodable before kNul before kBrokenQuote, as a wrong encoding causes
// all.
enum class Flaw {
  kNone,
  kBrokenQuote,  // the cells are the best that can be made of it, with the stray quote as text
  kUndecodable,  // the cells hold U+FFFD where the bytes are not text in the encoding
  kNul,          // the cells hold U+FFFD in its place
};

// The views are valid until the reader's next call.
struct Record {
  std::int64_t line = 0;    // where it starts. LF, CRLF and a bare CR each end a line.
  std::string_view raw;     // the source's bytes, without the final line end or a byte-order mark
  std::vector<Cell> cells;  // at least one: an empty line is a record with one empty cell
  Flaw flaw = Flaw::kNone;
};

class RecordReader {
 public:
  virtual ~RecordReader() = default;

  // False at the end of the file. Throws FormatError for a record past kMaxRecordBytes or kMaxColumns.
  virtual bool next(Record& record) = 0;

  // Where the next record starts.
  virtual Position position() const = 0;
};

// `source` must outlive the reader. Cheap enough to open on a single record's raw bytes, which gives the
// same cells again (but no record at all for an empty line).
std::unique_ptr<RecordReader> open_reader(ByteSource& source, const Dialect& dialect, Position from = {});

// The name to keep in a Dialect for a stated encoding: the same, except that a UTF-16 or UTF-32 with no
// stated byte order takes it from the file's byte-order mark. Throws FormatError if ICU does not know the
// name, if the encoding has shift states, if the byte order is needed and there is no mark, or if the file
// begins with the byte-order mark of another encoding.
std::string resolve_encoding(const std::string& stated, ByteSource& source);

}  // namespace lazaret::formats
