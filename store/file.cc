#include "store/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdlib>
#include <system_error>

namespace lazaret::store {
namespace {

[[noreturn]] void fail(const std::string& action, const std::filesystem::path& path) {
  throw std::system_error(errno, std::generic_category(), "cannot " + action + " " + path.string());
}

}  // namespace

File::File(const std::filesystem::path& path, int flags) : fd_(open(path.c_str(), flags | O_CLOEXEC, 0600)) {
  if (fd_ < 0) fail("open", path);
}

File::~File() { close(fd_); }

bool File::try_lock() const { return flock(fd_, LOCK_EX | LOCK_NB) == 0; }

void File::lock() const { TEMP_FAILURE_RETRY(flock(fd_, LOCK_EX)); }

TemporaryFolder::TemporaryFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "lazaret-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) fail("create", pattern);
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void stream_file(const std::filesystem::path& path, const std::function<void(std::string_view)>& sink) {
  const File file(path, O_RDONLY);
  std::string piece(64 << 10, '\0');
  while (const auto count = read(file.fd(), piece.data(), piece.size())) {
    if (count < 0) fail("read", path);
    sink({piece.data(), static_cast<std::size_t>(count)});
  }
}

std::optional<std::string> read_file(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) return std::nullopt;
  std::string content;
  stream_file(path, [&](std::string_view piece) { content += piece; });
  return content;
}

void write_private_file(const std::filesystem::path& path, std::string_view content) {
  const std::filesystem::path draft = path.string() + ".new";
  std::filesystem::remove(draft);
  const File file(draft, O_WRONLY | O_CREAT | O_EXCL);
  const auto written = write(file.fd(), content.data(), content.size());
  if (written != static_cast<ssize_t>(content.size()) || fsync(file.fd()) != 0) fail("write", path);
  std::filesystem::rename(draft, path);
  if (fsync(File(std::filesystem::absolute(path).parent_path(), O_RDONLY).fd()) != 0) fail("flush", path);
}

}  // namespace lazaret::store
