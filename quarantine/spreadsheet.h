// The spreadsheet round trip: rejections go out as a table, and its edited cells come back as proposals.
//
// Each row carries its line and its etag, so rows may be sorted or deleted. A cell counts as edited only if
// it is not just another spelling of what was exported, so the sheet may be saved in any locale.
#pragma once

#include "batch/import/input_store.h"
#include "quarantine/desk.h"

namespace lazaret::quarantine {

// Returns how many it wrote.
std::int64_t export_rejections(store::Transaction& transaction, const Manifest& manifest,
                               const v1::ExportRejectionsRequest& request, const formats::ByteSink& sink);

// The columns by which an export's sheet and header are found.
std::vector<imports::Source> spreadsheet_headers();

// `text` is the CSV, or the workbook's sheet. There is a result for each row that was edited, or whose
// rejection has changed since the export.
v1::SubmitCorrectionsResponse submit_spreadsheet(Desk& desk, formats::ByteSource& text,
                                                 const v1::Layout& layout, const std::string& reason);

}  // namespace lazaret::quarantine
