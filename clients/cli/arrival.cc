#include "clients/cli/arrival.h"

#include <fmt/format.h>
#include <fnmatch.h>
#include <linux/magic.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>

#include "batch/formats/container.h"
#include "batch/formats/format_error.h"
#include "clients/cli/descriptor.h"

namespace lazaret::cli {
namespace {

namespace fs = std::filesystem;

constexpr auto kSettle = std::chrono::seconds(10);
constexpr const char* kStillOpen = "A program still has it open for writing.";
constexpr const char* kWritersUnseen =
    "Whether a program is still writing it cannot be seen from here. On a local disk, watch as its owner or "
    "with CAP_LEASE. Otherwise give --marker, or --settle with a time longer than any pause of its sender.";

constexpr std::array kTemporaryNames = {".*",       "~*",     "*~",        "*.tmp",      "*.temp",
                                        "*.upload", "*.part", "*.partial", "*.filepart", "*.crdownload"};

constexpr std::uint32_t kZfsMagic = 0x2fc12fc1;
constexpr std::array<std::uint32_t, 7> kLocalFileSystems = {
    EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC,       BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC,
    TMPFS_MAGIC,      OVERLAYFS_SUPER_MAGIC, kZfsMagic};

enum class Writers { kNone, kSome, kUnseen };

// The kernel grants a read lease only while nobody has the file open for writing. It answers just the file's
// owner, or a process with CAP_LEASE. On a network folder a refusal may only mean that no lease is on offer.
Writers writers_of(const Descriptor& file) {
  struct statfs volume = {};
  if (fstatfs(file.fd(), &volume) != 0 ||
      std::ranges::count(kLocalFileSystems, static_cast<std::uint32_t>(volume.f_type)) == 0) {
    return Writers::kUnseen;
  }
  std::signal(SIGIO, SIG_IGN);  // sent if a writer comes during the instant of the lease
  if (fcntl(file.fd(), F_SETLEASE, F_RDLCK) != 0) return errno == EAGAIN ? Writers::kSome : Writers::kUnseen;
  fcntl(file.fd(), F_SETLEASE, F_UNLCK);
  return Writers::kNone;
}

std::string cannot_be_read(const Descriptor& file) {
  return fmt::format("It cannot be read: {}.", std::strerror(file.error()));
}

// Excel's or LibreOffice's. They let go of the file itself between saves.
std::optional<std::string> lock_file_of(const fs::path& path) {
  const std::string name = path.filename();
  for (const auto& lock : {"~$" + name, ".~lock." + name + '#'}) {
    if (std::error_code ignored; fs::exists(path.parent_path() / lock, ignored)) return lock;
  }
  return std::nullopt;
}

class FileSource final : public formats::ByteSource {
 public:
  FileSource(const Descriptor& file, std::uint64_t size) : file_(file), size_(size) {}

  std::uint64_t size() const override { return size_; }
  std::size_t read(std::uint64_t offset, std::span<char> into) override {
    const auto count = pread(file_.fd(), into.data(), into.size(), static_cast<off_t>(offset));
    if (count < 0) throw std::system_error(errno, std::generic_category(), "Cannot read it");
    return count;
  }

 private:
  const Descriptor& file_;
  std::uint64_t size_;
};

// Cut in the middle of an amount, text still looks sound. A packed file that is cut fails its own checksums.
bool looks_cut_short(formats::ByteSource& source) {
  try {
    if (formats::identify(source) != formats::Container::kPlain) return false;
  } catch (const formats::FormatError&) {
    return false;  // the server will refuse it in the same words
  }
  return formats::ends_within_a_line(source);
}

auto content_stamp(const struct stat& file) {
  return std::tuple(file.st_ino, file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
}

// A copy may set the size and the time of modification first. It cannot hold back the time of change.
auto stamp(const struct stat& file) {
  return std::tuple(content_stamp(file), file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
}

}  // namespace

bool is_temporary_name(std::string_view name) {
  return std::ranges::any_of(kTemporaryNames, [text = std::string(name)](const char* pattern) {
    return fnmatch(pattern, text.c_str(), FNM_CASEFOLD) == 0;
  });
}

Arrival::Finding Arrival::look(const fs::path& path, const Rules& rules) {
  struct stat status = {};
  if (lstat(path.c_str(), &status) != 0) {
    if (errno == ENOENT) return {State::kGone};
    throw std::system_error(errno, std::generic_category(), "Cannot look at it");
  }
  // Opening it also makes a network folder ask its server, where lstat may answer from a cache.
  std::optional<Descriptor> file;
  if (S_ISREG(status.st_mode) && file.emplace(path, O_RDONLY).error() == 0) fstat(file->fd(), &status);

  const auto now = std::chrono::steady_clock::now();
  if (!seen_ || stamp(*seen_) != stamp(status)) {
    has_changed_ = seen_.has_value();
    seen_ = status;
    quiet_since_ = now;
  }
  // No length of silence proves that a writer has finished, so it is for the user to rely on one.
  if (!rules.settle && !rules.is_announced && file && file->error() != ENOENT &&
      writers_of(*file) == Writers::kUnseen) {
    return {State::kHeld, file->error() == 0 ? kWritersUnseen : cannot_be_read(*file)};
  }
  if (now - quiet_since_ < rules.settle.value_or(kSettle)) return {State::kSettling};

  if (!file) {
    return {State::kUnfit, S_ISLNK(status.st_mode)
                               ? "It is a symbolic link, which is not followed. Send the file itself."
                               : "It is not an ordinary file."};
  }
  if (file->error() == ENOENT) return {State::kGone};
  if (writers_of(*file) == Writers::kSome) {
    quiet_since_ = now;
    return {State::kHeld, kStillOpen};
  }
  if (file->error() != 0) {
    return {file->error() == EACCES ? State::kUnfit : State::kHeld, cannot_be_read(*file)};
  }
  if (const auto lock = lock_file_of(path)) {
    return {State::kHeld, fmt::format("It is open in a spreadsheet. If it is not, remove {}.", *lock)};
  }
  if (rules.is_announced) return {State::kComplete};
  if (status.st_size == 0) return {State::kHeld, "It is empty."};
  if (FileSource source(*file, status.st_size); !rules.any_ending && looks_cut_short(source)) {
    return {
        State::kHeld,
        "It ends in the middle of a line, as a file that was cut short does. If its sender writes no last "
        "line end, give --any-ending."};
  }
  return {State::kComplete};
}

bool Arrival::is_at(const fs::path& path) const {
  struct stat status = {};
  return seen_ && lstat(path.c_str(), &status) == 0 && content_stamp(status) == content_stamp(*seen_);
}

}  // namespace lazaret::cli
