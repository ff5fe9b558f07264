// The user's files, on their way to the server. Everything here throws Refused.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

namespace lazaret::client {

// Read from start to end, and refused if it changes meanwhile.
class InputFile {
 public:
  static constexpr std::size_t kPartBytes = 1 << 20;

  explicit InputFile(std::string path);

  std::uint64_t size() const { return at_first_.st_size; }

  // Empty at the end.
  void read(std::string& part);

 private:
  [[noreturn]] void fail(int error) const;

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  struct stat at_first_ = {};
};

// Its SHA-256, in hex.
std::string digest_file(const std::string& path);

}  // namespace lazaret::client
