// The spreadsheet's way back: its edited cells become proposals. A cell counts as edited only if it is not
// just another spelling of what was exported, so the sheet may be saved in any locale.
#pragma once

#include "batch/import/input_store.h"
#include "quarantine/desk.h"

namespace lazaret::quarantine {

// The columns by which an export's sheet and header are found.
std::vector<imports::Source> spreadsheet_headers();

// `text` is the CSV, or the workbook's sheet. There is a result for each row that was edited, or whose
// rejection has changed since the export.
v1::SubmitCorrectionsResponse submit_spreadsheet(Desk& desk, formats::ByteSource& text,
                                                 const v1::Layout& layout, const std::string& reason);

}  // namespace lazaret::quarantine
