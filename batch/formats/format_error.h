// A file that cannot be read at all, as opposed to a record that is bad. The message is for the person
// who sent the file: it names the cause and what to do about it.
#pragma once

#include <stdexcept>

namespace lazaret::formats {

class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace lazaret::formats
