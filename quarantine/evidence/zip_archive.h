// Reading and writing a zip archive, through libzip. Every failure is a std::runtime_error.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace google::protobuf::io {
class ZeroCopyInputStream;
}

namespace lazaret::quarantine {

// Packs the files of `folder` that are named.
void write_zip(const std::filesystem::path& archive, const std::filesystem::path& folder,
               std::span<const std::string> names);

class ZipReader {
 public:
  explicit ZipReader(const std::filesystem::path& archive);

  std::vector<std::string> names() const;

  // Valid as long as the reader. A damaged member ends early.
  std::unique_ptr<google::protobuf::io::ZeroCopyInputStream> open(const std::string& name) const;

  // Passes on a member's bytes in pieces.
  void stream(const std::string& name, const std::function<void(std::string_view)>& sink) const;

 private:
  std::unique_ptr<zip, void (*)(zip*)> archive_;
};

}  // namespace lazaret::quarantine
