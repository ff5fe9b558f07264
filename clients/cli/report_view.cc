#include <fmt/format.h>

#include <algorithm>

#include "clients/cli/terminal.h"
#include "clients/cli/views.h"

namespace lazaret::cli {
namespace {

using Totals = google::protobuf::RepeatedPtrField<v1::Total>;

constexpr int kMaxCurrenciesAcross = 6;

bool is_zero(const std::string& decimal) { return decimal.find_first_of("123456789") == std::string::npos; }

bool is_all_zero(const v1::Total& total) {
  return is_zero(total.received() + total.filtered() + total.open() + total.written_off() +
                 total.unprocessed() + total.corrections() + total.accepted());
}

// The bridge from what was received to what was loaded, with a column for each currency.
void show_figures(const v1::Counts& counts, Totals totals, bool is_reversed = false) {
  std::int64_t unknown = 0;
  for (const auto& total : totals) unknown += total.unknown_amounts();
  // Damaged records have no currency, and often no amount either.
  if (totals.size() > 1 && totals[0].currency().empty() && is_all_zero(totals[0])) {
    totals.erase(totals.begin());
  }

  for (int first = 0; first == 0 || first < totals.size(); first += kMaxCurrenciesAcross) {
    const std::vector<v1::Total> shown(
        totals.begin() + first, totals.begin() + std::min(totals.size(), first + kMaxCurrenciesAcross));
    std::vector<std::string> headers = {"", ">Records"};
    for (const auto& total : shown) {
      headers.push_back('>' + (!total.currency().empty() ? total.currency()
                               : totals.size() > 1       ? "No currency"
                                                         : "Amount"));
    }
    Table table(headers, "  ");
    const auto row = [&](const char* label, std::int64_t records,
                         const std::string& (v1::Total::*amount)() const, bool always = false) {
      std::vector<std::string> cells = {label, amount == &v1::Total::corrections ? "" : figure(records)};
      for (const auto& total : shown) cells.push_back(figure((total.*amount)()));
      if (always || records > 0 ||
          std::ranges::any_of(shown, [&](const auto& total) { return !is_zero((total.*amount)()); })) {
        table.add(cells);
      }
    };
    row("Received", counts.records(), &v1::Total::received, true);
    row("- filtered", counts.filtered(), &v1::Total::filtered);
    row("- in quarantine", counts.rejected() - counts.written_off(), &v1::Total::open);
    row("- written off", counts.written_off(), &v1::Total::written_off);
    row("- unprocessed", counts.unprocessed(), &v1::Total::unprocessed);
    row("+ corrections", 0, &v1::Total::corrections);
    row(is_reversed ? "= Loaded, then reversed" : "= Accepted", counts.accepted(), &v1::Total::accepted,
        true);
    print();
    table.flush();
  }
  if (counts.corrected() + unknown + counts.not_data() > 0) print();
  if (counts.corrected() > 0) {
    print(fmt::format("  Accepted after quarantine: {}.", count_of(counts.corrected(), "record")));
  }
  if (unknown > 0) {
    print(fmt::format("  In no sum, for want of a readable amount: {}.", count_of(unknown, "record")));
  }
  if (counts.not_data() > 0) {
    print(fmt::format("  Not data (titles, blank lines, totals): {}.", count_of(counts.not_data(), "line")));
  }
}

std::string describe(const v1::Decision& decision) {
  return fmt::format("{}, {}{}{}", decision.actor(), when(decision.time()),
                     decision.self_approved() ? " (self-approved)" : "",
                     decision.reason().empty() ? "" : ": " + decision.reason());
}

void show_facts(const v1::Report& report) {
  const v1::Submission& submission = report.submission();
  Table facts({"", ""}, "  ");
  facts.add(
      {"File", submission.file_name() +
                   (submission.layout().sheet().empty() ? "" : ", sheet " + submission.layout().sheet())});
  facts.add({"SHA-256", report.input_sha256()});
  facts.add({"Into", submission.table() + (submission.definition().empty()
                                               ? ""
                                               : fmt::format(", as {} (version {})", submission.definition(),
                                                             submission.definition_version()))});
  if (!submission.settings().empty()) {
    facts.add({"Settings", fmt::to_string(fmt::join(submission.settings(), "  "))});
  }
  facts.add({"By", fmt::format("{}, {}", submission.submitted_by(), when(submission.submit_time()))});
  if (!submission.again_reason().empty()) facts.add({"Again", submission.again_reason()});
  facts.add(
      {"Status",
       v1::Execution::Status_Name(report.status()) +
           (report.executions_size() > 1 ? fmt::format(", in execution {}", report.executions_size()) : "")});
  if (report.self_approved()) facts.add({"Four eyes", "self-approved: someone approved their own work"});
  if (report.has_sign_off()) facts.add({"Signed off", describe(report.sign_off())});
  if (report.has_reversal_proposal()) facts.add({"Reversal proposed", describe(report.reversal_proposal())});
  if (report.has_reversal()) facts.add({"Reversed", describe(report.reversal())});
  facts.flush();
}

void show_controls(const v1::Report& report) {
  if (report.controls().empty()) return;
  const auto currencies =
      std::ranges::count_if(report.totals(), [](const auto& total) { return !total.currency().empty(); });
  Table table({"Control", ">Expected", ">Actual", ">Difference", ""}, "  ");
  for (const auto& control : report.controls()) {
    const auto name = control.kind() == v1::Control::TOTALS_ROW
                          ? fmt::format("Totals row (line {})", control.line())
                          : "Declared " + v1::Control::Kind_Name(control.kind());
    const bool mixes_currencies =
        control.kind() != v1::Control::ROWS && control.currency().empty() && currencies > 1;
    table.add({name + (mixes_currencies ? ", all currencies" : ""),
               money(control.expected(), control.currency()), figure(control.actual()),
               figure(control.difference()), v1::Control::Result_Name(control.result())});
  }
  print();
  table.flush();
}

void show_target_check(const v1::TargetCheck& check) {
  print();
  if (check.result() == v1::TargetCheck::NOT_CHECKABLE) {
    return print(
        "Target check: NOT_CHECKABLE. The table has neither a key nor the columns lazaret_manifest and "
        "lazaret_line.");
  }
  print(fmt::format("Target check: {}. {} compared with the table, and {} found.",
                    v1::TargetCheck::Result_Name(check.result()), count_of(check.checked(), "record"),
                    count_of(check.differing(), "difference")));
  for (const auto& difference : check.differences()) print("  " + difference);
}

std::string next_step(const v1::Report& report) {
  const auto& id = report.manifest_id();
  const auto& counts = report.counts();
  if (id.empty() || report.has_reversal() || report.status() == v1::Execution::ABANDONED) return "";
  if (report.status() <= v1::Execution::STOPPING) return "lazaret wait " + id;
  if (report.status() != v1::Execution::COMPLETED) {
    return fmt::format("mend the cause, then lazaret restart {}{}", id,
                       report.failure().starts_with("SkipLimit") ? " --skip-limit N" : "");
  }
  if (report.has_reversal_proposal()) {
    return fmt::format("a second person runs lazaret approve {} --reversal", id);
  }
  if (counts.proposed() > 0) return fmt::format("a second person runs lazaret approve {} --all", id);
  if (counts.approved() > 0) return "lazaret reprocess " + id;
  if (counts.open() > 0) {
    return fmt::format("lazaret causes {0}, then lazaret correct {0} or lazaret write-off {0}", id);
  }
  if (report.has_sign_off()) return "";
  return fmt::format("a second person runs lazaret sign-off {}{}", id,
                     report.outcome() == v1::Report::CONTROL_MISMATCH ? " --explain ..." : "");
}

}  // namespace

void show_as_it_stood(const v1::Report& report) {
  print(fmt::format(
      "{}: {}",
      report.manifest_id().empty() ? "Dry run, nothing changed" : "Manifest " + report.manifest_id(),
      v1::Report::Outcome_Name(report.outcome())));
  show_facts(report);
  show_figures(report.counts(), report.totals(), report.has_reversal());
  if (!report.uncounted().empty()) print("  The unprocessed records are left out. " + report.uncounted());
  show_controls(report);
  for (const auto& overlap : report.overlaps()) {
    print();
    print(fmt::format("This file repeats {} of manifest {}, and lacks {} of its rows.",
                      count_of(overlap.repeated(), "row"), overlap.manifest_id(), figure(overlap.lacking())));
    if (overlap.lacking() > 0) {
      print(
          "  A changed row looks like a new one. If this file replaces that one, reverse this import, then "
          "that one, and import this file again.");
    }
  }
  if (!report.causes().empty()) print();
  show_causes(report.causes(), report.manifest_id());
  if (!report.failure().empty()) print();
  std::string indent;
  for (const auto line : lines_of(report.failure())) print(std::exchange(indent, "  ").append(line));
  if (report.has_target_check()) show_target_check(report.target_check());
}

void show(const v1::Report& report) {
  show_as_it_stood(report);
  if (const auto next = next_step(report); !next.empty()) {
    print();
    print("Next: " + next);
  }
}

std::string imported_before(const v1::Report& first) {
  return fmt::format("This file was imported before, as manifest {}. Nothing was loaded now.",
                     first.manifest_id());
}

void show_manifests(const google::protobuf::RepeatedPtrField<v1::Report>& manifests) {
  Table table(
      {">Manifest", "Imported", "Status", "Outcome", ">Accepted", ">Rejected", "Signed off", "Into", "File"});
  for (const auto& report : manifests) {
    const auto& submission = report.submission();
    table.add({report.manifest_id(), when(submission.submit_time()),
               v1::Execution::Status_Name(report.status()), v1::Report::Outcome_Name(report.outcome()),
               figure(report.counts().accepted()), figure(report.counts().rejected()),
               report.sign_off().actor(), submission.table(), submission.file_name()});
  }
  table.flush();
}

void show(const v1::PeriodReport& period) {
  show_manifests(period.manifests());
  print();
  print("All together, less what was reversed and what abandoned imports did not load:");
  show_figures(period.counts(), period.totals());
}

}  // namespace lazaret::cli
