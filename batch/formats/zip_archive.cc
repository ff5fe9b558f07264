#include "batch/formats/zip_archive.h"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <exception>
#include <limits>
#include <utility>

#include "batch/formats/byte_values.h"
#include "batch/formats/container.h"
#include "batch/formats/format_error.h"
#include "batch/formats/limits.h"
#include "batch/formats/text.h"

namespace lazaret::formats {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{256} << 10;

// The end record, its longest comment and the zip64 locator before it all lie within this much of the end.
constexpr std::uint64_t kTailBytes = 66'000;

[[noreturn]] void refuse_index() {
  throw FormatError(fmt::format(
      "The file's list of parts is past the limit of {} parts or {} MiB. Copy the sheet into a new "
      "workbook, or save it as CSV.",
      kMaxWorkbookParts, kMaxIndexBytes >> 20));
}

// libzip allocates for as many parts as a zip64 end record claims before it reads one of them.
void check_claimed_parts(ByteSource& source) {
  const std::string tail =
      read_bytes(source, source.size() - std::min(source.size(), kTailBytes), kTailBytes);
  constexpr std::string_view kLocator = "PK\6\7";
  for (std::size_t at = tail.find(kLocator); at != std::string::npos; at = tail.find(kLocator, at + 1)) {
    if (at + 16 > tail.size()) return;
    const std::string record = read_bytes(source, little_endian(tail.substr(at + 8, 8)), 40);
    if (record.size() < 40 || !record.starts_with("PK\6\6")) continue;
    if (little_endian(record.substr(32)) > kMaxWorkbookParts) refuse_index();
  }
}

}  // namespace

void refuse_damaged_workbook(std::string_view reason) {
  throw FormatError(fmt::format(
      "The workbook is damaged: {}. Get a fresh copy, or open it in a spreadsheet and save it again.",
      reason));
}

std::string canonical_part_name(std::string_view name) {
  std::string canonical(name);
  for (char& c : canonical) c = c == '\\' ? '/' : ascii_lower(c);
  return canonical.erase(0, canonical.find_first_not_of('/'));
}

// libzip's view of the source. What the source throws waits here until libzip has returned.
class ZipArchive::Input {
 public:
  explicit Input(ByteSource& source) : source_(source), size_(source.size()) { zip_error_init(&error_); }
  ~Input() { zip_error_fini(&error_); }

  zip_t* open() {
    zip_source_t* source = zip_source_function_create(&Input::call, this, &error_);
    if (source == nullptr) throw std::bad_alloc();
    zip_t* archive = zip_open_from_source(source, ZIP_RDONLY, &error_);
    if (archive == nullptr) {
      zip_source_free(source);
      fail(&error_);
    }
    allowance_bytes_ = std::numeric_limits<std::uint64_t>::max();
    return archive;
  }

  // Explains why a call to libzip failed.
  [[noreturn]] void fail(const zip_error_t* error) {
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
    switch (zip_error_code_zip(error)) {
      case ZIP_ER_MEMORY: throw std::bad_alloc();
      case ZIP_ER_NOPASSWD:
      case ZIP_ER_ENCRNOTSUPP:
        throw FormatError(
            "The file is locked with a password. Save a copy without the password and send that.");
#ifdef ZIP_ER_TRUNCATED_ZIP  // libzip 1.11
      case ZIP_ER_TRUNCATED_ZIP:
#endif
      case ZIP_ER_NOZIP: refuse_damaged_workbook("its end is missing, as when a download is cut short");
      case ZIP_ER_CRC: refuse_damaged_workbook("its contents do not match their checksum");
      default: refuse_damaged_workbook("its contents cannot be unpacked");
    }
  }

 private:
  static zip_int64_t call(void* self, void* data, zip_uint64_t length, zip_source_cmd_t command) noexcept {
    auto& input = *static_cast<Input*>(self);
    try {
      return input.serve(data, length, command);
    } catch (...) {
      input.thrown_ = std::current_exception();
      zip_error_set(&input.error_, ZIP_ER_READ, 0);
      return -1;
    }
  }

