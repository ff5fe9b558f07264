// Whether a file that someone else is writing is complete.
//
// Only its writer knows, so this asks for every sign that there is: the file has stopped changing, no program
// has it open for writing, no spreadsheet has locked it, and its text ends where a line does. Time is taken
// from this machine's steady clock and never from the file, as a file server's clock may be anywhere.
#pragma once

#include <sys/stat.h>

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace lazaret::cli {

// Hidden files, lock files, and the names that programs give to what they have not finished.
bool is_temporary_name(std::string_view name);

// One file, followed from look to look.
class Arrival {
 public:
  struct Rules {
    // With either of these two, a file is also taken where its writers cannot be seen.
    std::optional<std::chrono::duration<double>> settle;
    bool is_announced = false;  // the sender says when it is complete
    bool any_ending = false;
  };

  enum class State {
    kGone,
    kSettling,  // only time is wanting
    kHeld,      // someone must do something first
    kUnfit,     // it has settled, and is not a file that can be read
    kComplete,
  };

  struct Finding {
    State state;
    std::string why;  // a sentence, where there is something to tell
  };

  // Throws std::system_error if the file system fails.
  Finding look(const std::filesystem::path& path, const Rules& rules);

  // Since the first look.
  bool has_changed() const { return has_changed_; }

  // Whether the file that was last looked at, with nothing written since, now has this path.
  bool is_at(const std::filesystem::path& path) const;

 private:
  std::optional<struct stat> seen_;
  std::chrono::steady_clock::time_point quiet_since_;
  bool has_changed_ = false;
};

}  // namespace lazaret::cli
