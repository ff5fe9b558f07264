// Streams one XML part of a workbook through expat, in bounded memory.
//
// A handler sees the elements of SpreadsheetML (transitional or strict) and of package relationships by their
// local names, whatever prefix the file gives them. Extensions in other namespaces are skipped whole; where
// the file offers alternatives, the handler sees the fallback.
#pragma once

#include <optional>
#include <string_view>

#include "batch/formats/zip_archive.h"

namespace lazaret::formats {

class XmlAttributes {
 public:
  explicit XmlAttributes(const char** pairs) : pairs_(pairs) {}

  // An attribute in no namespace.
  std::optional<std::string_view> find(std::string_view name) const;
  std::string_view get(std::string_view name) const { return find(name).value_or(""); }

  // r:id, or empty.
  std::string_view relationship_id() const;

 private:
  const char** pairs_;
};

class XmlHandler {
 public:
  virtual ~XmlHandler() = default;

  virtual void open(std::string_view name, const XmlAttributes& attributes) = 0;
  virtual void close(std::string_view /*name*/) {}
  virtual void text(std::string_view /*piece*/) {}

  // Once true, the rest of the part is left unread.
  virtual bool satisfied() const { return false; }
};

// Throws FormatError for XML that is ill-formed, has a DOCTYPE or is past a limit, and whatever `handler`
// throws.
void read_xml_part(ZipArchive& archive, std::string_view part, XmlHandler& handler);

}  // namespace lazaret::formats
