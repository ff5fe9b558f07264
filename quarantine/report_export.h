// Reports as tables, for a spreadsheet or for paper.
#pragma once

#include "lazaret/v1/manifest.pb.h"
#include "quarantine/table_writer.h"

namespace lazaret::quarantine {

void export_report(const v1::Report& report, v1::ExportReportRequest::Format format,
                   const formats::ByteSink& sink);
void export_report(const v1::PeriodReport& period, v1::ExportReportRequest::Format format,
                   const formats::ByteSink& sink);

}  // namespace lazaret::quarantine
