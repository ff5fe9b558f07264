// Real child processes, with their output kept in files.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "store/file.h"
#include "tests/harness/json.h"

namespace lazaret::harness {

using Strings = std::vector<std::string>;
using Environment = std::map<std::string, std::string>;

struct Output {
  int status = 0;  // or 128 plus the signal
  std::string out;
  std::string err;

  Json json() const { return Json::parse(out); }
  std::vector<Json> json_lines() const;
};

std::ostream& operator<<(std::ostream& stream, const Output& output);

// Killed at the end of its scope, if it is still running.
class Process {
 public:
  // `environment` is added to this process's own, less its LAZARET_SERVER and LAZARET_TOKEN.
  explicit Process(const Strings& arguments, const Environment& environment = {},
                   const std::string& input = "");
  ~Process();

  pid_t pid() const { return pid_; }
  void signal(int number);
  bool is_running();
  Output wait();

  // So far.
  std::string out() const;
  std::string err() const;

 private:
  store::TemporaryFolder folder_;
  pid_t pid_ = 0;
  std::optional<int> status_;
};

inline Output run(const Strings& arguments, const Environment& environment = {},
                  const std::string& input = "") {
  return Process(arguments, environment, input).wait();
}

// The path of one of our own programs: as it was built, or in the folder that LAZARET_BIN names.
std::string program(const std::string& name);

// Returns as soon as `holds`. Throws, naming `what`, if it still does not after two minutes.
void wait_until(const std::string& what, const std::function<bool()>& holds);

void write_file(const std::filesystem::path& path, std::string_view content);
std::string file_content(const std::filesystem::path& path);

// Public files that are not ours to keep in the project, from the folder in LAZARET_OUTSIDE_DATA. Empty
// without it.
std::optional<std::filesystem::path> outside_data(const std::string& name);

}  // namespace lazaret::harness
