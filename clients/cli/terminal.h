// Writing for people. Everything goes through here, so that no text from a file or a user can move the
// cursor, recolour the screen or pass for a line of ours.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lazaret/v1/rejection.pb.h"

namespace lazaret::cli {

// With control characters, line breaks and the marks that reorder text written as escapes.
std::string visible(std::string_view text);

// One line on standard output.
void print(std::string_view line = "");

// Text with lines of its own, such as a definition. It is passed on exactly, unless it goes to a terminal.
void print_lines(std::string_view text);

// Without their line ends.
std::vector<std::string_view> lines_of(std::string_view text);

// A message on standard error. Lines after its first are indented.
void tell(std::string_view message);

void print_json(const google::protobuf::Message& message);

// The lines that `show` prints, which then do not go to standard output.
std::string printed_by(const std::function<void()>& show);

// Aligned columns. The last is not padded, so it may be long.
class Table {
 public:
  // A header that begins with '>' is that of a column of figures.
  explicit Table(std::vector<std::string> headers, std::string indent = "");

  void add(std::vector<std::string> cells);

  // Prints the rows so far, and the headers the first time.
  void flush();

 private:
  std::string indent_;
  std::vector<bool> is_figure_;
  std::vector<std::size_t> widths_;
  std::vector<std::vector<std::string>> rows_;
};

std::string figure(std::int64_t count);
std::string figure(const std::string& decimal);
std::string money(const std::string& decimal, const std::string& currency);
std::string money(const google::protobuf::RepeatedPtrField<v1::Money>& amounts);
std::string when(const google::protobuf::Timestamp& time);

// "1 record", "1,200 records".
std::string count_of(std::int64_t count, std::string_view noun);

// Asks on standard error, and reads the answer from standard input.
bool confirm(std::string_view question);

}  // namespace lazaret::cli
