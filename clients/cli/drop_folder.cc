#include "clients/cli/drop_folder.h"

#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <system_error>

#include "clients/cpp/input_file.h"

namespace lazaret::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kImporting = "importing";
constexpr const char* kDone = "done";
constexpr const char* kRefused = "refused";
constexpr const char* kOwn = ".lazaret";
constexpr const char* kNotes = ".lazaret/notes";
constexpr const char* kLock = ".lazaret/lock";
constexpr const char* kDraft = ".lazaret/draft";

// The put_away() in hand, as "SHELF/NEW NAME/NAME/MARKER". Its reports wait beside it, under their endings.
constexpr const char* kPlan = ".lazaret/plan";
constexpr const char* kTextEnding = ".report.txt";
constexpr const char* kJsonEnding = ".report.json";

constexpr std::size_t kMaxExtensionBytes = 16;

[[noreturn]] void fail(const char* action, const fs::path& path, int error = errno) {
  throw std::system_error(error, std::generic_category(), fmt::format("Cannot {} {}", action, path.string()));
}

// A dangling link counts, and a name that is too long to exist does not.
std::optional<struct stat> status_of(const fs::path& path) {
  struct stat status = {};
  if (lstat(path.c_str(), &status) == 0) return status;
  if (errno != ENOENT && errno != ENAMETOOLONG) fail("look at", path);
  return std::nullopt;
}

auto time_of(const struct stat& status) { return std::pair(status.st_mtim.tv_sec, status.st_mtim.tv_nsec); }

std::string content_of(const fs::path& path) {
  std::string content;
  if (status_of(path)) client::InputFile(path).read(content);
  return content;
}

// Some network folders cannot be asked to, and write through anyway.
void flush_folder_of(const fs::path& path) {
  const Descriptor folder(path.parent_path() / ".", O_RDONLY);
  if (fsync(folder.fd()) != 0 && errno != EINVAL) fail("flush the folder of", path);
}

// False if `to` is taken.
bool move_if_free(const fs::path& from, const fs::path& to) {
  int result = renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE);
  if (result != 0 && errno == EINVAL) {  // as on NFS, where the lock must do
    if (status_of(to)) return false;
    result = std::rename(from.c_str(), to.c_str());
  }
  if (result != 0 && errno == EEXIST) return false;
  if (result != 0) fail("move", from);
  flush_folder_of(to);
  flush_folder_of(from);
  return true;
}

void remove_own(const fs::path& path) {
  if (fs::remove(path)) flush_folder_of(path);
}

// may.csv, may~2.csv, may~3.csv... A long name is cut between characters, to leave `room` after it.
std::string numbered(const fs::path& name, int number, std::size_t room) {
  std::string extension = name.extension();
  if (extension.size() > kMaxExtensionBytes) extension.clear();
  const std::string ending = (number > 1 ? fmt::format("~{}", number) : "") + extension;
  const std::string& bytes = name.native();
  std::size_t kept = std::min(bytes.size() - extension.size(), NAME_MAX - room - ending.size());
  while (kept > 1 && (bytes[kept] & 0xc0) == 0x80) --kept;
  return bytes.substr(0, kept) + ending;
}

}  // namespace

DropFolder::DropFolder(fs::path root, std::string marker)
    : root_(std::move(root)), marker_(std::move(marker)) {
  if (!fs::is_directory(root_)) fail("watch", root_, fs::exists(root_) ? ENOTDIR : ENOENT);
  make_folders();
}

// People clear out `done`, so this is asked again for each file.
void DropFolder::make_folders() const {
  for (const char* name : {kOwn, kNotes, kImporting, kDone, kRefused}) {
    const auto path = root_ / name;
    if (!status_of(path)) {
      if (mkdir(path.c_str(), 0777) != 0 && errno != EEXIST) fail("make", path);
      flush_folder_of(path);
    }
    // A link could lead files to another disk, or anywhere that a sender chose.
    if (!fs::is_directory(fs::symlink_status(path))) fail("use", path, ENOTDIR);
  }
}

std::vector<DropFolder::Entry> DropFolder::entries() const {
  std::vector<Entry> entries;
  for (const bool is_claimed : {true, false}) {
    const auto folder = path_of({"", is_claimed});
    if (is_claimed && !status_of(folder)) continue;
    std::vector<std::pair<std::pair<time_t, long>, std::string>> by_age;
    for (const auto& file : fs::directory_iterator(folder)) {
      const std::string name = file.path().filename();
      const auto status = status_of(file);
      if (status && !S_ISDIR(status->st_mode) && (marker_.empty() || !name.ends_with(marker_))) {
        by_age.emplace_back(time_of(*status), name);
      }
    }
    std::ranges::sort(by_age);
    for (auto& [time, name] : by_age) entries.push_back({std::move(name), is_claimed});
  }
  return entries;
}

