#include "batch/formats/xml_part.h"

#include <expat.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <exception>
#include <utility>

#include "batch/formats/format_error.h"
#include "batch/formats/limits.h"
#include "batch/formats/text.h"

namespace lazaret::formats {
namespace {

// expat reports a name as its namespace, this and its local name.
constexpr char kSeparator = '|';

constexpr std::array<std::string_view, 4> kKnownNamespaces{
    "http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    "http://purl.oclc.org/ooxml/spreadsheetml/main",
    "http://schemas.openxmlformats.org/package/2006/relationships", ""};
constexpr std::string_view kCompatibility = "http://schemas.openxmlformats.org/markup-compatibility/2006";

// expat holds a whole tag or comment, and every name that it has seen, so only its allocator can bound it.
// That takes no context, hence the count for each thread. A parser never leaves the thread that made it.
thread_local std::size_t allocated_bytes = 0;

struct alignas(std::max_align_t) BlockHeader {
  std::size_t size;
};

void* reallocate(void* block, std::size_t size) {
  BlockHeader* header = block == nullptr ? nullptr : static_cast<BlockHeader*>(block) - 1;
  const std::size_t others = allocated_bytes - (header == nullptr ? 0 : header->size);
  if (size > kMaxXmlParserBytes - others) return nullptr;
  auto* moved = static_cast<BlockHeader*>(std::realloc(header, sizeof(BlockHeader) + size));
  if (moved == nullptr) return nullptr;
  moved->size = size;
  allocated_bytes = others + size;
  return moved + 1;
}

void* allocate(std::size_t size) { return reallocate(nullptr, size); }

void release(void* block) {
  if (block == nullptr) return;
  BlockHeader* header = static_cast<BlockHeader*>(block) - 1;
  allocated_bytes -= header->size;
  std::free(header);
}

constexpr XML_Memory_Handling_Suite kBoundedMemory{allocate, reallocate, release};

struct Name {
  std::string_view space;
  std::string_view local;
};

Name split_name(std::string_view name) {
  const std::size_t separator = name.rfind(kSeparator);
  if (separator == std::string_view::npos) return {"", name};
  return {name.substr(0, separator), name.substr(separator + 1)};
}

class Parser {
 public:
  Parser(std::string_view part, XmlHandler& handler)
      : part_(part),
        handler_(handler),
        expat_(XML_ParserCreate_MM(nullptr, &kBoundedMemory, &kSeparator), XML_ParserFree) {
    if (!expat_) throw std::bad_alloc();
    XML_SetUserData(expat_.get(), this);
    XML_SetElementHandler(expat_.get(), call<&Parser::open>, call<&Parser::close>);
    XML_SetCharacterDataHandler(expat_.get(), call<&Parser::text>);
    XML_SetStartDoctypeDeclHandler(expat_.get(), call<&Parser::doctype>);
  }

  // False once the handler is satisfied.
  bool feed(std::string_view piece, bool last) {
    const XML_Status status = XML_Parse(expat_.get(), piece.data(), static_cast<int>(piece.size()), last);
    if (thrown_) std::rethrow_exception(thrown_);
    if (status != XML_STATUS_OK && !stopped_) refuse(XML_GetErrorCode(expat_.get()));
    return !stopped_;
  }

 private:
  // Keeps an exception from unwinding through expat, which may call again after it is told to stop.
  template <auto kMember, typename... Arguments>
  static void call(void* self, Arguments... arguments) noexcept {
    auto& parser = *static_cast<Parser*>(self);
    if (parser.stopped_) return;
    try {
      (parser.*kMember)(arguments...);
    } catch (...) {
      parser.thrown_ = std::current_exception();
    }
    parser.stopped_ = parser.thrown_ || parser.handler_.satisfied();
    if (parser.stopped_) XML_StopParser(parser.expat_.get(), XML_FALSE);
  }

  void open(const char* full_name, const char** attributes) {
    if (++depth_ > kMaxXmlDepth) {
      refuse_damaged_workbook(
          fmt::format("{} is nested deeper than the limit of {} levels", excerpt(part_), kMaxXmlDepth));
    }
    if (skipped_depth_ != 0) return;
    const Name name = split_name(full_name);
    if (std::ranges::find(kKnownNamespaces, name.space) != kKnownNamespaces.end()) {
      handler_.open(name.local, XmlAttributes(attributes));
    } else if (name.space != kCompatibility || name.local == "Choice") {
      skipped_depth_ = depth_;
    }
  }

  void close(const char* full_name) {
    if (skipped_depth_ == 0) {
      const Name name = split_name(full_name);
      if (name.space != kCompatibility) handler_.close(name.local);
    }
    if (skipped_depth_ == depth_) skipped_depth_ = 0;
    --depth_;
  }

  void text(const char* piece, int length) {
    if (skipped_depth_ == 0) handler_.text({piece, static_cast<std::size_t>(length)});
  }

  // No spreadsheet writes one, and its entities can expand without bound.
  void doctype(const char* /*name*/, const char* /*system*/, const char* /*id*/, int /*has_subset*/) {
    refuse_damaged_workbook(fmt::format("{} has a DOCTYPE, which is not allowed", excerpt(part_)));
  }

  [[noreturn]] void refuse(XML_Error error) const {
    if (error == XML_ERROR_NO_MEMORY) {
      refuse_damaged_workbook(fmt::format("the markup of {} is past the limit of {} MiB", excerpt(part_),
                                          kMaxXmlParserBytes >> 20));
    }
    refuse_damaged_workbook(fmt::format("{} cannot be read ({})", excerpt(part_), XML_ErrorString(error)));
  }

  std::string_view part_;
  XmlHandler& handler_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> expat_;
  int depth_ = 0;
  int skipped_depth_ = 0;  // of the extension that is being skipped, or 0
  bool stopped_ = false;
  std::exception_ptr thrown_;
};

}  // namespace

std::optional<std::string_view> XmlAttributes::find(std::string_view name) const {
  for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
    if (pair[0][0] == name.front() && pair[0] == name) return pair[1];
  }
  return std::nullopt;
}

std::string_view XmlAttributes::relationship_id() const {
  return find("http://schemas.openxmlformats.org/officeDocument/2006/relationships|id")
      .value_or(get("http://purl.oclc.org/ooxml/officeDocument/relationships|id"));
}

void read_xml_part(ZipArchive& archive, std::string_view part, XmlHandler& handler) {
  Parser parser(part, handler);
  archive.read(part, [&](std::string_view piece) { return parser.feed(piece, false); });
  if (!handler.satisfied()) parser.feed("", true);
}

}  // namespace lazaret::formats
