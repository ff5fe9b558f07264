#include "quarantine/sheet_edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "batch/formats/text.h"
#include "batch/import/layout.h"
#include "quarantine/proposals.h"
#include "quarantine/spreadsheet.h"

namespace lazaret::quarantine {
namespace {

using imports::Column;

constexpr std::size_t kRowsAtOnce = 5000;
constexpr int kMaxResults = 100'000;

// What a number or a date could mean, in any locale, as it would be typed.
std::set<std::string> meanings_of(const formats::Cell& cell, const Column& column) {
  std::set<std::string> meanings;
  for (const auto mark : {formats::DecimalMark::kPoint, formats::DecimalMark::kComma}) {
    auto amount = column.is_number() && (!cell.native || mark == formats::DecimalMark::kPoint)
                      ? read_amount(cell.text, mark)
                      : std::nullopt;
    if (!amount || amount->side != formats::Side::kNone || !amount->symbol.empty()) continue;
    if (cell.native && column.scale) {
      amount->value = amount->value.snapped(*column.scale).value_or(amount->value);
    }
    meanings.insert(amount->value.text());
  }
  for (const auto order : {formats::DateOrder::kDayFirst, formats::DateOrder::kMonthFirst}) {
    const auto moment = column.is_time() ? read_moment(cell.text, order) : std::nullopt;
    if (!moment) continue;
    std::string text;
    const auto utc = moment->offset_seconds ? to_utc(*moment) : *moment;
    column.kind == Column::kDate && moment->microseconds == 0 ? moment->append_date(text)
                                                              : utc.append_timestamp(text);
    meanings.insert(text + (moment->offset_seconds && column.kind != Column::kDate ? "+00" : ""));
  }
  return meanings;
}

// What a spreadsheet may do to text that nobody touched.
std::string loosely(std::string_view text) {
  std::string loose(formats::trim(text));
  std::erase_if(loose, [](unsigned char c) { return c < ' '; });
  return loose;
}

// Empty if the cell was not edited. Throws a Refusal if it is unclear what was meant.
std::optional<std::string> edit_in(formats::Cell cell, bool is_csv, const TableCell& exported,
                                   const Column& column) {
  if (is_csv && cell.text != exported.text) cell.text = without_guard(cell.text);
  if (loosely(cell.text) == loosely(exported.text)) return std::nullopt;
  if (cell.text.find("\uFFFD") != std::string_view::npos) {
    throw Refusal(Refusal::kInvalidCorrection,
                  fmt::format("{} holds bytes that are not text. Save the sheet as xlsx, or as CSV UTF-8.",
                              column.name));
  }
  if (column.kind == Column::kBoolean && formats::read_boolean(cell.text) &&
      formats::read_boolean(cell.text) == formats::read_boolean(exported.text)) {
    return std::nullopt;
  }
  const auto meanings = meanings_of(cell, column);
  const auto before = exported.kind == TableCell::kValue ? meanings_of({exported.text, true}, column)
                                                         : std::set<std::string>();
  // Only a CSV's values are respelled on saving. In a workbook, other text in a cell was typed by someone.
  if (!before.empty() && meanings.contains(*before.begin()) && (is_csv || meanings.size() == 1)) {
    return std::nullopt;
  }
  if (meanings.size() > 1) {
    throw Refusal(Refusal::kInvalidCorrection,
                  fmt::format(R"({}: "{}" could be {}. Type it as one of those.)", column.name,
                              formats::excerpt(cell.text), fmt::join(meanings, " or ")));
  }
  if (meanings.empty()) return std::string(cell.text);
  return (cell.text.starts_with('+') ? "+" : "") + *meanings.begin();
}

class Submission {
 public:
  Submission(Desk& desk, const imports::Header& header, const std::string& reason)
      : desk_(desk), is_csv_(!header.dialect.sheet) {
    request_.set_reason(reason);
    line_column_ = header.find({{kLineHeader}});
    check_column_ = header.find({{kCheckHeader}});
    if (line_column_ == 0 || check_column_ == 0) {
      throw Refusal(Refusal::kLayoutMismatch,
                    fmt::format("This is not a sheet from `export`: it lacks the column {} or {}.",
                                kLineHeader, kCheckHeader));
    }
    for (const auto& field : desk.manifest().layout().fields()) {
      columns_.push_back(header.find({{field.name()}}));
    }
  }

