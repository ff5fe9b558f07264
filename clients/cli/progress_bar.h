// A progress bar on standard error, if that is a terminal. It leaves nothing behind.
#pragma once

#include <cstdint>
#include <string_view>

namespace lazaret::cli {

class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar();

  void show(std::string_view label, std::uint64_t done, std::uint64_t total,
            std::string_view note = "") const;

 private:
  bool is_visible_;
};

}  // namespace lazaret::cli
