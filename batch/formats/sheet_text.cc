#include "batch/formats/sheet_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "batch/formats/byte_values.h"
#include "batch/formats/format_error.h"
#include "batch/formats/limits.h"
#include "batch/formats/text.h"
#include "batch/formats/xml_part.h"

namespace lazaret::formats {
namespace {

constexpr std::size_t kFlushBytes = std::size_t{64} << 10;

// An empty cell would load as NULL, and pass for an amount that is not there.
constexpr std::string_view kNoValue = "#NO-VALUE!";

void append_quoted(std::string& out, std::string_view text) {
  if (text.empty()) return;
  out += '"';
  for (std::size_t quote = text.find('"'); quote != std::string_view::npos; quote = text.find('"')) {
    out.append(text.substr(0, quote + 1)).push_back('"');
    text.remove_prefix(quote + 1);
  }
  out.append(text).push_back('"');
}

bool append_boolean(std::string& out, std::string_view stored) {
  const std::optional<bool> value = read_boolean(stored);
  if (value) out += *value ? "TRUE" : "FALSE";
  return value.has_value();
}

bool append_error(std::string& out, std::string_view stored) {
  if (!stored.starts_with('#') || stored.find_first_of(",\"\r\n") != std::string_view::npos) return false;
  out += stored;
  return true;
}

// One <c> element, gathered from the XML inside it.
class CellReader {
 public:
  explicit CellReader(const CellTables& tables) : tables_(tables) {}

  void begin(const XmlAttributes& attributes) {
    type_ = attributes.find("t").value_or("n");
    const std::uint64_t style = read_unsigned(attributes.get("s")).value_or(0);
    format_ = style < tables_.formats.size() ? tables_.formats[style] : NumberFormat{};
    has_formula_ = has_value_ = has_inline_ = in_value_ = false;
    value_.clear();
    inline_.clear();
  }

  void open(std::string_view name) {
    if (name == "v") has_value_ = in_value_ = true;
    if (name == "f") has_formula_ = true;
    if (name == "is") has_inline_ = true;
    if (has_inline_) inline_.open(name);
  }

  void close(std::string_view name) {
    if (name == "v") in_value_ = false;
    if (has_inline_) inline_.close(name);
  }

  void text(std::string_view piece) {
    if (in_value_) append_cell_text(value_, piece);
    inline_.text(piece);
  }

  // Appends nothing for an empty cell.
  void append_to(std::string& out, std::int64_t row) {
    const bool is_text = type_ == "str" || type_ == "inlineStr";
    if (has_inline_ && (is_text || !has_value_)) return append_quoted(out, inline_.value());
    if (is_text && has_value_) {
      unescaped_.clear();
      append_unescaped(unescaped_, value_);
      return append_quoted(out, unescaped_);
    }
    const std::string_view stored = trim(value_);
    if (stored.empty()) {
      if (has_formula_ || type_ == "e") out += kNoValue;
    } else if (type_ == "s") {
      append_quoted(out, shared_string(stored, row));
    } else if (!append_native(out, stored)) {
      append_quoted(out, stored);  // as text, so that a rejection can show what the cell holds
    }
  }

 private:
  bool append_native(std::string& out, std::string_view stored) const {
    if (type_ == "n") return append_number_cell(out, stored, format_, tables_.days_from_1904);
    if (type_ == "d") return append_date_cell(out, stored, format_);
    if (type_ == "b") return append_boolean(out, stored);
    return type_ == "e" && append_error(out, stored);
  }

  std::string_view shared_string(std::string_view stored, std::int64_t row) const {
    const auto index = read_unsigned(stored);
    if (!index || *index >= tables_.strings.size()) {
      refuse_damaged_workbook(fmt::format("the text of a cell in row {} is missing", row));
    }
    return tables_.strings[*index];
  }

  const CellTables& tables_;
  std::string type_;
  NumberFormat format_;
  bool has_formula_ = false;
  bool has_value_ = false;
  bool has_inline_ = false;
  bool in_value_ = false;
  std::string value_;
  std::string unescaped_;
  RichText inline_;
};

// Puts cells in their rows and columns, which a sheet may state or leave to follow on.
class SheetHandler final : public XmlHandler {
 public:
  SheetHandler(const CellTables& tables, const ByteSink& sink, std::int64_t max_rows)
      : sink_(sink), max_rows_(max_rows), cell_(tables) {}

  void open(std::string_view name, const XmlAttributes& attributes) override {
    if (name == "c") {
      step(Place::kRow, Place::kCell);
      begin_cell(attributes);
    } else if (name == "row") {
      step(Place::kData, Place::kRow);
      begin_row(attributes);
    } else if (name == "sheetData") {
      step(Place::kBefore, Place::kData);
    } else if (place_ == Place::kCell) {
      cell_.open(name);
    }
  }

