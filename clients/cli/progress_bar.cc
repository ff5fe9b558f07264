#include "clients/cli/progress_bar.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

namespace lazaret::cli {
namespace {

constexpr std::uint64_t kWidth = 24;
constexpr const char* kClearLine = "\r\x1b[K";

}  // namespace

ProgressBar::ProgressBar() : is_visible_(isatty(STDERR_FILENO) == 1) {}

ProgressBar::~ProgressBar() {
  if (is_visible_) std::fputs(kClearLine, stderr);
}

void ProgressBar::show(std::string_view label, std::uint64_t done, std::uint64_t total,
                       std::string_view note) const {
  if (!is_visible_) return;
  const std::uint64_t percent = total == 0 ? 0 : std::min(done, total) * 100 / total;
  fmt::print(stderr, "{}{:<9} [{:<{}}] {:>3}%  {}", kClearLine, label,
             std::string(percent * kWidth / 100, '#'), kWidth, percent, note);
}

}  // namespace lazaret::cli
