// Fixed-width records, measured in characters (code points).
#include <unicode/utf8.h>

#include "batch/formats/line_end.h"
#include "batch/formats/splitter.h"
#include "batch/formats/text_window.h"

namespace lazaret::formats {
namespace {

// The index that lies `count` characters on, or at the end of the line if that comes first.
std::size_t advance(std::string_view text, std::size_t index, std::size_t count) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (; count > 0 && index < text.size() && !is_line_end(text[index]); --count) {
    U8_FWD_1(bytes, index, text.size());  // NOLINT(bugprone-inc-dec-in-conditions): inside ICU
  }
  return index;
}

class FixedWidthSplitter final : public Splitter {
 public:
  explicit FixedWidthSplitter(const Dialect& dialect)
      : widths_(dialect.widths), record_length_(dialect.record_length) {}

  Split split(std::string_view text, bool /*last*/, std::vector<Cell>& cells) override {
    const std::size_t length =
        record_length_ == 0 ? find_line_end(text, 0) : advance(text, 0, record_length_);
    std::string_view record = text.substr(0, length);
    record = record.substr(0, record.find_last_not_of(kCtrlZ) + 1);

    cells.clear();
    std::size_t start = 0;
    for (const std::size_t width : widths_) {
      const std::size_t end = advance(record, start, width);
      cells.push_back({record.substr(start, end - start)});
      start = end;
    }
    if (start < record.size() || cells.empty()) cells.push_back({record.substr(start)});
    return {.length = length};
  }

 private:
  std::vector<std::size_t> widths_;
  std::size_t record_length_;
};

}  // namespace

std::unique_ptr<Splitter> make_fixed_width_splitter(const Dialect& dialect) {
  return std::make_unique<FixedWidthSplitter>(dialect);
}

}  // namespace lazaret::formats
