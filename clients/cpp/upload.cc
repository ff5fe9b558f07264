#include <algorithm>

#include "clients/cpp/channel.h"
#include "clients/cpp/client.h"
#include "clients/cpp/input_file.h"

namespace lazaret::client {
namespace {

// Older versions of libstdc++ let surrogates through.
bool is_utf8(const std::filesystem::path& name) try {
  return std::ranges::none_of(name.u32string(),
                              [](char32_t code) { return code >= 0xd800 && code <= 0xdfff; });
} catch (const std::filesystem::filesystem_error&) {
  return false;
}

// A file's name is any bytes, but a message's text must be UTF-8.
std::string name_of(const std::filesystem::path& path) {
  std::string name = path.filename();
  if (!is_utf8(name)) std::ranges::replace_if(name, [](unsigned char byte) { return byte > 0x7f; }, '?');
  return name;
}

}  // namespace

std::string Client::upload_file(const std::filesystem::path& path, const OnUpload& on_upload) {
  std::string upload_id;
  const auto attempt = [&] {
    InputFile file(path);
    if (on_upload) on_upload(0, file.size());
    std::uint64_t sent = 0;
    const auto next = [&](v1::UploadRequest& part) {
      if (part.has_total_bytes()) return false;
      if (part.part_case() == v1::UploadRequest::PART_NOT_SET) {
        part.set_file_name(name_of(path));
        return true;
      }
      file.read(*part.mutable_data());
      sent += part.data().size();
      if (on_upload) on_upload(sent, file.size());
      if (part.data().empty()) part.set_total_bytes(sent);
      return true;
    };
    over_channel([&](Channel& channel) { upload_id = channel.upload(deadline_, next).upload_id(); });
    ++answers_;
  };
  // A second reading of a pipe would lack what the first took.
  std::error_code ignored;
  is_regular_file(path, ignored) ? persist(attempt) : attempt();
  return upload_id;
}

}  // namespace lazaret::client
