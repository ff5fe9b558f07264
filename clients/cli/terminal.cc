#include "clients/cli/terminal.h"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <optional>

#include "batch/formats/text.h"
#include "protos/wire.h"

namespace lazaret::cli {
namespace {

std::optional<std::string> diverted;  // during printed_by()

void write_line(std::FILE* to, std::string line) {
  line += '\n';
  if (to == stdout && diverted) return void(*diverted += line);
  std::fwrite(line.data(), 1, line.size(), to);
}

}  // namespace

std::string visible(std::string_view text) {
  const std::string valid = formats::excerpt(text, text.size());
  const auto byte = [&](std::size_t at) {
    return static_cast<unsigned char>(at < valid.size() ? valid[at] : 0);
  };
  std::string shown;
  for (std::size_t at = 0; at < valid.size(); ++at) {
    const unsigned three = (byte(at) & 0xf) << 12 | (byte(at + 1) & 0x3f) << 6 | (byte(at + 2) & 0x3f);
    if (byte(at) < ' ' || byte(at) == 0x7f) {
      shown += byte(at) == '\n'   ? "\\n"
               : byte(at) == '\t' ? "\\t"
               : byte(at) == '\r' ? "\\r"
                                  : fmt::format("\\x{:02x}", byte(at));
    } else if (byte(at) == 0xc2 && byte(at + 1) < 0xa0) {
      shown += fmt::format("\\u{:04x}", byte(++at));
    } else if (byte(at) == 0xe2 &&
               ((three >= 0x2028 && three <= 0x202e) || (three >= 0x2066 && three <= 0x2069))) {
      shown += fmt::format("\\u{:04x}", three);
      at += 2;
    } else {
      shown += valid[at];
    }
  }
  return shown;
}

void print(std::string_view line) { write_line(stdout, visible(line)); }

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(std::min(text.size(), lines.back().size() + 1))) {
    lines.push_back(text.substr(0, text.find('\n')));
  }
  return lines;
}

void print_lines(std::string_view text) {
  if (isatty(STDOUT_FILENO) == 0) return void(std::fwrite(text.data(), 1, text.size(), stdout));
  for (const auto line : lines_of(text)) print(line.substr(0, line.find_last_not_of('\r') + 1));
}

void tell(std::string_view message) {
  std::fflush(stdout);
  const char* indent = "";
  for (const auto line : lines_of(message)) {
    write_line(stderr, std::exchange(indent, "  ") + visible(formats::trim(line)));
  }
}

void print_json(const google::protobuf::Message& message) { write_line(stdout, wire::to_json(message)); }

std::string printed_by(const std::function<void()>& show) {
  diverted.emplace();
  try {
    show();
  } catch (const std::exception&) {
    diverted.reset();
    throw;
  }
  return *std::exchange(diverted, std::nullopt);
}

Table::Table(std::vector<std::string> headers, std::string indent)
    : indent_(std::move(indent)), widths_(headers.size()) {
  for (auto& header : headers) {
    is_figure_.push_back(header.starts_with('>'));
    header.erase(0, is_figure_.back() ? 1 : 0);
  }
  if (!std::ranges::all_of(headers, &std::string::empty)) add(std::move(headers));
}

void Table::add(std::vector<std::string> cells) {
  for (std::size_t column = 0; column < cells.size(); ++column) {
    cells[column] = visible(cells[column]);
    widths_.at(column) = std::max(widths_[column], formats::count_characters(cells[column]));
  }
  rows_.push_back(std::move(cells));
}

void Table::flush() {
  for (const auto& row : std::exchange(rows_, {})) {
    std::string line = indent_;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths_[column] - formats::count_characters(row[column]), ' ');
      line += (is_figure_[column] ? padding + row[column] : row[column] + padding) + "  ";
    }
    write_line(stdout, line.erase(line.find_last_not_of(' ') + 1));
  }
}

std::string figure(std::int64_t count) { return formats::with_thousands(std::to_string(count)); }

std::string figure(const std::string& decimal) { return formats::with_thousands(decimal); }

std::string money(const std::string& decimal, const std::string& currency) {
  return decimal.empty() ? "unknown" : figure(decimal) + (currency.empty() ? "" : " " + currency);
}

std::string money(const google::protobuf::RepeatedPtrField<v1::Money>& amounts) {
  std::string text;
  for (const auto& one : amounts) text += (text.empty() ? "" : ", ") + money(one.amount(), one.currency());
  return text;
}

std::string when(const google::protobuf::Timestamp& time) {
  return google::protobuf::util::TimeUtil::ToString(time)
             .substr(0, sizeof("2026-01-31T09:30:00") - 1)
             .replace(10, 1, " ") +
         " UTC";
}

std::string count_of(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", figure(count), noun, count == 1 ? "" : "s");
}

bool confirm(std::string_view question) {
  std::fflush(stdout);
  fmt::print(stderr, "{} [y/N] ", question);
  std::string answer;
  std::getline(std::cin, answer);
  if (isatty(STDIN_FILENO) == 0) std::fputc('\n', stderr);  // nobody typed one
  return formats::read_boolean(formats::trim(answer)) == true;
}

}  // namespace lazaret::cli
