#include "batch/import/pattern.h"

#include <re2/re2.h>

namespace lazaret::imports {

Pattern::Pattern(const std::string& expression)
    : expression_(std::make_shared<RE2>(expression, RE2::Quiet)),
      anchors_itself_(expression.starts_with('^') || expression.starts_with("(?i)^") ||
                      (expression.ends_with('$') && !expression.ends_with("\\$"))) {}

const std::string& Pattern::error() const { return expression_->error(); }

bool Pattern::matches(std::string_view text) const {
  const re2::StringPiece piece(text.data(), text.size());
  return anchors_itself_ ? RE2::PartialMatch(piece, *expression_) : RE2::FullMatch(piece, *expression_);
}

}  // namespace lazaret::imports