  void close(std::string_view name) override {
    if (name == "c") {
      step(Place::kCell, Place::kRow);
      end_cell();
    } else if (name == "row") {
      step(Place::kRow, Place::kData);
      end_row();
    } else if (name == "sheetData") {
      step(Place::kData, Place::kAfter);
    } else if (place_ == Place::kCell) {
      cell_.close(name);
    }
  }

  void text(std::string_view piece) override {
    if (place_ == Place::kCell) cell_.text(piece);
  }

  bool satisfied() const override { return rows_written_ >= max_rows_; }

  void finish() {
    if (place_ == Place::kBefore && !satisfied()) refuse_damaged_workbook("a sheet has no table of cells");
    flush();
  }

 private:
  enum class Place { kBefore, kData, kRow, kCell, kAfter };

  void step(Place from, Place to) {
    if (place_ != from) refuse_out_of_order();
    place_ = to;
  }

  [[noreturn]] void refuse_out_of_order() const {
    refuse_damaged_workbook(fmt::format("its rows or cells are out of order at row {}", rows_written_ + 1));
  }

  void begin_row(const XmlAttributes& attributes) {
    row_numbered_ = false;
    column_ = columns_written_ = 0;
    if (const auto stated = attributes.find("r")) move_to_row(*stated);
    check_row(static_cast<std::uint64_t>(rows_written_) + 1);
  }

  static void check_row(std::uint64_t row) {
    if (row <= static_cast<std::uint64_t>(kMaxSheetRows)) return;
    refuse_damaged_workbook(fmt::format("a sheet has more than the limit of {} rows", kMaxSheetRows));
  }

  // A row that does not state its number takes it from its first cell.
  void move_to_row(std::string_view stated) {
    const auto number = read_unsigned(stated);
    if (!number) refuse_damaged_workbook(fmt::format("\"{}\" is not a row number", excerpt(stated, 30)));
    check_row(*number);
    const std::int64_t rows_before = static_cast<std::int64_t>(*number) - 1;
    if (rows_before < rows_written_ || (row_numbered_ && rows_before != rows_written_)) refuse_out_of_order();
    row_numbered_ = true;
    while (rows_written_ < rows_before && !satisfied()) end_row();
  }

  void begin_cell(const XmlAttributes& attributes) {
    std::string_view reference = attributes.get("r");
    std::size_t column = 0;
    for (; !reference.empty() && column <= kMaxColumns; reference.remove_prefix(1)) {
      const char letter = ascii_lower(reference.front());
      if (letter < 'a' || letter > 'z') break;
      column = column * 26 + static_cast<std::size_t>(letter - 'a' + 1);
    }
    if (column == 0) column = column_ + 1;
    if (column > kMaxColumns) {
      refuse_damaged_workbook(
          fmt::format("row {} has more than the limit of {} columns", rows_written_ + 1, kMaxColumns));
    }
    if (!reference.empty()) move_to_row(reference);
    if (column <= column_) refuse_out_of_order();
    row_numbered_ = true;
    column_ = column;
    cell_.begin(attributes);
  }

  // Commas wait for a cell with something in it, which drops the empty ones at the end of a row.
  void end_cell() {
    cell_text_.clear();
    cell_.append_to(cell_text_, rows_written_ + 1);
    if (cell_text_.empty()) return;
    out_.append(column_ - std::max<std::size_t>(columns_written_, 1), ',').append(cell_text_);
    columns_written_ = column_;
    if (out_.size() - row_start_ > kMaxRecordBytes) {
      throw FormatError(fmt::format("Row {} is longer than the limit of {} MiB. Shorten its longest cells.",
                                    rows_written_ + 1, kMaxRecordBytes >> 20));
    }
  }

  void end_row() {
    out_ += '\n';
    ++rows_written_;
    if (out_.size() >= kFlushBytes) flush();
    row_start_ = out_.size();
  }

  void flush() {
    if (!out_.empty()) sink_(out_);
    out_.clear();
  }

  const ByteSink& sink_;
  std::int64_t max_rows_;
  CellReader cell_;
  Place place_ = Place::kBefore;
  std::int64_t rows_written_ = 0;
  bool row_numbered_ = false;
  std::size_t column_ = 0;  // of the latest cell, from 1
  std::size_t columns_written_ = 0;
  std::string cell_text_;
  std::string out_;
  std::size_t row_start_ = 0;
};

}  // namespace

void write_sheet_text(ZipArchive& archive, std::string_view part, const CellTables& tables,
                      const ByteSink& sink, std::int64_t max_rows) {
  SheetHandler handler(tables, sink, max_rows);
  read_xml_part(archive, part, handler);
  handler.finish();
}

}  // namespace lazaret::formats
