#include "batch/import/header.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "batch/formats/amount.h"
#include "batch/formats/date.h"
#include "batch/formats/text.h"

namespace lazaret::imports {
namespace {

using formats::Flaw;
using formats::Record;

constexpr int kMaxLinesAboveHeader = 1000;
constexpr std::uint64_t kMaxBytesAboveHeader = 2 << 20;

struct Line {
  std::int64_t number;
  std::vector<std::string> cells;
  Flaw flaw;
  formats::Position next;

  std::size_t filled() const { return cells.size() - std::ranges::count(cells, ""); }
};

// The top of the file under one separator, without its blank lines.
struct Candidate {
  formats::Dialect dialect;
  std::vector<Line> lines;
  const Line* header = nullptr;
  std::size_t matches = 0;
  std::size_t regularity = 0;  // the most lines that split into one number of cells, other than one
};

std::vector<Line> read_top(formats::ByteSource& text, const formats::Dialect& dialect, formats::Position from,
                           std::int64_t header_line) {
  std::vector<Line> lines;
  const auto reader = formats::open_reader(text, dialect, from);
  for (Record record; reader->next(record);) {
    if (record.line >= header_line && !is_blank(record)) {
      Line& line = lines.emplace_back(Line{record.line, {}, record.flaw, reader->position()});
      for (const auto& cell : record.cells) line.cells.emplace_back(formats::trim(cell.text));
    }
    if (lines.size() > kMaxLinesAboveHeader ||
        (!lines.empty() && reader->position().offset > lines[0].next.offset + kMaxBytesAboveHeader)) {
      break;
    }
  }
  return lines;
}

// Excel's way of stating the separator, on a first line of its own.
std::optional<char> take_sep_line(formats::ByteSource& text, formats::Dialect dialect,
                                  formats::Position& from) {
  dialect.delimiter = '\x01';
  const auto reader = formats::open_reader(text, dialect);
  Record record;
  if (!reader->next(record)) return std::nullopt;
  const auto line = record.cells[0].text;
  if (line.size() < 5 || !formats::equals_ignoring_case(line.substr(0, 4), "sep=") ||
      line.find_first_not_of(line[4], 4) != std::string_view::npos) {
    return std::nullopt;
  }
  from = reader->position();
  return line[4];
}

bool is_word(const std::string& cell) {
  return !formats::read_amount(cell, formats::DecimalMark::kPoint) &&
         !formats::read_amount(cell, formats::DecimalMark::kComma) &&
         !formats::read_moment(cell, formats::DateOrder::kDayFirst) &&
         !formats::read_moment(cell, formats::DateOrder::kMonthFirst);
}

void choose_by_names(Candidate& candidate, const std::vector<Source>& wanted) {
  std::multimap<std::string, const Source*> sources;
  for (const auto& source : wanted) {
    for (const auto& header : source.headers) sources.emplace(formats::fold_name(header), &source);
  }
  for (const Line& line : candidate.lines) {
    std::set<const Source*> named;
    for (const auto& cell : line.cells) {
      const auto [begin, end] = sources.equal_range(formats::fold_name(cell));
      for (auto match = begin; match != end; ++match) {
        if (!match->first.empty() || std::ranges::count(match->second->headers, cell) > 0) {
          named.insert(match->second);
        }
      }
    }
    if (named.size() > candidate.matches) {
      std::tie(candidate.header, candidate.matches) = std::pair(&line, named.size());
    }
    if (candidate.matches == wanted.size()) return;
  }
}

// A title or a line of a preamble has far fewer cells than the records, and a record has numbers or dates.
void choose_by_looks(Candidate& candidate) {
  std::vector<std::size_t> filled;
  filled.reserve(candidate.lines.size());
  for (const Line& line : candidate.lines) filled.push_back(line.filled());
  std::ranges::sort(filled);
  const std::size_t full = filled.empty() ? 0 : filled[filled.size() * 9 / 10];
  for (const Line& line : candidate.lines) {
    if (line.filled() * 3 < full * 2 || (line.filled() == 1 && full > 1)) continue;
    const auto words =
        std::ranges::count_if(line.cells, [](const auto& cell) { return !cell.empty() && is_word(cell); });
    const std::size_t best = candidate.header != nullptr ? candidate.header->filled() : 0;
    if (static_cast<std::size_t>(words) == line.filled()) {
      if (line.filled() > best) candidate.header = &line;
    } else if (best > 0 && (line.filled() >= full || line.filled() > best)) {
      return;  // the records have begun
    }
  }
}

std::size_t measure_regularity(const std::vector<Line>& lines) {
  std::map<std::size_t, std::size_t> lines_by_width;
  std::size_t best = 0;
  for (const Line& line : lines) {
    if (line.cells.size() > 1 && line.flaw != Flaw::kBrokenQuote) {
      best = std::max(best, ++lines_by_width[line.cells.size()]);
    }
  }
  return best;
}

// Under a header of one column, the separator is whichever splits nothing: "1,200.00" is then one value.
auto merit(const Candidate& candidate) {
  const bool is_one_column = candidate.matches > 0 && candidate.header->cells.size() == 1;
  const auto regularity = static_cast<std::int64_t>(candidate.regularity);
  return std::tuple(candidate.matches, !is_one_column, is_one_column ? -regularity : regularity,
                    candidate.header != nullptr ? candidate.header->cells.size() : 0);
}

void refuse_if_not_text(const Line& line, const std::string& encoding) {
  if (line.flaw == Flaw::kNul) {
    throw Refusal(
        Refusal::kUnreadableFile,
        fmt::format("Line {} holds NUL bytes, so this is not {} text. If it is UTF-16, set `encoding` "
                    "(--set file.encoding=utf-16le). Otherwise it is a binary file: save it as CSV or xlsx.",
                    line.number, encoding));
  }
  if (line.flaw == Flaw::kUndecodable) refuse_undecodable(line.number, encoding);
}

}  // namespace

void refuse_undecodable(std::int64_t line, const std::string& encoding) {
  throw Refusal(Refusal::kUnreadableFile,
                fmt::format("Line {} is not {} text. Set `encoding` to the file's own, as in --set "
                            "file.encoding=windows-1252. If it is not a text file, save it as CSV or xlsx.",
                            line, encoding));
}

bool is_blank(const Record& record) {
  constexpr std::size_t kShortestRule = 20;
  if (record.cells.size() == 1) {
    const auto line = formats::trim(record.cells[0].text);
    if (line.size() >= kShortestRule && line.find_first_not_of("-=_") == std::string_view::npos) return true;
  }
  return std::ranges::all_of(record.cells, [](const auto& cell) { return formats::trim(cell.text).empty(); });
}

int Header::find(const Source& source) const {
  if (source.number > 0) return source.number;
  for (const bool exactly : {true, false}) {
    for (const auto& header : source.headers) {
      const auto key = [&](const std::string& name) {
        return exactly ? std::string(formats::trim(name)) : formats::fold_name(name);
      };
      const auto sought = key(header);
      std::vector<int> columns;
      for (std::size_t index = 0; index < names.size() && !sought.empty(); ++index) {
        if (key(names[index]) == sought) columns.push_back(static_cast<int>(index) + 1);
      }
      if (columns.size() == 1) return columns[0];
      if (columns.empty()) continue;
      throw Refusal(
          Refusal::kLayoutMismatch,
          fmt::format(
              R"(On line {}, columns {} ("{}") and {} ("{}") could each be "{}". Give the field's `from` as a column's number, or rename one.)",
              line, columns[0], formats::excerpt(names[columns[0] - 1]), columns[1],
              formats::excerpt(names[columns[1] - 1]), formats::excerpt(header)));
    }
  }
  return 0;
}

Header find_header(formats::ByteSource& text, const formats::Dialect& dialect, const FileRules& rules,
                   const std::vector<Source>& wanted) {
  formats::Position from;
  std::string delimiters = ",";
  if (!dialect.sheet && dialect.widths.empty()) {
    const auto in_file = take_sep_line(text, dialect, from);
    const auto stated = rules.delimiter ? rules.delimiter : in_file;
    delimiters = stated ? std::string(1, *stated) : ",;\t|";
  }

  std::optional<Candidate> best;
  for (const char delimiter : delimiters) {
    Candidate candidate{dialect};
    candidate.dialect.delimiter = delimiter;
    candidate.lines = read_top(text, candidate.dialect, from, rules.header_line);
    candidate.regularity = measure_regularity(candidate.lines);
    if (rules.header_line > 0 && !candidate.lines.empty()) {
      candidate.lines.resize(candidate.lines[0].number == rules.header_line ? 1 : 0);
    }
    if (rules.header != false) {
      wanted.empty() ? choose_by_looks(candidate) : choose_by_names(candidate, wanted);
    }
    if (candidate.header == nullptr && !candidate.lines.empty() &&
        (rules.header_line > 0 || rules.header == true)) {
      candidate.header = candidate.lines.data();
    }
    if (!best || merit(candidate) > merit(*best)) best = std::move(candidate);
    if (best->matches == wanted.size() && best->matches > 1) break;
  }

  if (best->header == nullptr) {
    if (best->lines.empty()) {
      throw Refusal(
          Refusal::kUnreadableFile,
          rules.header_line > 0
              ? fmt::format("There is no header on line {}, where `header_line` puts it.", rules.header_line)
              : "The file is empty: it has no header and no records.");
    }
    // In a file with no header, one record that does not decode is only a rejection.
    if (best->lines[0].flaw == Flaw::kNul || rules.header != false) {
      refuse_if_not_text(best->lines[0], dialect.encoding);
    }
    return {.dialect = best->dialect, .data = from};
  }
  refuse_if_not_text(*best->header, dialect.encoding);
  return {best->dialect, best->header->number, best->header->cells, best->header->next, best->matches};
}

std::string describe_first_line(formats::ByteSource& text, const formats::Dialect& dialect) {
  const auto lines = read_top(text, dialect, {}, 0);
  if (lines.empty()) return "The file is empty.";
  return fmt::format("Line {} has: {}", lines[0].number,
                     formats::excerpt(fmt::format("{}", fmt::join(lines[0].cells, ", ")), 400));
}

}  // namespace lazaret::imports
