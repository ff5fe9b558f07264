#include "batch/formats/record_reader.h"

#include <fmt/core.h>

#include "batch/formats/cell_repair.h"
#include "batch/formats/format_error.h"
#include "batch/formats/limits.h"
#include "batch/formats/line_end.h"
#include "batch/formats/splitter.h"
#include "batch/formats/text_window.h"

namespace lazaret::formats {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// A record is believed only with this much text after it: enough for CRLF, or the rest of a character.
constexpr std::size_t kLookaheadBytes = 4;

// A splitter never sees more, so its answer does not depend on how much the window happens to hold.
constexpr std::size_t kReachBytes = kMaxRecordBytes + kLookaheadBytes;

std::int64_t count_line_ends(std::string_view text) {
  std::int64_t count = 0;
  for (std::size_t end = find_line_end(text, 0); end < text.size(); ++count) {
    end = find_line_end(text, skip_line_end(text, end));
  }
  return count;
}

std::unique_ptr<Splitter> make_splitter(const Dialect& dialect) {
  const bool fixed_width = !dialect.sheet && (!dialect.widths.empty() || dialect.record_length != 0);
  return fixed_width ? make_fixed_width_splitter(dialect) : make_delimited_splitter(dialect);
}

class TextReader final : public RecordReader {
 public:
  TextReader(ByteSource& source, const Dialect& dialect, Position from)
      : window_(source, dialect.sheet ? "utf-8" : dialect.encoding, from.offset),
        splitter_(make_splitter(dialect)),
        numbers_rows_(dialect.sheet),
        line_(from.line) {}

  bool next(Record& record) override {
    if (!find_record()) return false;
    const Split split = split_record(record.cells);
    check_limits(split, record.cells);

    const std::string_view text = window_.text().substr(0, split.length);
    record.line = line_;
    record.raw = window_.raw(split.length);
    record.flaw = find_text_flaw(text);
    if (record.flaw != Flaw::kNone) {
      repair_cells(record.cells, repaired_);
    } else if (split.broken_quote) {
      record.flaw = Flaw::kBrokenQuote;
    }

    line_ += 1 + (split.spans_lines && !numbers_rows_ ? count_line_ends(text) : 0);
    window_.consume(skip_line_end(window_.text(), split.length));
    return true;
  }

  Position position() const override { return {window_.offset(), line_}; }

 private:
  // Moves past byte-order marks. False at the end of the file.
  bool find_record() {
    for (;;) {
      if (window_.text().size() < kByteOrderMark.size() && !window_.reaches_end()) {
        window_.grow();
      } else if (window_.text().starts_with(kByteOrderMark)) {
        window_.consume(kByteOrderMark.size());
      } else {
        return !window_.text().empty();
      }
    }
  }

  Split split_record(std::vector<Cell>& cells) {
    for (;; window_.grow()) {
      const std::string_view text = window_.text().substr(0, kReachBytes);
      const bool last = window_.reaches_end() || text.size() == kReachBytes;
      const Split split = splitter_->split(text, last, cells);
      if (last || split.length + kLookaheadBytes <= text.size()) return split;
    }
  }

  void check_limits(const Split& split, const std::vector<Cell>& cells) const {
    if (split.length > kMaxRecordBytes) {
      throw FormatError(fmt::format(
          "The record on line {} is longer than the limit of {} MiB. Check that the file has line "
          "ends and that `encoding` is right.",
          line_, kMaxRecordBytes >> 20));
    }
    if (cells.size() > kMaxColumns) {
      throw FormatError(
          fmt::format("The record on line {} has more than the limit of {} columns. Check that the file has "
                      "line ends and that `delimiter` is right.",
                      line_, kMaxColumns));
    }
  }

  TextWindow window_;
  std::unique_ptr<Splitter> splitter_;
  bool numbers_rows_;
  std::int64_t line_;
  std::string repaired_;
};

}  // namespace

std::unique_ptr<RecordReader> open_reader(ByteSource& source, const Dialect& dialect, Position from) {
  return std::make_unique<TextReader>(source, dialect, from);
}

}  // namespace lazaret::formats
