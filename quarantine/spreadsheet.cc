#include "quarantine/spreadsheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "batch/formats/text.h"
#include "batch/import/layout.h"
#include "quarantine/proposals.h"
#include "quarantine/table_writer.h"

namespace lazaret::quarantine {
namespace {

using imports::Column;

// No field can have the first name, and none is likely to have the others.
constexpr const char* kLineHeader = imports::kLineColumn;
constexpr const char* kProblemsHeader = "lazaret_problems";
constexpr const char* kCheckHeader = "lazaret_check";

constexpr std::size_t kRowsAtOnce = 5000;
constexpr int kMaxResults = 100'000;

// Each field as the table would get it, or as the file has it where that is unreadable.
std::vector<TableCell> cells_of(CaseReader& reader, const Case& one) {
  const auto& recipe = *reader.recipe();
  const int version = CaseReader::version_for(one.standing.changes());
  imports::Item item;
  reader.read(one, one.standing.changes(), version, item);
  const auto bad_fields = one.fields();
  std::vector<TableCell> cells;
  for (const auto& field : recipe.layout.fields()) {
    const Column& column = recipe.column_of(cells.size());
    const auto place = reader.recipe(version)->find_field(field.name());
    const bool is_value = place && item.value.is_readable(*place) && (column.is_number() || column.is_time());
    cells.push_back({place ? formats::excerpt(item.value.value(*place), kMaxCellCharacters) : "",
                     is_value ? TableCell::kValue : TableCell::kText,
                     std::ranges::count(bad_fields, field.name()) > 0});
  }
  return cells;
}

std::string check_of(ManifestId manifest, const Case& one) {
  return fmt::format("m{}-l{}-{}", batch::number_of(manifest), one.line(), Etag(manifest).add(one).finish());
}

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
  return meanings.empty() ? std::string(cell.text) : *meanings.begin();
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
    CaseQuery query{desk_.manifest().id};
    for (const auto& [line, row] : rows_) query.filter.add_lines(line);
    for (auto cases = rows_.empty() ? std::vector<FoundCase>() : next_cases(desk_.transaction(), query);
         !cases.empty(); cases = next_cases(desk_.transaction(), query)) {
      for (const Case& one : cases) compare(one, rows_.at(one.line()));
    }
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

std::int64_t export_rejections(store::Transaction& transaction, const Manifest& manifest,
                               const v1::ExportRejectionsRequest& request, const formats::ByteSink& sink) {
  CaseReader reader(transaction, manifest);
  const auto out = request.format() == v1::ExportRejectionsRequest::CSV ? write_csv(sink) : write_xlsx(sink);
  std::vector<std::string> headers = {kLineHeader};
  for (const auto& field : manifest.layout().fields()) headers.push_back(field.name());
  headers.insert(headers.end(), {kProblemsHeader, kCheckHeader});
  out->begin_table("Rejections", headers);

  CaseQuery query{manifest.id, {}, request.filter()};
  if (query.filter.states().empty()) query.filter.add_states(v1::Rejection::OPEN);
  std::int64_t count = 0;
  for (auto cases = next_cases(transaction, query); !cases.empty(); cases = next_cases(transaction, query)) {
    for (const Case& one : cases) {
      if (!reader.matches(one, query.filter.where())) continue;
      std::string problems;
      for (const auto& problem : one.standing.problems()) {
        problems += (problems.empty() ? "" : " ") + problem.message();
      }
      auto cells = cells_of(reader, one);
      cells.insert(cells.begin(), {std::to_string(one.line()), TableCell::kFigure});
      cells.insert(cells.end(), {{problems}, {check_of(manifest.id, one)}});
      out->add_row(cells);
      ++count;
    }
  }
  out->finish();
  return count;
}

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
