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

void download(client::Client& client, const std::string& call, const google::protobuf::Message& request,
              const std::string& path) {
  const auto draft = fmt::format("{}.{}.part", path, getpid());
  File file(std::fopen(draft.c_str(), "wbx"), &std::fclose);
  if (!file) cannot_write(path);
  try {
    v1::FilePart part;
    client.stream(call, request, part, [&] {
      if (std::fwrite(part.data().data(), 1, part.data().size(), file.get()) != part.data().size()) {
        cannot_write(path);
      }
    });
    if (std::fclose(file.release()) != 0 || std::rename(draft.c_str(), path.c_str()) != 0) {
      cannot_write(path);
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
