#include "store/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace lazaret::store {
namespace {

[[noreturn]] void fail(const std::string& action, const std::filesystem::path& path) {
  throw std::system_error(errno, std::generic_category(), "cannot " + action + " " + path.string());
}

void flush_folder_of(const std::filesystem::path& path) {
  File(std::filesystem::absolute(path).parent_path(), O_RDONLY).flush();
}

}  // namespace

File::File(const std::filesystem::path& path, int flags)
    : path_(path), fd_(open(path.c_str(), flags | O_CLOEXEC, 0600)) {
  if (fd_ < 0) fail("open", path);
}

File::~File() { close(fd_); }

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const auto count = TEMP_FAILURE_RETRY(::write(fd_, bytes.data(), bytes.size()));
    if (count < 0) fail("write", path_);
    bytes.remove_prefix(count);
  }
}

void File::flush() const {
  if (fsync(fd_) != 0) fail("flush", path_);
}

bool File::try_lock() const { return flock(fd_, LOCK_EX | LOCK_NB) == 0; }

void File::lock() const { TEMP_FAILURE_RETRY(flock(fd_, LOCK_EX)); }

TemporaryFolder::TemporaryFolder(const std::filesystem::path& prefix) {
  std::string pattern = prefix.string() + "XXXXXX";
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

void publish(const std::filesystem::path& draft, const std::filesystem::path& path) {
  File(draft, O_RDONLY).flush();
  if (renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, path.c_str(), RENAME_NOREPLACE) != 0) {
    // NFS, where backups often go, has only the plain rename.
    if (errno != EINVAL || std::filesystem::exists(path)) fail("create", path);
    std::filesystem::rename(draft, path);
  }
  flush_folder_of(path);
}

void write_private_file(const std::filesystem::path& path, std::string_view content) {
  const std::filesystem::path draft = path.string() + ".new";
  std::filesystem::remove(draft);
  const File file(draft, O_WRONLY | O_CREAT | O_EXCL);
  file.write(content);
  file.flush();
  std::filesystem::rename(draft, path);
  flush_folder_of(path);
}

}  // namespace lazaret::store