fs::path DropFolder::path_of(const Entry& entry) const {
  return (entry.is_claimed ? root_ / kImporting : root_) / entry.name;
}

bool DropFolder::is_announced(const Entry& entry) const {
  if (marker_.empty() || entry.is_claimed) return true;
  const auto file = status_of(path_of(entry));
  // claim() takes the marker first, and may have got no further.
  return std::ranges::any_of(std::array{false, true}, [&](bool is_claimed) {
    const auto marker = status_of(path_of({entry.name + marker_, is_claimed}));
    return file && marker && time_of(*marker) >= time_of(*file);
  });
}

std::optional<Descriptor> DropFolder::try_lock() const {
  make_folders();
  Descriptor lock(root_ / kLock, O_RDWR | O_CREAT);
  if (lock.error() != 0) fail("open", root_ / kLock, lock.error());
  if (flock(lock.fd(), LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) fail("lock", root_ / kLock);
  return std::nullopt;
}

bool DropFolder::claim(const std::string& name) const {
  if (status_of(path_of({name, true}))) return false;
  remove_own(root_ / kNotes / name);  // left if someone took a claimed file away
  // The marker goes first, as one that stayed behind would vouch for the next file of this name.
  if (const auto marker = path_of({name + marker_}); !marker_.empty() && status_of(marker)) {
    move_if_free(marker, path_of({name + marker_, true}));
  }
  return move_if_free(path_of({name}), path_of({name, true}));
}

std::string DropFolder::note_of(const std::string& name) const { return content_of(root_ / kNotes / name); }

void DropFolder::keep_note(const std::string& name, const std::string& note) const {
  save(root_ / kNotes / name, note);
}

std::string DropFolder::free_place(const std::string& name, Shelf shelf) const {
  const std::array<std::string, 4> endings = {"", kTextEnding, kJsonEnding, marker_};
  const auto room = std::ranges::max(endings, {}, &std::string::size).size();
  for (int number = 1;; ++number) {
    auto place = fmt::format("{}/{}", shelf == Shelf::kDone ? kDone : kRefused, numbered(name, number, room));
    const auto is_taken = [&](const auto& ending) { return status_of(root_ / (place + ending)).has_value(); };
    if (std::ranges::none_of(endings, is_taken)) return place;
  }
}

void DropFolder::put_away(const std::string& name, const std::string& place, const Reports& reports) const {
  // A report quotes rows, so it is for no more people than its file is.
  const auto file = status_of(path_of({name, true}));
  if (!file) fail("move", path_of({name, true}), ENOENT);
  const mode_t mode = (file->st_mode & 0044) | 0600;
  save(root_ / kOwn / kTextEnding, reports.text, mode);
  save(root_ / kOwn / kJsonEnding, reports.json, mode);
  save(root_ / kPlan, fmt::format("{}/{}/{}", place, name, marker_));
  recover();
}

void DropFolder::recover() const {
  const fs::path plan = content_of(root_ / kPlan);
  if (plan.empty()) return;
  const std::vector<std::string> parts(plan.begin(), plan.end());
  const bool is_sound = parts.size() == 4 && (parts[0] == kDone || parts[0] == kRefused);
  if (!is_sound) fail("follow", root_ / kPlan, EINVAL);
  const std::string place = root_ / parts[0] / parts[1];
  const std::string file = path_of({parts[2], true});
  const std::string& marker = parts[3];

  // The file goes last, so whoever sees it arrive finds its reports there.
  const std::array<std::pair<fs::path, fs::path>, 4> moves = {{
      {root_ / kOwn / kTextEnding, place + kTextEnding},
      {root_ / kOwn / kJsonEnding, place + kJsonEnding},
      {file + marker, place + marker},
      {file, place},
  }};
  for (const auto& [from, to] : moves) {
    if (!status_of(from) || move_if_free(from, to)) continue;
    remove_own(root_ / kPlan);  // the file is still claimed, and will be given another place
    fail("move a file to", to, EEXIST);
  }
  remove_own(root_ / kNotes / parts[2]);
  remove_own(root_ / kPlan);
}

// Whole or not at all.
void DropFolder::save(const fs::path& path, const std::string& content, mode_t mode) const {
  fs::remove(root_ / kDraft);
  const Descriptor draft(root_ / kDraft, O_WRONLY | O_CREAT | O_EXCL, mode);
  if (draft.error() != 0) fail("write", path, draft.error());
  for (std::string_view rest = content; !rest.empty();) {
    const auto count = write(draft.fd(), rest.data(), rest.size());
    if (count < 0) fail("write", path);
    rest.remove_prefix(count);
  }
  if (fsync(draft.fd()) != 0) fail("write", path);
  fs::rename(root_ / kDraft, path);
  flush_folder_of(path);
}

}  // namespace lazaret::cli
