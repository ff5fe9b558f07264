// An open file that is closed at the end of its scope. It never follows a symbolic link, nor waits to open.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <utility>

namespace lazaret::cli {

class Descriptor {
 public:
  Descriptor(const std::filesystem::path& path, int flags, mode_t mode = 0666)
      : fd_(open(path.c_str(), flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, mode)),
        error_(fd_ < 0 ? errno : 0) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)), error_(other.error_) {}
  ~Descriptor() {
    if (fd_ >= 0) close(fd_);
  }

  int fd() const { return fd_; }

  // Why it could not be opened, or 0.
  int error() const { return error_; }

 private:
  int fd_;
  int error_;
};

}  // namespace lazaret::cli
