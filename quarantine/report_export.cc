#include "quarantine/report_export.h"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include "store/refusal.h"

namespace lazaret::quarantine {
namespace {

using Request = v1::ExportReportRequest;
using Totals = google::protobuf::RepeatedPtrField<v1::Total>;

TableCell figure(const std::string& decimal, bool is_marked = false) {
  return {decimal, TableCell::kFigure, is_marked};
}
TableCell figure(std::int64_t count) { return figure(std::to_string(count)); }

std::string when(google::protobuf::Timestamp time) {
  time.clear_nanos();
  return google::protobuf::util::TimeUtil::ToString(time);
}

std::unique_ptr<TableWriter> open(Request::Format format, const formats::ByteSink& sink,
                                  const std::string& title) {
  if (format == Request::CSV) return write_csv(sink);
  if (format == Request::XLSX) return write_xlsx(sink);
  if (format == Request::HTML) return write_html(sink, title);
  throw Refusal(Refusal::kInvalidRequest, "Choose a format: CSV, XLSX or HTML.");
}

std::string describe(const v1::Decision& decision) {
  return fmt::format("{}, {}{}{}", decision.actor(), when(decision.time()),
                     decision.self_approved() ? " (self-approved)" : "",
                     decision.reason().empty() ? "" : ": " + decision.reason());
}

void write_summary(TableWriter& out, const v1::Report& report) {
  const v1::Submission& submission = report.submission();
  out.begin_table("Summary", {"Item", "Value"});
  const auto item = [&](const char* name, const std::string& value) {
    if (!value.empty()) out.add_row({{name}, {value}});
  };
  item("Manifest", report.manifest_id());
  out.add_row({{"Outcome"}, {v1::Report::Outcome_Name(report.outcome()), TableCell::kText, true}});
  item("Status", v1::Execution::Status_Name(report.status()));
  item("Failure", report.failure());
  item("File", submission.file_name());
  item("SHA-256", report.input_sha256());
  item("Table", submission.table());
  item("Definition", submission.definition().empty() ? ""
                                                     : fmt::format("{}, version {}", submission.definition(),
                                                                   submission.definition_version()));
  item("Settings", fmt::to_string(fmt::join(submission.settings(), "; ")));
  item("Imported", fmt::format("{}, {}", submission.submitted_by(), when(submission.submit_time())));
  item("Imported again because", submission.again_reason());
  item("Unprocessed records left out", report.uncounted());
  for (const auto& overlap : report.overlaps()) {
    item("Overlap", fmt::format("Repeats {} rows of manifest {}, and lacks {}", overlap.repeated(),
                                overlap.manifest_id(), overlap.lacking()));
  }
  if (report.self_approved()) item("Four eyes", "Self-approved: someone approved their own work");
  if (report.has_sign_off()) item("Signed off", describe(report.sign_off()));
  if (report.has_reversal_proposal()) item("Reversal proposed", describe(report.reversal_proposal()));
  if (report.has_reversal()) item("Reversed", describe(report.reversal()));
}

const std::vector<std::string> kBridgeHeaders = {"Currency",           "Received",         "Less filtered",
                                                 "Less in quarantine", "Less written off", "Less unprocessed",
                                                 "Plus corrections",   "Accepted",         "Unknown amounts"};

std::vector<TableCell> bridge_row(const v1::Total& total) {
  return {{total.currency()},          figure(total.received()),       figure(total.filtered()),
          figure(total.open()),        figure(total.written_off()),    figure(total.unprocessed()),
          figure(total.corrections()), figure(total.accepted(), true), figure(total.unknown_amounts())};
}

void write_figures(TableWriter& out, const v1::Counts& counts, const Totals& totals) {
  out.begin_table("Records", {"Records", "Accepted", "Of which corrected", "Rejected", "Of which written off",
                              "Filtered", "Unprocessed", "Lines that are not data"});
  out.add_row({figure(counts.records()), figure(counts.accepted()), figure(counts.corrected()),
               figure(counts.rejected()), figure(counts.written_off()), figure(counts.filtered()),
               figure(counts.unprocessed()), figure(counts.not_data())});
  if (!totals.empty()) out.begin_table("Amounts", kBridgeHeaders);
  for (const auto& total : totals) out.add_row(bridge_row(total));
}

}  // namespace

void export_report(const v1::Report& report, Request::Format format, const formats::ByteSink& sink) {
  const auto out = open(format, sink, "Reconciliation of manifest " + report.manifest_id());
  write_summary(*out, report);
  write_figures(*out, report.counts(), report.totals());
  if (!report.controls().empty()) {
    out->begin_table("Controls", {"Control", "Currency", "Expected", "Actual", "Difference", "Result"});
  }
  for (const auto& control : report.controls()) {
    out->add_row({{v1::Control::Kind_Name(control.kind())},
                  {control.currency()},
                  figure(control.expected()),
                  figure(control.actual()),
                  figure(control.difference()),
                  {v1::Control::Result_Name(control.result()), TableCell::kText,
                   control.result() != v1::Control::TIED}});
  }
  if (!report.causes().empty()) out->begin_table("Unresolved", {"Cause", "Records", "Example"});
  for (const auto& cause : report.causes()) {
    out->add_row(
        {{cause.id()}, figure(cause.records()), {cause.examples().empty() ? "" : cause.examples(0)}});
  }
  out->begin_table("Executions", {"Execution", "Status", "Requested by", "Requested at", "Failure"});
  for (const auto& execution : report.executions()) {
    out->add_row({{std::to_string(execution.number())},
                  {v1::Execution::Status_Name(execution.status())},
                  {execution.requested_by()},
                  {when(execution.create_time()), TableCell::kValue},
                  {execution.failure()}});
  }
  out->finish();
}

void export_report(const v1::PeriodReport& period, Request::Format format, const formats::ByteSink& sink) {
  const auto& filter = period.filter();
  const auto out = open(format, sink,
                        fmt::format("Reconciliation of {}{}{}",
                                    filter.definition().empty() ? "all imports" : filter.definition(),
                                    filter.has_from() ? " from " + when(filter.from()) : "",
                                    filter.has_to() ? " until " + when(filter.to()) : ""));
  std::vector<std::string> headers = {"Manifest", "Imported", "File", "Outcome", "Signed off by"};
  headers.insert(headers.end(), kBridgeHeaders.begin(), kBridgeHeaders.end());
  out->begin_table("Manifests", headers);
  for (const auto& report : period.manifests()) {
    Totals totals = report.totals();
    if (totals.empty()) totals.Add();
    for (const auto& total : totals) {
      std::vector<TableCell> row = {{report.manifest_id()},
                                    {when(report.submission().submit_time()), TableCell::kValue},
                                    {report.submission().file_name()},
                                    {v1::Report::Outcome_Name(report.outcome())},
                                    {report.sign_off().actor()}};
      std::ranges::move(bridge_row(total), std::back_inserter(row));
      out->add_row(row);
    }
  }
  write_figures(*out, period.counts(), period.totals());
  out->finish();
}

}  // namespace lazaret::quarantine
