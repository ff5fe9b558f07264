#include "batch/formats/relationships.h"

#include <fmt/core.h>

#include <filesystem>

#include "batch/formats/byte_values.h"
#include "batch/formats/limits.h"
#include "batch/formats/xml_part.h"

namespace lazaret::formats {
namespace {

// Far longer than any real name, and short enough to take apart cheaply.
constexpr std::size_t kMaxTargetBytes = 4096;

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool escape = text[i] == '%' && i + 2 < text.size();
    const auto byte = escape ? read_unsigned(text.substr(i + 1, 2), 16) : std::nullopt;
    decoded += byte ? static_cast<char>(*byte) : text[i];
    if (byte) i += 2;
  }
  return decoded;
}

class RelationshipsHandler final : public XmlHandler {
 public:
  RelationshipsHandler(const ZipArchive& archive, std::string_view folder, Relationships& found)
      : archive_(archive), folder_(folder), found_(found) {}

  void open(std::string_view name, const XmlAttributes& attributes) override {
    if (name != "Relationship" || attributes.get("TargetMode") == "External") return;
    const std::string_view id = attributes.get("Id");
    const std::string_view type = attributes.get("Type");
    const std::string_view target = attributes.get("Target").substr(0, kMaxTargetBytes);
    budget_.spend(id.size() + type.size() + folder_.size() + target.size());
    found_.emplace(id, Relationship{std::string(type.substr(type.rfind('/') + 1)), resolve(target)});
  }

 private:
  std::string resolve(std::string_view target) const {
    const bool absolute = target.starts_with('/') || target.starts_with('\\');
    const std::filesystem::path path =
        fmt::format("/{}{}", absolute ? "" : folder_, canonical_part_name(target));
    const std::string part = canonical_part_name(path.lexically_normal().generic_string());
    // Writers differ on whether the name in the zip keeps the escapes of its address.
    return archive_.has(part) ? part : canonical_part_name(percent_decoded(part));
  }

  const ZipArchive& archive_;
  std::string_view folder_;
  Relationships& found_;
  IndexBudget budget_;
};

}  // namespace

void IndexBudget::spend(std::size_t bytes) {
  bytes_ += bytes;
  if (++entries_ <= kMaxWorkbookParts && bytes_ <= kMaxIndexBytes) return;
  refuse_damaged_workbook(
      fmt::format("its list of sheets and parts is past the limit of {} entries or {} MiB", kMaxWorkbookParts,
                  kMaxIndexBytes >> 20));
}

Relationships read_relationships(ZipArchive& archive, std::string_view part) {
  const std::string_view folder = part.substr(0, part.rfind('/') + 1);
  const std::string list = fmt::format("{}_rels/{}.rels", folder, part.substr(folder.size()));
  Relationships found;
  RelationshipsHandler handler(archive, folder, found);
  if (archive.has(list)) read_xml_part(archive, list, handler);
  return found;
}

std::optional<std::string> find_part(const Relationships& relationships, std::string_view kind) {
  for (const auto& [id, relationship] : relationships) {
    if (relationship.kind == kind) return relationship.part;
  }
  return std::nullopt;
}

std::optional<std::string> find_main_part(ZipArchive& archive) {
  return find_part(read_relationships(archive, ""), "officeDocument");
}

}  // namespace lazaret::formats