  zip_int64_t serve(void* data, zip_uint64_t length, zip_source_cmd_t command) {
    switch (command) {
      case ZIP_SOURCE_OPEN: offset_ = 0; return 0;
      case ZIP_SOURCE_READ: return read({static_cast<char*>(data), length});
      case ZIP_SOURCE_SEEK: return seek(data, length);
      case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(offset_);
      case ZIP_SOURCE_STAT: return describe(*static_cast<zip_stat_t*>(data));
      case ZIP_SOURCE_ERROR: return zip_error_to_data(&error_, data, length);
      case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      case ZIP_SOURCE_CLOSE:
      case ZIP_SOURCE_FREE: return 0;
      default: zip_error_set(&error_, ZIP_ER_OPNOTSUPP, 0); return -1;
    }
  }

  zip_int64_t read(std::span<char> into) {
    const std::size_t count = read_fully(source_, offset_, into);
    if (count > allowance_bytes_) refuse_index();
    allowance_bytes_ -= count;
    offset_ += count;
    return static_cast<zip_int64_t>(count);
  }

  zip_int64_t seek(void* data, zip_uint64_t length) {
    const zip_int64_t offset = zip_source_seek_compute_offset(offset_, size_, data, length, &error_);
    if (offset < 0) return -1;
    offset_ = static_cast<std::uint64_t>(offset);
    return 0;
  }

  zip_int64_t describe(zip_stat_t& stat) const {
    zip_stat_init(&stat);
    stat.size = size_;
    stat.valid = ZIP_STAT_SIZE;
    return sizeof stat;
  }

  ByteSource& source_;
  std::uint64_t size_;
  std::uint64_t offset_ = 0;
  std::uint64_t allowance_bytes_ = kMaxIndexBytes;  // libzip keeps in memory all that it reads while opening
  zip_error_t error_{};
  std::exception_ptr thrown_;
};

ZipArchive::ZipArchive(ByteSource& source)
    : packed_bytes_(source.size()), input_(std::make_unique<Input>(source)), zip_(nullptr, zip_discard) {
  check_claimed_parts(source);
  zip_.reset(input_->open());
  list_parts();
}

ZipArchive::~ZipArchive() = default;

void ZipArchive::list_parts() {
  const auto count = static_cast<std::uint64_t>(zip_get_num_entries(zip_.get(), 0));
  if (count > kMaxWorkbookParts) refuse_index();
  for (std::uint64_t index = 0; index < count; ++index) {
    zip_stat_t stat;
    if (zip_stat_index(zip_.get(), index, 0, &stat) != 0) input_->fail(zip_get_error(zip_.get()));
    const std::string name = canonical_part_name(stat.name);
    if (name.empty() || name.ends_with('/')) continue;
    // Programs differ on which of the two they would show.
    if (!parts_.emplace(name, Part{index, stat.size}).second) {
      refuse_damaged_workbook(fmt::format("it has two parts named {}", excerpt(name)));
    }
  }
}

const ZipArchive::Part& ZipArchive::find(std::string_view name) const {
  const auto found = parts_.find(canonical_part_name(name));
  if (found == parts_.end()) refuse_damaged_workbook(fmt::format("its part {} is missing", excerpt(name)));
  return found->second;
}

void ZipArchive::check_unpacked_size() const {
  std::uint64_t total = 0;
  for (const auto& [name, part] : parts_) total += std::min(part.size, kMaxUnpackedBytes + 1);
  check_unpacked(total, packed_bytes_);
}

void ZipArchive::read(std::string_view name, const std::function<bool(std::string_view)>& take) {
  const Part& part = find(name);
  check_unpacked(part.size, packed_bytes_);
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(zip_.get(), part.index, 0),
                                                               zip_fclose);
  if (!file) input_->fail(zip_get_error(zip_.get()));

  std::string piece(std::min<std::uint64_t>(kPieceBytes, part.size + 1), '\0');
  for (std::uint64_t total = 0;;) {
    const zip_int64_t count = zip_fread(file.get(), piece.data(), piece.size());
    if (count < 0) input_->fail(zip_file_get_error(file.get()));
    total += static_cast<std::uint64_t>(count);
    if (total > part.size || (count == 0 && total < part.size)) {
      refuse_damaged_workbook("a part is not of the size that it claims");
    }
    if (count == 0 || !take({piece.data(), static_cast<std::size_t>(count)})) return;
  }
}

}  // namespace lazaret::formats
