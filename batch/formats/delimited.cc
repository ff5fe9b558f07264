// Delimited records. The tokenizer knows the grammar; this knows when not to believe it, because two stray
// quotes make a well-formed field of all the records between them.
#include <algorithm>
#include <optional>

#include "batch/formats/amount.h"
#include "batch/formats/cell_repair.h"
#include "batch/formats/format_error.h"
#include "batch/formats/line_end.h"
#include "batch/formats/splitter.h"
#include "batch/formats/text.h"
#include "batch/formats/text_window.h"
#include "batch/formats/tokenizer.h"

namespace lazaret::formats {
namespace {

// The lines after a cut are scanned again, and each of them that scans as far adds a multi-line field to this
// record. Leaving records with more such fields whole therefore keeps the work linear.
constexpr std::size_t kMaxSuspectFields = 8;

bool is_number(std::string_view text) {
  if (find_text_flaw(text) != Flaw::kNone) return false;
  text = trim(text);
  return read_amount(text, DecimalMark::kPoint) || read_amount(text, DecimalMark::kComma);
}

class DelimitedSplitter final : public Splitter {
 public:
  DelimitedSplitter(char delimiter, std::size_t columns, bool sheet)
      : columns_(columns), tokenizer_(delimiter, sheet), line_tokenizer_(delimiter, sheet) {}

  Split split(std::string_view text, bool last, std::vector<Cell>& cells) override {
    Split split = tokenizer_.split(text, last, cells);
    if (split.length == text.size() && !last) return split;
    for (;;) {
      std::string_view record = text.substr(0, split.length);
      if (record.ends_with(kCtrlZ)) {
        record = record.substr(0, record.find_last_not_of(kCtrlZ) + 1);
        split.broken_quote = tokenizer_.split(record, true, cells).broken_quote;
      }
      const auto cut = split.spans_lines ? find_stray_quote(record, cells.size()) : std::nullopt;
      if (!cut) return split;
      split = tokenizer_.split(text.substr(0, *cut), true, cells);
    }
  }

 private:
  // The end of the line on which a stray quote opened, if the record just split seems to have one.
  std::optional<std::size_t> find_stray_quote(std::string_view record, std::size_t cell_count) {
    const auto& fields = tokenizer_.multiline_fields();
    if (columns_ == 0 || fields.empty() || fields.size() > kMaxSuspectFields) return std::nullopt;
    if (cell_count != columns_) {
      for (const Tokenizer::MultilineField& field : fields) {
        if (swallows_a_record(record, field)) return field.first_line_end;
      }
    } else if (every_line_is_a_record(record)) {
      return fields.front().first_line_end;
    }
    return std::nullopt;
  }

  bool swallows_a_record(std::string_view record, const Tokenizer::MultilineField& field) {
    for (std::size_t end = field.first_line_end; end < field.closing_quote;) {
      const std::size_t start = skip_line_end(record, end);
      end = find_line_end(record, start);
      if (fits_alone(record.substr(start, end - start))) return true;
    }
    return false;
  }

  // An address can have the right number of commas on each line by chance. A column of numbers is no chance.
  bool every_line_is_a_record(std::string_view record) {
    numeric_.assign(columns_, true);
    for (std::size_t start = 0, end = 0; start < record.size(); start = skip_line_end(record, end)) {
      end = find_line_end(record, start);
      if (end == start) continue;  // blank lines between records say nothing either way
      if (!fits_alone(record.substr(start, end - start))) return false;
      for (std::size_t column = 0; column < columns_; ++column) {
        numeric_[column] = numeric_[column] && is_number(line_cells_[column].text);
      }
    }
    return std::find(numeric_.begin(), numeric_.end(), true) != numeric_.end();
  }

  bool fits_alone(std::string_view line) {
    line_tokenizer_.split(line, true, line_cells_);
    return line_cells_.size() == columns_;
  }

  std::size_t columns_;
  Tokenizer tokenizer_;
  Tokenizer line_tokenizer_;  // a second one, so that trying a line leaves the record's cells alone
  std::vector<Cell> line_cells_;
  std::vector<bool> numeric_;
};

}  // namespace

std::unique_ptr<Splitter> make_delimited_splitter(const Dialect& dialect) {
  // A sheet's text is our own, and has no stray quotes.
  if (dialect.sheet) return std::make_unique<DelimitedSplitter>(',', 0, true);

  const auto byte = static_cast<unsigned char>(dialect.delimiter);
  if (byte == 0 || byte >= 0x80 || byte == '"' || byte == kCtrlZ || is_line_end(dialect.delimiter)) {
    throw FormatError(
        "That character cannot separate columns. Set `delimiter` to one such as , ; | or a tab.");
  }
  return std::make_unique<DelimitedSplitter>(dialect.delimiter, dialect.columns, false);
}

}  // namespace lazaret::formats
