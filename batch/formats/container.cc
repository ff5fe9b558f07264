#include "batch/formats/container.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>

#include "batch/formats/byte_values.h"
#include "batch/formats/format_error.h"
#include "batch/formats/relationships.h"
#include "batch/formats/zip_archive.h"

namespace lazaret::formats {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kHeadBytes = 4096;

constexpr std::string_view kSaveAgain = "Open it in a spreadsheet and save it as .xlsx or CSV.";
constexpr std::string_view kUnpack = "Unpack it and send the CSV or .xlsx file inside.";
constexpr std::string_view kExport = "Ask for the same rows as a CSV or .xlsx file.";

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  std::string_view kind;
  std::string_view advice;
};

// Each is long or odd enough that no heading of a table begins with it.
constexpr std::array<Signature, 15> kSignatures{{
    {0, "%PDF-"sv, "a PDF", kExport},
    {0, "{\\rtf"sv, "a word processor's document", kExport},
    {0, "\x89PNG"sv, "a picture", kExport},
    {0, "\xFF\xD8\xFF"sv, "a picture", kExport},
    {0, "GIF87a"sv, "a picture", kExport},
    {0, "GIF89a"sv, "a picture", kExport},
    {0, "II*\0"sv, "a picture", kExport},
    {0, "MM\0*"sv, "a picture", kExport},
    {0, "PAR1\x15"sv, "a Parquet file", kExport},
    {0, "7z\xBC\xAF\x27\x1C"sv, "a 7-Zip archive", kUnpack},
    {0, "Rar!\x1A\x07"sv, "a RAR archive", kUnpack},
    {0, "\xFD\x37zXZ\0"sv, "an xz archive", kUnpack},
    {0, "\x28\xB5\x2F\xFD"sv, "a zstd archive", kUnpack},
    {257, "ustar\0"sv, "a tar archive", kUnpack},
    {257, "ustar  \0"sv, "a tar archive", kUnpack},
}};

[[noreturn]] void refuse_kind(std::string_view kind, std::string_view advice) {
  throw FormatError(fmt::format("This file is {}, which Lazaret does not read. {}", kind, advice));
}

bool holds_at(std::string_view head, std::size_t offset, std::string_view bytes) {
  return offset <= head.size() && head.substr(offset).starts_with(bytes);
}

void require_workbook(ByteSource& source) {
  ZipArchive archive(source);
  if (const std::optional<std::string> main_part = find_main_part(archive)) {
    if (main_part->ends_with(".bin")) refuse_kind("a binary Excel workbook (.xlsb)", kSaveAgain);
    if (main_part->starts_with("word/")) refuse_kind("a Word document", kExport);
    if (main_part->starts_with("ppt/")) refuse_kind("a PowerPoint presentation", kExport);
    return;
  }
  if (archive.has("mimetype") && archive.has("content.xml")) {
    refuse_kind("an OpenDocument file (.ods)", kSaveAgain);
  }
  if (archive.has("Index/Document.iwa")) refuse_kind("an Apple Numbers file", "Export it as .xlsx or CSV.");
  refuse_kind("a zip archive", kUnpack);
}

// An old .xls and a locked .xlsx are both compound files. The names in the directory tell them apart.
bool is_encrypted_package(ByteSource& source, std::string_view header) {
  constexpr std::size_t kEntryBytes = 128;
  constexpr std::size_t kSearchBytes = std::size_t{64} << 10;
  if (header.size() < 52) return false;
  const std::uint64_t sector_bytes = header[30] == 12 ? 4096 : 512;
  const std::uint64_t offset = (little_endian(header.substr(48, 4)) + 1) * sector_bytes;
  const std::string directory = read_bytes(source, offset, kSearchBytes);
  for (std::size_t entry = 0; entry < directory.size(); entry += kEntryBytes) {
    // EncryptionInfo or EncryptedPackage, in UTF-16.
    if (holds_at(directory, entry, "E\0n\0c\0r\0y\0p\0t\0"sv)) return true;
  }
  return false;
}

[[noreturn]] void refuse_compound_file(ByteSource& source, std::string_view head) {
  if (is_encrypted_package(source, head)) {
    throw FormatError(
        "This workbook is locked with a password. Save a copy without the password and send that.");
  }
  refuse_kind("an Excel 97-2003 workbook (.xls) or another old Office file", kSaveAgain);
}

// The ASCII in `head`, in lower case and from its first visible character. That sees through marks and
// UTF-16.
std::string visible_ascii(std::string_view head) {
  head.remove_prefix(std::min(head.find_first_not_of("\xEF\xBB\xBF\xFF\xFE\0 \t\r\n"sv), head.size()));
  std::string text;
  for (const char c : head) {
    if (c != '\0') text += ascii_lower(c);
  }
  return text;
}

// Many systems export a page of markup under the name .xls, as Excel opens it all the same.
void refuse_markup(std::string_view head) {
  const std::string text = visible_ascii(head);
  const auto has = [&](std::string_view words) { return text.find(words) != std::string::npos; };
  const bool is_page = has("<!doctype html") || has("<html>") || has("<html ") ||
                       (has("<table") && (has("<tr>") || has("<tr ")));
  if ((text.starts_with('<') && is_page) || (text.starts_with("mime-version:") && has("multipart/related"))) {
    refuse_kind("a web page (HTML), whatever its name says", kSaveAgain);
  }
  if (text.starts_with('<') && has("urn:schemas-microsoft-com:office:spreadsheet")) {
    refuse_kind("an Excel 2003 XML spreadsheet, whatever its name says", kSaveAgain);
  }
  if (text.starts_with("<?xml ")) refuse_kind("an XML document", kExport);
}

}  // namespace

Container identify(ByteSource& source) {
  const std::string head = read_bytes(source, 0, kHeadBytes);
  if (head.empty()) throw FormatError("The file is empty. Check that it was saved or downloaded in full.");
  if (head.starts_with("\x1F\x8B")) return Container::kGzip;
  if (head.starts_with("PK\3\4") || head.starts_with("PK\5\6")) {
    require_workbook(source);
    return Container::kWorkbook;
  }
  if (head.starts_with("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1")) refuse_compound_file(source, head);
  if (head.starts_with("BZh") && holds_at(head, 4, "1AY&SY")) refuse_kind("a bzip2 archive", kUnpack);
  for (const Signature& signature : kSignatures) {
    if (holds_at(head, signature.offset, signature.bytes)) refuse_kind(signature.kind, signature.advice);
  }
  refuse_markup(head);
  return Container::kPlain;
}

bool ends_within_a_line(ByteSource& text) {
  constexpr std::uint64_t kEndBytes = 8;
  auto end = read_bytes(text, text.size() - std::min(text.size(), kEndBytes), kEndBytes);
  std::erase_if(end, [](char c) { return c == '\0' || c == '\x1a'; });  // UTF-16's other halves, and Ctrl-Z
  return !end.ends_with('\n') && !end.ends_with('\r');
}

}  // namespace lazaret::formats
