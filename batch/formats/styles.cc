#include "batch/formats/styles.h"

#include <fmt/core.h>

#include <map>

#include "batch/formats/byte_values.h"
#include "batch/formats/limits.h"
#include "batch/formats/xml_part.h"

namespace lazaret::formats {
namespace {

class StylesHandler final : public XmlHandler {
 public:
  // Named styles and conditional formats have elements of the same names, in other lists.
  void open(std::string_view name, const XmlAttributes& attributes) override {
    if (name == "numFmts") in_formats_ = true;
    if (name == "cellXfs") in_cell_styles_ = true;
    const bool is_format = in_formats_ && name == "numFmt";
    if (!is_format && !(in_cell_styles_ && name == "xf")) return;

    if (custom_.size() + format_ids_.size() == kMaxStyles) {
      refuse_damaged_workbook(fmt::format("it has more than the limit of {} styles", kMaxStyles));
    }
    const std::uint64_t id = read_unsigned(attributes.get("numFmtId")).value_or(0);
    if (is_format) {
      custom_[id] = read_format_code(attributes.get("formatCode"));
    } else {
      format_ids_.push_back(id);
    }
  }

  void close(std::string_view name) override {
    if (name == "numFmts") in_formats_ = false;
    if (name == "cellXfs") in_cell_styles_ = false;
  }

  std::vector<NumberFormat> formats() const {
    std::vector<NumberFormat> formats;
    formats.reserve(format_ids_.size());
    for (const std::uint64_t id : format_ids_) {
      const auto custom = custom_.find(id);
      formats.push_back(custom == custom_.end() ? built_in_format(id) : custom->second);
    }
    return formats;
  }

 private:
  bool in_formats_ = false;
  bool in_cell_styles_ = false;
  std::map<std::uint64_t, NumberFormat> custom_;
  std::vector<std::uint64_t> format_ids_;
};

}  // namespace

std::vector<NumberFormat> read_styles(ZipArchive& archive, std::string_view part) {
  StylesHandler handler;
  read_xml_part(archive, part, handler);
  return handler.formats();
}

}  // namespace lazaret::formats
