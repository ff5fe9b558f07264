// Reads a case's bytes again, with or without its changes, through the processor that the import used.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "batch/import/row_processor.h"
#include "quarantine/case_store.h"

namespace lazaret::quarantine {

using Changes = google::protobuf::RepeatedPtrField<v1::Change>;

// Sets the revision's key, amount and currency to the row's.
void describe_as_read(const imports::Row& row, const v1::Layout& layout, v1::Revision& revision);

// For one manifest, within one transaction. The target is inspected when it is first needed.
class CaseReader {
 public:
  CaseReader(store::Transaction& transaction, const Manifest& manifest)
      : transaction_(transaction), manifest_(manifest) {}

  // `version` is that of a definition to reread with, or 0 for the manifest's own.
  std::shared_ptr<const imports::Recipe> recipe(int version = 0) { return reading(version).recipe; }
  static int version_for(const Changes& changes);

  // Settles the layout under the newest definition, pins it, and returns that version. Throws a Refusal.
  int pin_newest_definition(const audit::Actor& actor);

  // Throws a Refusal for a change that cannot apply, such as to a field that is not there.
  void read(const Case& one, const Changes& changes, int version, imports::Item& item);

  // The name of a field that is given by its name or by its header. Throws a Refusal.
  std::string field_named(const std::string& name, int version = 0);

  // Each field as the file has it.
  std::vector<std::string> texts(const Case& one);

  bool matches(const Case& one, const google::protobuf::RepeatedPtrField<v1::FieldValue>& where);

 private:
  struct Reading {
    std::shared_ptr<const imports::Recipe> recipe;
    std::unique_ptr<imports::RowProcessor> processor;
    formats::Dialect dialect;
  };

  Reading& reading(int version);

  // Valid until the next call, and as long as `bytes`.
  const formats::Record& split(std::string_view bytes, std::int64_t line, const formats::Dialect& dialect);

  store::Transaction& transaction_;
  const Manifest& manifest_;
  std::map<int, Reading> readings_;
  std::optional<formats::MemorySource> source_;
  std::unique_ptr<formats::RecordReader> reader_;
  formats::Record record_;
};

}  // namespace lazaret::quarantine
