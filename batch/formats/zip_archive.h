// The parts of a zip file, read through libzip from a ByteSource, one piece at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "batch/formats/byte_source.h"

struct zip;

namespace lazaret::formats {

// Throws the FormatError for a workbook that cannot be read for this reason, given as a clause.
[[noreturn]] void refuse_damaged_workbook(std::string_view reason);

// A part's name as it is compared: in lower case, with forward slashes and none in front.
std::string canonical_part_name(std::string_view name);

// Every member throws FormatError for damage or a limit, and passes on what the source throws.
class ZipArchive {
 public:
  // `source` must outlive the archive.
  explicit ZipArchive(ByteSource& source);
  ~ZipArchive();

  bool has(std::string_view name) const { return parts_.contains(canonical_part_name(name)); }

  // As the archive declares it. read() refuses a part that turns out larger.
  std::uint64_t size_of(std::string_view name) const { return find(name).size; }

  // Refuses an archive whose parts together pass unpacked_limit(), without unpacking any of them.
  void check_unpacked_size() const;

  // Hands the part over in pieces until `take` returns false. The checksum is checked after the last piece.
  void read(std::string_view name, const std::function<bool(std::string_view)>& take);

 private:
  class Input;
  struct Part {
    std::uint64_t index;
    std::uint64_t size;
  };

  void list_parts();
  const Part& find(std::string_view name) const;

  std::uint64_t packed_bytes_;
  std::unique_ptr<Input> input_;
  std::unique_ptr<zip, void (*)(zip*)> zip_;
  std::map<std::string, Part> parts_;
};

}  // namespace lazaret::formats
