// Splits the first record of some UTF-8 text into cells. A splitter keeps nothing from one record to the
// next, which is why a reader can resume anywhere.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "batch/formats/record_reader.h"

namespace lazaret::formats {

struct Split {
  // Without the line end. The size of the whole text if what follows that text might change the answer.
  std::size_t length = 0;
  bool spans_lines = false;
  bool broken_quote = false;
};

class Splitter {
 public:
  virtual ~Splitter() = default;

  // `last` says that nothing follows `text`. The cells point into it, or into the splitter until its next
  // call.
  virtual Split split(std::string_view text, bool last, std::vector<Cell>& cells) = 0;
};

std::unique_ptr<Splitter> make_delimited_splitter(const Dialect& dialect);
std::unique_ptr<Splitter> make_fixed_width_splitter(const Dialect& dialect);

}  // namespace lazaret::formats
