#include "clients/cli/files.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "audit/proof/digest.h"
#include "batch/formats/limits.h"
#include "batch/formats/text.h"
#include "clients/cli/progress_bar.h"

namespace lazaret::cli {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

constexpr std::size_t kPartBytes = 1 << 20;

[[noreturn]] void fail(const char* action, const std::string& path, int error = errno) {
  throw Stop(kRefused, fmt::format("Cannot {} {}: {}.", action, path, std::strerror(error)));
}

class InputFile {
 public:
  explicit InputFile(std::string path)
      : path_(std::move(path)), file_(std::fopen(path_.c_str(), "rb"), &std::fclose) {
    if (!file_ || fstat(fileno(file_.get()), &at_first_) != 0) fail("read", path_);
    if (S_ISDIR(at_first_.st_mode)) fail("read", path_, EISDIR);
  }

  std::uint64_t size() const { return at_first_.st_size; }

  // Empty at the end.
  void read(std::string& part) {
    part.resize(kPartBytes);
    part.resize(std::fread(part.data(), 1, part.size(), file_.get()));
    struct stat now = {};
    if (std::ferror(file_.get()) != 0 || fstat(fileno(file_.get()), &now) != 0) fail("read", path_);
    if (S_ISREG(now.st_mode) && stamp(now) != stamp(at_first_)) {
      throw Stop(kRefused, fmt::format("{} changed while it was being read, so nothing was loaded. Wait "
                                       "until it is complete, and try again.",
                                       path_));
    }
  }

 private:
  static std::tuple<off_t, time_t, long> stamp(const struct stat& status) {
    return {status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
  }

  std::string path_;
  File file_;
  struct stat at_first_ = {};
};

}  // namespace

std::string read_small_file(const std::string& path) {
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  std::string content;
  InputFile(path).read(content);
  if (content.size() == kPartBytes) throw Stop(kRefused, path + " is far too large for this.");
  if (formats::excerpt(content, kPartBytes) != content) {
    throw Stop(kRefused, path + " is not UTF-8 text. Save it as UTF-8.");
  }
  return content.starts_with(kByteOrderMark) ? content.substr(kByteOrderMark.size()) : content;
}

std::string upload_file(Client& client, const std::string& path) {
  InputFile file(path);
  if (file.size() > formats::kMaxUploadBytes) {
    throw Stop(kRefused, fmt::format("A file may be at most {} GiB.", formats::kMaxUploadBytes >> 30));
  }
  ProgressBar bar;
  std::uint64_t sent = 0;
  const auto next = [&](v1::UploadRequest& part) {
    if (part.has_total_bytes()) return false;
    if (part.part_case() == v1::UploadRequest::PART_NOT_SET) {
      part.set_file_name(formats::excerpt(fs::path(path).filename().string()));
      return true;
    }
    file.read(*part.mutable_data());
    bar.show("Uploading", sent += part.data().size(), file.size());
    if (part.data().empty()) part.set_total_bytes(sent);
    return true;
  };
  return client.upload(next).upload_id();
}

std::string digest_file(const std::string& path) {
  InputFile file(path);
  proof::Sha256 digest;
  for (std::string part; file.read(part), !part.empty();) digest.add(part);
  return digest.finish_hex();
}

void download(Client& client, const std::string& call, const Message& request, const std::string& path) {
  const auto draft = fmt::format("{}.{}.part", path, getpid());
  File file(std::fopen(draft.c_str(), "wbx"), &std::fclose);
  if (!file) fail("write", path);
  try {
    v1::FilePart part;
    client.stream(call, request, part, [&] {
      if (std::fwrite(part.data().data(), 1, part.data().size(), file.get()) != part.data().size()) {
        fail("write", path);
      }
    });
    if (std::fclose(file.release()) != 0 || std::rename(draft.c_str(), path.c_str()) != 0) {
      fail("write", path);
    }
  } catch (const std::exception&) {
    std::remove(draft.c_str());
    throw;
  }
}

std::string extension_of(const std::string& path) {
  return formats::fold_name(fs::path(path).extension().string());
}

}  // namespace lazaret::cli
