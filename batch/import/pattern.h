// A definition's regular expression, in RE2's syntax, which takes time in proportion to the text.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace lazaret::imports {

// It must match the whole text, unless it anchors itself with ^ or $.
class Pattern {
 public:
  explicit Pattern(const std::string& expression);

  // Empty if the expression is well formed.
  const std::string& error() const;

  bool matches(std::string_view text) const;

 private:
  std::shared_ptr<const re2::RE2> expression_;
  bool anchors_itself_;
};

}  // namespace lazaret::imports
