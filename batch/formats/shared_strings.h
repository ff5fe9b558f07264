// The text of a workbook's cells, which is mostly kept once in a table that the cells point into.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "batch/formats/zip_archive.h"

namespace lazaret::formats {

// Appends `stored` with each _xHHHH_ turned back into the character that XML could not hold.
void append_unescaped(std::string& out, std::string_view stored);

// Appends to the text of one cell. Throws FormatError past kMaxRecordBytes.
void append_cell_text(std::string& text, std::string_view piece);

// Gathers one shared or inline string from the XML inside it: its runs joined, its phonetic guides left out.
class RichText {
 public:
  void clear();
  void open(std::string_view name);
  void close(std::string_view name);
  void text(std::string_view piece);

  const std::string& value() const { return value_; }

 private:
  bool in_run_ = false;
  bool in_guide_ = false;
  std::string run_;
  std::string unescaped_run_;
  std::string value_;
};

// All in one arena, at four bytes a string beyond their text.
class SharedStrings {
 public:
  SharedStrings() = default;

  // Throws FormatError past kMaxSharedStringBytes.
  SharedStrings(ZipArchive& archive, std::string_view part);

  std::size_t size() const { return ends_.size(); }
  std::string_view operator[](std::size_t index) const;

 private:
  class Handler;
  void add(std::string_view text);

  std::string arena_;
  std::deque<std::uint32_t> ends_;
};

}  // namespace lazaret::formats
