// The table writers whose output is text: CSV and HTML.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "batch/formats/date.h"
#include "batch/formats/text.h"
#include "quarantine/table_writer.h"

namespace lazaret::quarantine {
namespace {

constexpr std::size_t kFlushBytes = 256 << 10;
constexpr std::size_t kMaxSafeDigits = 11;  // from twelve on, a spreadsheet shows an exponent

constexpr std::string_view kPageHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 10pt/1.4 system-ui, sans-serif; color: #1a1d21; max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 16pt } h2 { font-size: 11pt; margin: 1.6em 0 .4em; break-after: avoid }
table { border-collapse: collapse; width: 100% } tr { break-inside: avoid }
th, td { text-align: left; vertical-align: top; padding: .25em .6em; border-bottom: 1px solid #d5d9de }
th { border-bottom-color: #1a1d21 } td { white-space: pre-wrap; overflow-wrap: anywhere }
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums } .marked { font-weight: 700 }
@page { margin: 15mm } @media print { body { margin: 0; max-width: none } }
</style>
)";

bool needs_guard(std::string_view text) {
  if (text.empty()) return false;
  if (std::ranges::all_of(text, formats::is_digit)) {
    return text.size() > kMaxSafeDigits || (text.size() > 1 && text[0] == '0');
  }
  if (!formats::is_ascii_letter(text[0])) return true;
  auto rest = text;
  const bool is_like_a_date =
      formats::date_parts::take_month_name(rest) && std::ranges::any_of(rest, formats::is_digit);
  return is_like_a_date || formats::equals_ignoring_case(text, "true") ||
         formats::equals_ignoring_case(text, "false");
}

class TextWriter : public TableWriter {
 public:
  explicit TextWriter(formats::ByteSink sink) : sink_(std::move(sink)) {}
  void finish() override { sink_(std::exchange(text_, {})); }

 protected:
  void write(std::string_view text) {
    if (text_.append(text).size() >= kFlushBytes) sink_(std::exchange(text_, {}));
  }

  int tables_ = 0;

 private:
  formats::ByteSink sink_;
  std::string text_;
};

class CsvWriter final : public TextWriter {
 public:
  using TextWriter::TextWriter;

  void begin_table(const std::string& /*name*/, const std::vector<std::string>& headers) override {
    write(tables_++ == 0 ? "\uFEFF" : "\r\n");  // without the mark, Excel does not take it for UTF-8
    std::vector<TableCell> cells;
    cells.reserve(headers.size());
    for (const auto& header : headers) cells.push_back({header});
    add_row(cells);
  }

  void add_row(const std::vector<TableCell>& cells) override {
    std::string line;
    for (const auto& [text, kind, is_marked] : cells) {
      // Semicolons and tabs too, for a spreadsheet that splits at those.
      const bool is_quoted = text.find_first_of(",;\t\"\r\n") != std::string::npos;
      line.append(is_quoted ? "\"" : "").append(kind == TableCell::kText && needs_guard(text) ? "'" : "");
      for (const char c : text) line.append(c == '"' ? 2 : 1, c);
      line += is_quoted ? "\"," : ",";
    }
    line.back() = '\r';
    write(line + '\n');
  }
};

std::string escape(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : std::string(1, c);
  }
  return escaped;
}

class HtmlWriter final : public TextWriter {
 public:
  HtmlWriter(formats::ByteSink sink, const std::string& title) : TextWriter(std::move(sink)) {
    write(fmt::format("{0}<title>{1}</title>\n<h1>{1}</h1>\n", kPageHead, escape(title)));
  }

  void begin_table(const std::string& name, const std::vector<std::string>& headers) override {
    write(fmt::format("{}<h2>{}</h2>\n<table>\n", tables_++ > 0 ? "</table>\n" : "", escape(name)));
    headers_ = headers;
  }

  // A header is aligned as the cells below it are, so it waits for them.
  void add_row(const std::vector<TableCell>& cells) override {
    const auto classes = [](const TableCell& cell) {
      return std::string(cell.kind == TableCell::kFigure ? "figure" : "");
    };
    if (!headers_.empty()) write("<thead><tr>");
    for (std::size_t column = 0; column < headers_.size(); ++column) {
      write(fmt::format(R"(<th class="{}">{}</th>)", classes(cells.at(column)), escape(headers_[column])));
    }
    write(std::exchange(headers_, {}).empty() ? "<tr>" : "</tr></thead>\n<tr>");
    for (const auto& cell : cells) {
      write(fmt::format(
          R"(<td class="{}{}">{}</td>)", classes(cell), cell.is_marked ? " marked" : "",
          escape(cell.kind == TableCell::kFigure ? formats::with_thousands(cell.text) : cell.text)));
    }
    write("</tr>\n");
  }

  void finish() override {
    write("</table>\n</html>\n");
    TextWriter::finish();
  }

 private:
  std::vector<std::string> headers_;
};

}  // namespace

std::unique_ptr<TableWriter> write_csv(formats::ByteSink sink) {
  return std::make_unique<CsvWriter>(std::move(sink));
}

std::unique_ptr<TableWriter> write_html(formats::ByteSink sink, const std::string& title) {
  return std::make_unique<HtmlWriter>(std::move(sink), title);
}

std::string_view without_guard(std::string_view text) { return text.substr(text.starts_with('\'') ? 1 : 0); }

}  // namespace lazaret::quarantine
