// What the tests of file readers share: records that own their text, sources that misbehave, and the promises
// that every reader makes.
#pragma once

#include <algorithm>
#include <ostream>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "batch/formats/format_error.h"
#include "batch/formats/record_reader.h"

namespace lazaret::harness {

using Cells = std::vector<std::string>;

struct KeptRecord {
  std::int64_t line = 0;
  std::string raw;
  Cells cells;
  formats::Flaw flaw = formats::Flaw::kNone;

  friend bool operator==(const KeptRecord&, const KeptRecord&) = default;
  friend std::ostream& operator<<(std::ostream& out, const KeptRecord& record) {
    out << "line " << record.line << ", flaw " << static_cast<int>(record.flaw) << ", raw <" << record.raw
        << ">:";
    for (const std::string& cell : record.cells) out << " <" << cell << ">";
    return out;
  }
};

using Records = std::vector<KeptRecord>;

inline KeptRecord keep(const formats::Record& record) {
  KeptRecord kept{record.line, std::string(record.raw), {}, record.flaw};
  for (const formats::Cell& cell : record.cells) kept.cells.emplace_back(cell.text);
  return kept;
}

inline Records read_records(std::string_view bytes, const formats::Dialect& dialect = {},
                            formats::Position from = {}) {
  formats::MemorySource source(bytes);
  const auto reader = formats::open_reader(source, dialect, from);
  Records records;
  for (formats::Record record; reader->next(record);) records.push_back(keep(record));
  return records;
}

// Hands over a few bytes at a time.
class TricklingSource final : public formats::ByteSource {
 public:
  TricklingSource(std::string_view bytes, unsigned seed) : whole_(bytes), random_(seed) {}

  std::uint64_t size() const override { return whole_.size(); }
  std::size_t read(std::uint64_t offset, std::span<char> into) override {
    return whole_.read(offset, into.first(std::min<std::size_t>(into.size(), 1 + random_() % 13)));
  }

 private:
  formats::MemorySource whole_;
  std::minstd_rand random_;
};

struct SourceFailure : std::runtime_error {
  SourceFailure() : std::runtime_error("the source failed") {}
};

// Throws SourceFailure while `failing` is set.
class FailingSource final : public formats::ByteSource {
 public:
  explicit FailingSource(std::string_view bytes) : whole_(bytes) {}

  std::uint64_t size() const override { return whole_.size(); }
  std::size_t read(std::uint64_t offset, std::span<char> into) override {
    if (failing) throw SourceFailure();
    return whole_.read(offset, into);
  }

  bool failing = false;

 private:
  formats::MemorySource whole_;
};

// The message of the FormatError that `action` throws, or "not refused".
template <typename Action>
std::string refusal_of(const Action& action) {
  try {
    action();
  } catch (const formats::FormatError& error) {
    return error.what();
  }
  return "not refused";
}

// Which promise of record_reader.h does not hold for this file, or an empty string. It resumes at about one
// record in `resume_every`, as that costs a block each time.
inline std::string find_broken_promise(std::string_view bytes, const formats::Dialect& dialect, unsigned seed,
                                       unsigned resume_every = 1) {
  const Records records = read_records(bytes, dialect);
  TricklingSource source(bytes, seed);
  const auto reader = formats::open_reader(source, dialect);
  formats::MemorySource whole(bytes);
  std::minstd_rand random(seed);
  formats::Record record;

  for (const KeptRecord& expected : records) {
    const auto broken = [&](const char* what) {
      return what + (" at line " + std::to_string(expected.line));
    };
    const formats::Position start = reader->position();
    if (!reader->next(record) || keep(record) != expected) return broken("short reads change the record");
    const formats::Position end = reader->position();
    if (start.line != expected.line || end.line <= start.line || end.offset <= start.offset ||
        bytes.substr(start.offset, end.offset - start.offset).find(expected.raw) == std::string_view::npos) {
      return broken("the position is not that of the raw bytes");
    }
    if (random() % resume_every == 0) {
      const auto resumed = formats::open_reader(whole, dialect, start);
      if (!resumed->next(record) || keep(record) != expected || resumed->position() != end) {
        return broken("resuming changes the record");
      }
    }
    const Records alone = read_records(expected.raw, dialect);
    const bool blank =
        std::ranges::all_of(expected.cells, [](const std::string& cell) { return cell.empty(); });
    if (alone.empty()
            ? !blank
            : alone.size() != 1 || alone[0].cells != expected.cells || alone[0].flaw != expected.flaw) {
      return broken("the raw bytes alone read differently");
    }
  }
  if (reader->next(record)) return "short reads add a record";
  return read_records(bytes, dialect, reader->position()).empty() ? "" : "resuming at the end adds a record";
}

}  // namespace lazaret::harness