  void add(const formats::Record& record) {
    const auto line = imports::cell_at(record, line_column_).text;
    const auto check = imports::cell_at(record, check_column_).text;
    if (!check.starts_with(fmt::format("m{}-l{}-", desk_.manifest().number(), line)) ||
        record.flaw == formats::Flaw::kBrokenQuote) {
      throw Refusal(
          Refusal::kLayoutMismatch,
          fmt::format(
              "Row {} of the sheet is not a row that was exported from manifest {}. Rows may be sorted "
              "whole or deleted, but not added, and {} and {} must stay as they are.",
              record.line, desk_.manifest().number(), kLineHeader, kCheckHeader));
    }
    Row row{std::string(check)};
    for (const int column : columns_) {
      row.cells.emplace_back(imports::cell_at(record, column).text, imports::cell_at(record, column).native);
    }
    const auto number = std::atoll(std::string(line).c_str());
    if (!seen_.insert(number).second) {
      throw Refusal(Refusal::kLayoutMismatch,
                    fmt::format("Line {} is in the sheet twice. Delete one of its rows.", number));
    }
    rows_.emplace(number, std::move(row));
    if (rows_.size() == kRowsAtOnce) flush();
  }

  v1::SubmitCorrectionsResponse finish() {
    flush();
    std::ranges::sort(*response_.mutable_results(), {}, &v1::SubmitCorrectionsResponse::Result::line);
    return std::move(response_);
  }

 private:
  struct Row {
    std::string check;
    std::vector<std::pair<std::string, bool>> cells;
  };

  void flush() {
    if (rows_.empty()) return;
    CaseQuery query{desk_.manifest().id};
    for (const auto& [line, row] : rows_) query.filter.add_lines(line);
    for_each_page(desk_.transaction(), query, [&](std::span<const FoundCase> cases) {
      for (const Case& one : cases) compare(one, rows_.at(one.line()));
    });
    submit_corrections(desk_, request_, response_);
    request_.clear_corrections();
    rows_.clear();
    if (response_.results_size() > kMaxResults) {
      throw Refusal(Refusal::kInvalidRequest,
                    fmt::format("A sheet may have at most {} edited rows.", kMaxResults));
    }
  }

  void compare(const Case& one, const Row& row) {
    try {
      if (row.check != check_of(desk_.manifest().id, one)) {
        throw Refusal(Refusal::kStaleEtag,
                      fmt::format("It has changed since the export: {} by {}. Export it again.",
                                  one.standing.action(), one.standing.actor()));
      }
      const auto exported = cells_of(desk_.reader(), one);
      v1::SubmitCorrectionsRequest::Correction correction;
      correction.set_line(one.line());
      for (std::size_t field = 0; field < columns_.size(); ++field) {
        const Column& column = desk_.reader().recipe()->column_of(field);
        const auto edit = columns_[field] == 0 ? std::nullopt
                                               : edit_in({row.cells[field].first, row.cells[field].second},
                                                         is_csv_, exported[field], column);
        if (!edit) continue;
        v1::Change& change = *correction.add_changes();
        change.set_kind(v1::Change::SET);
        change.set_field(column.name);
        change.set_value(*edit);
      }
      if (!correction.changes().empty()) *request_.add_corrections() = std::move(correction);
    } catch (const Refusal& refusal) {
      auto& result = *response_.add_results();
      result.set_line(one.line());
      result.set_error_reason(refusal.reason_name());
      result.set_message(refusal.what());
    }
  }

  Desk& desk_;
  const bool is_csv_;
  int line_column_;
  int check_column_;
  std::vector<int> columns_;  // of each field, or 0 if it was deleted
  std::set<std::int64_t> seen_;
  std::map<std::int64_t, Row> rows_;
  v1::SubmitCorrectionsRequest request_;
  v1::SubmitCorrectionsResponse response_;
};

}  // namespace

std::vector<imports::Source> spreadsheet_headers() { return {{{kLineHeader}}, {{kCheckHeader}}}; }

v1::SubmitCorrectionsResponse submit_spreadsheet(Desk& desk, formats::ByteSource& text,
                                                 const v1::Layout& layout, const std::string& reason) {
  require_reason(reason, "A correction");
  const imports::Header header =
      imports::find_header(text, imports::opening_dialect(text, {}, layout), {}, spreadsheet_headers());
  Submission submission(desk, header, reason);
  const auto reader = formats::open_reader(text, header.dialect, header.data);
  for (formats::Record record; reader->next(record);) {
    if (!imports::is_blank(record)) submission.add(record);
  }
  return submission.finish();
}

}  // namespace lazaret::quarantine
