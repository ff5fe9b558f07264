// Gets at the text that records are read from. A plain file is its own text. A gzip file is unpacked, and a
// workbook's sheet is written out, once, into an input of its own: that proves the file whole before it is
// admitted, and lets an import resume in the middle of it.
#pragma once

#include <list>
#include <string>
#include <vector>

#include "batch/import/definition.h"
#include "batch/import/input_store.h"
#include "lazaret/v1/layout.pb.h"

namespace lazaret::imports {

// What it stores is deleted with it, unless a manifest has it by then.
class Unpacked {
 public:
  // Of several sheets it takes the one that `rules` name, or else the only one that has the `wanted` columns.
  // Throws a Refusal or a FormatError.
  Unpacked(store::Database& database, const std::string& owner, const Input& upload, const FileRules& rules,
           const std::vector<Source>& wanted);

  const std::string& content_sha256() const { return content_sha256_; }
  const Input& text() const { return text_; }

  // Says only whether the text is a sheet, and which.
  const v1::Layout& layout() const { return layout_; }

 private:
  void replace_text(const std::function<void(formats::ByteSource&, const formats::ByteSink&)>& convert);

  store::Database& database_;
  std::string owner_;
  Input text_;
  std::string content_sha256_;
  v1::Layout layout_;
  std::list<InputDisposal> disposals_;
};

}  // namespace lazaret::imports
