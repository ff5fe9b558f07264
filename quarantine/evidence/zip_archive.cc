#include "quarantine/evidence/zip_archive.h"

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <zip.h>

#include <stdexcept>

namespace lazaret::quarantine {
namespace {

namespace io = google::protobuf::io;

constexpr int kReadBytes = 256 << 10;

class Member final : public io::CopyingInputStream {
 public:
  explicit Member(zip_file_t* file) : file_(file) {}
  ~Member() override { zip_fclose(file_); }

  int Read(void* buffer, int size) override { return static_cast<int>(zip_fread(file_, buffer, size)); }

 private:
  zip_file_t* file_;
};

}  // namespace

void write_zip(const std::filesystem::path& archive, const std::filesystem::path& folder,
               std::span<const std::string> names) {
  std::unique_ptr<zip, void (*)(zip*)> zip(zip_open(archive.c_str(), ZIP_CREATE | ZIP_EXCL, nullptr),
                                           &zip_discard);
  if (!zip) throw std::runtime_error("cannot create " + archive.string());
  for (const auto& name : names) {
    zip_source_t* source = zip_source_file(zip.get(), (folder / name).c_str(), 0, 0);
    const auto index =
        source != nullptr ? zip_file_add(zip.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8) : -1;
    if (index < 0) {
      zip_source_free(source);
      throw std::runtime_error(zip_strerror(zip.get()));
    }
    zip_set_file_compression(zip.get(), index, ZIP_CM_DEFLATE, 1);
  }
  if (zip_close(zip.get()) != 0) throw std::runtime_error(zip_strerror(zip.get()));
  std::ignore = zip.release();  // zip_close() has freed it
}

ZipReader::ZipReader(const std::filesystem::path& archive)
    : archive_(zip_open(archive.c_str(), ZIP_RDONLY | ZIP_CHECKCONS, nullptr), &zip_discard) {
  if (!archive_) throw std::runtime_error("it is not a whole zip archive");
}

std::vector<std::string> ZipReader::names() const {
  std::vector<std::string> names;
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
    const char* name = zip_get_name(archive_.get(), index, 0);
    names.emplace_back(name != nullptr ? name : "");
  }
  return names;
}

std::unique_ptr<io::ZeroCopyInputStream> ZipReader::open(const std::string& name) const {
  zip_file_t* file = zip_fopen(archive_.get(), name.c_str(), 0);
  if (file == nullptr) throw std::runtime_error("it has no readable " + name);
  auto stream = std::make_unique<io::CopyingInputStreamAdaptor>(new Member(file), kReadBytes);
  stream->SetOwnsCopyingStream(true);
  return stream;
}

void ZipReader::stream(const std::string& name, const std::function<void(std::string_view)>& sink) const {
  const auto member = open(name);
  const void* data = nullptr;
  for (int size = 0; member->Next(&data, &size);) {
    sink({static_cast<const char*>(data), static_cast<std::size_t>(size)});
  }
}

}  // namespace lazaret::quarantine
