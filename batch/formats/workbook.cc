#include "batch/formats/workbook.h"

#include <fmt/core.h>

#include <optional>
#include <set>

#include "batch/formats/container.h"
#include "batch/formats/format_error.h"
#include "batch/formats/relationships.h"
#include "batch/formats/sheet_text.h"
#include "batch/formats/styles.h"
#include "batch/formats/text.h"
#include "batch/formats/xml_part.h"

namespace lazaret::formats {
namespace {

struct Contents {
  std::vector<std::string> sheet_names;
  std::vector<std::string> sheet_parts;
  bool days_from_1904 = false;
};

class ContentsHandler final : public XmlHandler {
 public:
  ContentsHandler(const Relationships& relationships, Contents& contents)
      : relationships_(relationships), contents_(contents) {}

  void open(std::string_view name, const XmlAttributes& attributes) override {
    if (name == "workbookPr") {
      contents_.days_from_1904 = read_boolean(attributes.get("date1904")).value_or(false);
    }
    if (name == "sheet") add_sheet(attributes.get("name"), attributes.relationship_id());
  }

 private:
  void add_sheet(std::string_view name, std::string_view id) {
    budget_.spend(name.size());
    const auto found = relationships_.find(id);
    // Very old macro sheets are listed with no part at all.
    if (found == relationships_.end() && id.empty()) return;
    if (found == relationships_.end()) {
      refuse_damaged_workbook(fmt::format("its sheet \"{}\" is missing", excerpt(name)));
    }
    const Relationship& sheet = found->second;
    if (sheet.kind != "worksheet") return;
    // Sharing a part would let a small file be unpacked any number of times.
    if (!parts_.insert(sheet.part).second) refuse_damaged_workbook("two of its sheets are the same part");
    append_unescaped(contents_.sheet_names.emplace_back(), name);
    contents_.sheet_parts.push_back(sheet.part);
  }

  const Relationships& relationships_;
  Contents& contents_;
  std::set<std::string_view> parts_;
  IndexBudget budget_;
};

}  // namespace

class Workbook::Package {
 public:
  explicit Package(ByteSource& source) : packed_bytes_(source.size()), archive_(source) {
    archive_.check_unpacked_size();
    const std::optional<std::string> main_part = find_main_part(archive_);
    if (!main_part) refuse_damaged_workbook("it has no list of sheets");
    relationships_ = read_relationships(archive_, *main_part);
    ContentsHandler handler(relationships_, contents_);
    read_xml_part(archive_, *main_part, handler);
    if (contents_.sheet_names.empty()) {
      throw FormatError("The workbook has no sheet of cells. Send the workbook that holds the rows.");
    }
  }

  const Contents& contents() const { return contents_; }

  void write_sheet(std::size_t index, const ByteSink& sink, std::int64_t max_rows) {
    // Cells that repeat a long shared string, or lie far apart, make more text than there is XML.
    std::uint64_t written = 0;
    const ByteSink bounded = [&](std::string_view text) {
      written += text.size();
      check_unpacked(written, packed_bytes_);
      sink(text);
    };
    write_sheet_text(archive_, contents_.sheet_parts.at(index), tables(), bounded, max_rows);
  }

 private:
  // Read on first use, so that listing the sheets stays cheap.
  const CellTables& tables() {
    if (tables_) return *tables_;
    CellTables tables;
    tables.days_from_1904 = contents_.days_from_1904;
    if (const auto part = find_part(relationships_, "styles")) tables.formats = read_styles(archive_, *part);
    // Some writers name this part and leave it out when it would be empty. A cell that needs it says so.
    if (const auto part = find_part(relationships_, "sharedStrings"); part && archive_.has(*part)) {
      tables.strings = SharedStrings(archive_, *part);
    }
    return tables_.emplace(std::move(tables));
  }

  std::uint64_t packed_bytes_;
  ZipArchive archive_;
  Relationships relationships_;
  Contents contents_;
  std::optional<CellTables> tables_;
};

Workbook::Workbook(ByteSource& source) : package_(std::make_unique<Package>(source)) {}

Workbook::~Workbook() = default;

const std::vector<std::string>& Workbook::sheets() const { return package_->contents().sheet_names; }

bool Workbook::days_from_1904() const { return package_->contents().days_from_1904; }

void Workbook::write_sheet(std::size_t index, const ByteSink& sink, std::int64_t max_rows) {
  package_->write_sheet(index, sink, max_rows);
}

}  // namespace lazaret::formats
