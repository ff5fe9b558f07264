// The table writer for workbooks.
#include <xlsxwriter.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "batch/formats/text.h"
#include "quarantine/table_writer.h"
#include "store/file.h"
#include "store/refusal.h"

namespace lazaret::quarantine {
namespace {

constexpr std::ptrdiff_t kMaxExactDigits = 15;
constexpr double kColumnWidth = 20;

void check(lxw_error error) {
  if (error == LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE) {
    throw Refusal(Refusal::kInvalidRequest,
                  "That is more rows than a workbook holds. Export fewer, or export CSV.");
  }
  if (error != LXW_NO_ERROR) throw std::runtime_error(lxw_strerror(error));
}

// A reader takes _x0041_ for the letter A, unless its underscore is itself written that way.
std::string escape_escapes(std::string text) {
  for (auto at = text.find("_x"); at != std::string::npos; at = text.find("_x", at + 2)) {
    if (at + 6 < text.size() && text[at + 6] == '_') text.insert(at + 1, "x005F_"), at += 5;
  }
  return text;
}

class XlsxWriter final : public TableWriter {
 public:
  explicit XlsxWriter(formats::ByteSink sink) : sink_(std::move(sink)), path_(folder_.path() / "table.xlsx") {
    std::string scratch = folder_.path();
    lxw_workbook_options options{
        .constant_memory = LXW_TRUE, .tmpdir = scratch.data(), .use_zip64 = LXW_FALSE};
    workbook_ = workbook_new_opt(path_.c_str(), &options);
    if (workbook_ == nullptr) throw std::runtime_error("cannot begin a workbook");
    header_ = workbook_add_format(workbook_);
    format_set_bold(header_);
    format_set_bottom(header_, LXW_BORDER_THIN);
  }

  ~XlsxWriter() override {
    if (workbook_ != nullptr) workbook_close(workbook_);  // only closing it releases its scratch files
  }

  void begin_table(const std::string& name, const std::vector<std::string>& headers) override {
    sheet_ = workbook_add_worksheet(workbook_, name.c_str());
    if (sheet_ == nullptr) throw std::runtime_error("cannot add a sheet");
    row_ = 0;
    worksheet_freeze_panes(sheet_, 1, 0);
    check(worksheet_set_column(sheet_, 0, static_cast<lxw_col_t>(headers.size() - 1), kColumnWidth,
                               format("@", false)));
    lxw_col_t column = 0;
    for (const auto& header : headers) {
      check(worksheet_write_string(sheet_, 0, column++, escape_escapes(header).c_str(), header_));
    }
  }

  void add_row(const std::vector<TableCell>& cells) override {
    ++row_;
    const auto columns = static_cast<lxw_col_t>(cells.size());
    for (lxw_col_t column = 0; column < columns; ++column) {
      const auto& [text, kind, is_marked] = cells[column];
      // A workbook's numbers are binary, and exact only to fifteen digits.
      if (kind == TableCell::kFigure && !text.empty() &&
          std::ranges::count_if(text, formats::is_digit) <= kMaxExactDigits) {
        const auto point = text.find('.');
        const auto pattern =
            point == std::string::npos ? "0" : "#,##0." + std::string(text.size() - point - 1, '0');
        check(worksheet_write_number(sheet_, row_, column, std::stod(text), format(pattern, is_marked)));
      } else {
        check(worksheet_write_string(sheet_, row_, column,
                                     escape_escapes(formats::excerpt(text, kMaxCellCharacters)).c_str(),
                                     format("@", is_marked)));
      }
    }
  }

  void finish() override {
    check(workbook_close(std::exchange(workbook_, nullptr)));
    store::stream_file(path_, sink_);
  }

 private:
  lxw_format* format(const std::string& pattern, bool is_marked) {
    lxw_format*& known = formats_[{pattern, is_marked}];
    if (known != nullptr) return known;
    known = workbook_add_format(workbook_);
    format_set_num_format(known, pattern.c_str());
    if (is_marked) {
      format_set_bold(known);
      format_set_bg_color(known, 0xFFD9D4);
    }
    return known;
  }

  formats::ByteSink sink_;
  store::TemporaryFolder folder_;
  std::string path_;
  lxw_workbook* workbook_ = nullptr;
  lxw_worksheet* sheet_ = nullptr;
  lxw_format* header_ = nullptr;
  std::map<std::pair<std::string, bool>, lxw_format*> formats_;
  lxw_row_t row_ = 0;
};

}  // namespace

std::unique_ptr<TableWriter> write_xlsx(formats::ByteSink sink) {
  return std::make_unique<XlsxWriter>(std::move(sink));
}

}  // namespace lazaret::quarantine
