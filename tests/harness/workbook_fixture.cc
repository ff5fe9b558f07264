#include "tests/harness/workbook_fixture.h"

#include <fmt/core.h>

#define ZLIB_CONST
#include <zlib.h>

#include <cstdint>
#include <stdexcept>

namespace lazaret::harness {
namespace {

constexpr std::string_view kMain = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr std::string_view kOffice = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

std::string escaped(std::string_view text) {
  std::string xml;
  for (const char c : text) {
    const bool special = c == '&' || c == '<' || c == '>' || c == '"' || c == '\r';
    xml += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return xml;
}

std::string relationship(std::string_view id, std::string_view kind, std::string_view target) {
  return fmt::format(R"(<Relationship Id="{}" Type="{}/{}" Target="{}"/>)", id, kOffice, kind, target);
}

std::string relationships_xml(std::string_view list) {
  return fmt::format(
      R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>)",
      list);
}

std::string styles_xml(const std::vector<std::string>& format_codes) {
  constexpr int kFirstCustomId = 164;
  std::string formats;
  std::string styles = R"(<xf numFmtId="0"/><xf numFmtId="14"/>)";
  for (int id = kFirstCustomId; const std::string& code : format_codes) {
    formats += fmt::format(R"(<numFmt numFmtId="{}" formatCode="{}"/>)", id, escaped(code));
    styles += fmt::format(R"(<xf numFmtId="{}"/>)", id++);
  }
  return fmt::format(R"(<styleSheet xmlns="{}"><numFmts>{}</numFmts><cellXfs>{}</cellXfs></styleSheet>)",
                     kMain, formats, styles);
}

// `window_bits` chooses the wrapping, as in deflateInit2().
std::string deflated(std::string_view bytes, int window_bits) {
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::runtime_error("cannot start zlib");
  }
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string little_endian(std::uint64_t value, int width) {
  std::string bytes;
  for (int i = 0; i < width; ++i, value >>= 8) bytes += static_cast<char>(value & 0xFF);
  return bytes;
}

// The fields that a part's own header shares with its entry in the directory.
std::string describe_part(std::string_view name, std::string_view bytes, std::size_t packed_size,
                          Packing packing) {
  constexpr int kVersionNeeded = 20;
  constexpr int kFirstOfJanuary1980 = 0x21;
  const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return little_endian(kVersionNeeded, 4) + little_endian(packing == Packing::kStored ? 0 : Z_DEFLATED, 4) +
         little_endian(kFirstOfJanuary1980, 2) + little_endian(checksum, 4) + little_endian(packed_size, 4) +
         little_endian(bytes.size(), 4) + little_endian(name.size(), 4);
}

}  // namespace

std::string text_cell(std::string_view text) {
  return fmt::format(R"(<c t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>)", escaped(text));
}

std::string number_cell(std::string_view stored) { return fmt::format("<c><v>{}</v></c>", stored); }

std::string date_cell(std::string_view day_number) {
  return fmt::format(R"(<c s="1"><v>{}</v></c>)", day_number);
}

std::string empty_cell() { return "<c/>"; }

std::string rows_xml(const std::vector<SheetRow>& rows) {
  std::string xml;
  for (int number = 0; const SheetRow& row : rows) {
    xml += fmt::format(R"(<row r="{}">)", ++number);
    for (const std::string& cell : row) xml += cell;
    xml += "</row>";
  }
  return xml;
}

ZipParts WorkbookFixture::parts() const {
  ZipParts parts;
  std::string listed;
  std::string related = relationship("styles", "styles", "styles.xml") +
                        relationship("strings", "sharedStrings", "sharedStrings.xml");
  for (int number = 0; const Sheet& sheet : sheets) {
    const std::string id = fmt::format("sheet{}", ++number);
    listed += fmt::format(R"(<sheet name="{}" sheetId="{}" r:id="{}"/>)", escaped(sheet.name), number, id);
    related += relationship(id, "worksheet", fmt::format("worksheets/{}.xml", id));
    parts[fmt::format("xl/worksheets/{}.xml", id)] =
        fmt::format(R"(<worksheet xmlns="{}"><sheetData>{}</sheetData></worksheet>)", kMain, sheet.rows);
  }
  parts["_rels/.rels"] = relationships_xml(relationship("book", "officeDocument", "xl/workbook.xml"));
  parts["xl/_rels/workbook.xml.rels"] = relationships_xml(related);
  parts["xl/workbook.xml"] = fmt::format(
      R"(<workbook xmlns="{}" xmlns:r="{}"><workbookPr date1904="{}"/><sheets>{}</sheets></workbook>)", kMain,
      kOffice, days_from_1904, listed);
  parts["xl/styles.xml"] = styles_xml(format_codes);
  parts["xl/sharedStrings.xml"] = fmt::format(R"(<sst xmlns="{}">{}</sst>)", kMain, shared_strings);
  return parts;
}

std::string WorkbookFixture::bytes() const { return make_zip(parts()); }

std::string make_workbook(const std::vector<SheetRow>& rows) {
  return WorkbookFixture{.sheets = {{"Sheet1", rows_xml(rows)}}}.bytes();
}

std::string make_zip(const ZipParts& parts, Packing packing) {
  std::string zip;
  std::string directory;
  for (const auto& [name, bytes] : parts) {
    const std::string packed = packing == Packing::kStored ? bytes : deflated(bytes, -MAX_WBITS);
    const std::string fields = describe_part(name, bytes, packed.size(), packing);
    directory.append("PK\1\2").append(little_endian(20, 2)).append(fields).append(10, '\0');
    directory.append(little_endian(zip.size(), 4)).append(name);
    zip.append("PK\3\4").append(fields).append(name).append(packed);
  }
  const std::string count = little_endian(parts.size(), 2);
  const std::string end = "PK\5\6" + little_endian(0, 4) + count + count +
                          little_endian(directory.size(), 4) + little_endian(zip.size(), 4) +
                          little_endian(0, 2);
  return zip + directory + end;
}

std::string make_gzip(std::string_view bytes) { return deflated(bytes, MAX_WBITS + 16); }

}  // namespace lazaret::harness
