#include "clients/cli/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "batch/formats/limits.h"
#include "batch/formats/text.h"
#include "clients/cli/progress_bar.h"
#include "clients/cli/stop.h"

namespace lazaret::cli {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void cannot_write(const std::string& path) {
  throw Stop(kRefused, fmt::format("Cannot write {}: {}.", path, std::strerror(errno)));
}

}  // namespace

std::string read_small_file(const std::string& path) {
  using client::InputFile;
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  std::string content;
  InputFile(path).read(content);
  if (content.size() == InputFile::kPartBytes) throw Stop(kRefused, path + " is far too large for this.");
  if (formats::excerpt(content, InputFile::kPartBytes) != content) {
    throw Stop(kRefused, path + " is not UTF-8 text. Save it as UTF-8.");
  }
  return content.starts_with(kByteOrderMark) ? content.substr(kByteOrderMark.size()) : content;
}

std::string upload_file(client::Client& client, const std::string& path) {
  const ProgressBar bar;
  return client.upload_file(path, [&](std::uint64_t sent, std::uint64_t total) {
    if (total > formats::kMaxUploadBytes) {  // as the server would say, much later
      throw client::Refused("UNREADABLE_FILE",
                            fmt::format("A file may be at most {} GiB.", formats::kMaxUploadBytes >> 30));
    }
    bar.show("Uploading", sent, total);
  });
}

void save(const std::string& path, const std::function<void(const Write&)>& fill) {
  // A device, a pipe or a link such as /dev/stdout is written to, and never replaced.
  std::error_code ignored;
  const auto status = fs::symlink_status(path, ignored);
  const bool has_draft = !fs::exists(status) || fs::is_regular_file(status);
  const auto written = has_draft ? fmt::format("{}.{}.part", path, getpid()) : path;
  File file(std::fopen(written.c_str(), has_draft ? "wbx" : "wb"), &std::fclose);
  if (!file) cannot_write(path);
  try {
    fill([&](std::string_view bytes) {
      if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) cannot_write(path);
    });
    if (std::fclose(file.release()) != 0) cannot_write(path);
    if (has_draft && std::rename(written.c_str(), path.c_str()) != 0) cannot_write(path);
  } catch (const std::exception&) {
    if (has_draft) std::remove(written.c_str());
    throw;
  }
}

void download(client::Client& client, const std::string& call, const google::protobuf::Message& request,
              const std::string& path) {
  save(path, [&](const Write& write) {
    v1::FilePart part;
    client.stream(call, request, part, [&] { write(part.data()); });
  });
}

std::string extension_of(const std::string& path) {
  return formats::fold_name(fs::path(path).extension().string());
}

}  // namespace lazaret::cli
