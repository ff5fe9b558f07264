// Rejections as a sheet for people to edit. Each row carries its line and its etag, so rows may be sorted or
// deleted.
#pragma once

#include "quarantine/case_reader.h"
#include "quarantine/table_writer.h"

namespace lazaret::quarantine {

// No field can have the first name, and none is likely to have the others.
constexpr const char* kLineHeader = imports::kLineColumn;
constexpr const char* kProblemsHeader = "lazaret_problems";
constexpr const char* kCheckHeader = "lazaret_check";

// Each field as the table would get it, or as the file has it where that is unreadable.
std::vector<TableCell> cells_of(CaseReader& reader, const Case& one);

// What stands under kCheckHeader.
std::string check_of(ManifestId manifest, const Case& one);

// Returns how many it wrote.
std::int64_t export_rejections(store::Transaction& transaction, const Manifest& manifest,
                               const v1::ExportRejectionsRequest& request, const formats::ByteSink& sink);

}  // namespace lazaret::quarantine
