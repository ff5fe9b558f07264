#include "batch/formats/container.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "batch/formats/limits.h"
#include "tests/harness/reading.h"
#include "tests/harness/workbook_fixture.h"

namespace lazaret::formats {
namespace {

using namespace harness;
using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;

Container kind_of(std::string_view bytes) {
  TricklingSource source(bytes, 1);
  return identify(source);
}

std::string refusal_for(std::string_view bytes) {
  return refusal_of([&] { kind_of(bytes); });
}

std::string unpacked(std::string_view bytes) {
  TricklingSource source(bytes, 1);
  std::string text;
  gunzip(source, [&](std::string_view piece) { text += piece; });
  return text;
}

std::string office_file(const std::string& main_part) {
  return make_zip({{"_rels/.rels", R"(<Relationships><Relationship Id="a" Type="x/officeDocument" Target=")" +
                                       main_part + R"("/></Relationships>)"},
                   {main_part, "x"}});
}

// A compound file whose directory, in its second sector, names one stream.
std::string compound_file(std::string_view stream) {
  std::string file = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
  file.resize(1536);
  file[30] = 9;
  file[48] = 1;
  for (std::size_t i = 0; i < stream.size(); ++i) file[1024 + 128 + 2 * i] = stream[i];
  return file;
}

TEST(Identify, KnowsTheKindsThatCanBeRead) {
  EXPECT_EQ(kind_of("id,amount\n"), Container::kPlain);
  EXPECT_EQ(kind_of("\xFF\xFEi\0d\0"s), Container::kPlain);
  EXPECT_EQ(kind_of(make_gzip("id\n")), Container::kGzip);
  EXPECT_EQ(kind_of(make_workbook({{text_cell("id")}})), Container::kWorkbook);
}

TEST(Identify, LeavesTextThatOnlyBeginsLikeSomethingElsePlain) {
  for (const char* text : {"PK,Name\n1,a", "PK", "BZh9,x", "<30 days,>30 days\n1,2", "<table>,<amount>\n",
                           "BM,x", "id,note\n1,<html><table><tr>", "%,amount", "Rar!,x", "\n"}) {
    EXPECT_EQ(kind_of(text), Container::kPlain) << text;
  }
}

TEST(Identify, RefusesAnEmptyFile) { EXPECT_THAT(refusal_for(""), HasSubstr("The file is empty")); }

TEST(Identify, NamesDocumentsPicturesAndArchives) {
  EXPECT_EQ(refusal_for("%PDF-1.7\n"),
            "This file is a PDF, which Lazaret does not read. Ask for the same rows as a CSV or .xlsx file.");
  EXPECT_THAT(refusal_for("\x89PNG\r\n"), HasSubstr("a picture"));
  EXPECT_THAT(refusal_for("BZh91AY&SY"), AllOf(HasSubstr("bzip2"), HasSubstr("Unpack it")));
  EXPECT_THAT(refusal_for("\xFD\x37zXZ\0"s), HasSubstr("xz"));
  EXPECT_THAT(refusal_for(std::string(257, '\0') + "ustar\0"s), HasSubstr("tar"));
}

TEST(Identify, NamesZipsThatAreNoWorkbook) {
  EXPECT_THAT(refusal_for(make_zip({{"pay.csv", "id\n"}})),
              AllOf(HasSubstr("zip archive"), HasSubstr("Unpack it")));
  EXPECT_THAT(refusal_for(make_zip({})), HasSubstr("zip archive"));
  EXPECT_THAT(refusal_for(make_zip({{"mimetype", "x"}, {"content.xml", "x"}})),
              AllOf(HasSubstr(".ods"), HasSubstr("save it as .xlsx")));
  EXPECT_THAT(refusal_for(office_file("xl/workbook.bin")), HasSubstr(".xlsb"));
  EXPECT_THAT(refusal_for(office_file("word/document.xml")), HasSubstr("Word"));
}

TEST(Identify, SaysThatAWorkbookWasCutShort) {
  EXPECT_THAT(refusal_for(make_workbook({}).substr(0, 400)), HasSubstr("cut short"));
}

TEST(Identify, NamesMarkupSavedAsASpreadsheet) {
  for (const std::string& page :
       {"\xEF\xBB\xBF\r\n<!DOCTYPE HTML>"s, "<TABLE border=1><TR><TD>1"s, "\xFF\xFE<\0h\0t\0m\0l\0>\0"s,
        "MIME-Version: 1.0\nContent-Type: multipart/related"s}) {
    EXPECT_THAT(refusal_for(page), AllOf(HasSubstr("web page"), HasSubstr("save it as .xlsx")));
  }
  EXPECT_THAT(
      refusal_for(R"(<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">)"),
      HasSubstr("Excel 2003 XML"));
  EXPECT_THAT(refusal_for(R"(<?xml version="1.0"?><Document/>)"), HasSubstr("an XML document"));
}

TEST(Identify, TellsALockedWorkbookFromAnOldOne) {
  EXPECT_THAT(refusal_for(compound_file("EncryptedPackage")), HasSubstr("without the password"));
  EXPECT_THAT(refusal_for(compound_file("Workbook")),
              AllOf(HasSubstr("(.xls)"), HasSubstr("save it as .xlsx")));
  EXPECT_THAT(refusal_for(compound_file("Workbook").substr(0, 20)), HasSubstr("(.xls)"));
}

TEST(Gunzip, UnpacksEveryMemberAndIgnoresPadding) {
  const std::string big(1'000'000, 'x');
  EXPECT_TRUE(unpacked(make_gzip("a\n") + make_gzip("") + make_gzip(big) + "\0\0\0"s) == "a\n" + big);
}

TEST(Gunzip, RefusesAFileCutShortAnywhere) {
  const std::string file = make_gzip("id,amount\n1,2.50\n");
  for (std::size_t length = 0; length < file.size(); ++length) {
    EXPECT_THAT(refusal_of([&] { unpacked(file.substr(0, length)); }), HasSubstr("cut short")) << length;
  }
}

TEST(Gunzip, RefusesAWrongChecksumAndTextAfterTheEnd) {
  std::string file = make_gzip("1,2.50\n");
  EXPECT_THAT(refusal_of([&] { unpacked(file + "2,9.99\n"); }), HasSubstr("damaged"));
  file[file.size() - 8] ^= 1;
  EXPECT_THAT(refusal_of([&] { unpacked(file); }), HasSubstr("damaged"));
}

TEST(Gunzip, HandsOverNothingPastTheLimit) {
  const std::string member = make_gzip(std::string(1 << 20, '\0'));
  std::string file;
  for (int i = 0; i < 300; ++i) file += member;
  MemorySource source(file);
  std::uint64_t bytes = 0;
  EXPECT_THAT(refusal_of([&] { gunzip(source, [&](std::string_view piece) { bytes += piece.size(); }); }),
              HasSubstr("more than 256 MiB"));
  EXPECT_EQ(bytes, kFreeUnpackedBytes);
}

TEST(UnpackedLimit, GrowsWithTheFileBetweenAFloorAndACeiling) {
  EXPECT_EQ(unpacked_limit(1), kFreeUnpackedBytes);
  EXPECT_EQ(unpacked_limit(10'000'000), 1'000'000'000U);
  EXPECT_EQ(unpacked_limit(kMaxUploadBytes), kMaxUnpackedBytes);
  EXPECT_EQ(unpacked_limit(UINT64_MAX), kMaxUnpackedBytes);
}

}  // namespace
}  // namespace lazaret::formats
