// Open files, and small files that must be private and survive a crash whole.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace lazaret::store {

// Closed on exec and at the end of its scope. A file that it creates has mode 0600.
class File {
 public:
  File(const std::filesystem::path& path, int flags);  // throws std::system_error
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  int fd() const { return fd_; }

  // Each throws std::system_error, with the file's name and the cause, such as a full disk.
  void write(std::string_view bytes) const;
  void flush() const;

  // An exclusive lock that ends with this object or with the process. False if another holds it.
  bool try_lock() const;
  void lock() const;

 private:
  const std::filesystem::path path_;
  int fd_;
};

// A private folder that is removed, with all in it, at the end of its scope.
class TemporaryFolder {
 public:
  TemporaryFolder() : TemporaryFolder(std::filesystem::temp_directory_path() / "lazaret-") {}
  explicit TemporaryFolder(const std::filesystem::path& prefix);  // of its path
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// Passes on a file's bytes in pieces.
void stream_file(const std::filesystem::path& path, const std::function<void(std::string_view)>& sink);

// Empty if there is no such file.
std::optional<std::string> read_file(const std::filesystem::path& path);

// Gives a finished file or folder its name for good. Throws rather than replace another.
void publish(const std::filesystem::path& draft, const std::filesystem::path& path);

// Writes it whole or not at all, with mode 0600, and flushes it to disk.
void write_private_file(const std::filesystem::path& path, std::string_view content);

}  // namespace lazaret::store
