#include <fmt/format.h>

#include <algorithm>

#include "clients/cli/command_parts.h"
#include "clients/cli/files.h"

namespace lazaret::cli {
namespace {

using v1::Change;

v1::RejectionFilter filter_of(const Arguments& arguments) {
  v1::RejectionFilter filter;
  filter.mutable_lines()->Add(arguments.lines.begin(), arguments.lines.end());
  for (const auto& name : arguments.states) {
    v1::Rejection::State state{};
    if (!v1::Rejection::State_Parse(enum_name(name), &state)) {
      throw Stop(kRefused, "--state takes OPEN, PROPOSED, APPROVED, REPROCESSED or WRITTEN_OFF.");
    }
    filter.add_states(state);
  }
  filter.set_code(enum_name(arguments.code));
  filter.set_field(arguments.field);
  filter.set_cause(arguments.cause);
  filter.set_key(arguments.key);
  filter.set_assignee(arguments.assignee);
  filter.set_min_age_days(arguments.older_than_days);
  for (const auto& condition : arguments.where) {
    const auto [field, value] = split_assignment(condition, "--where");
    auto& wanted = *filter.add_where();
    wanted.set_field(field);
    wanted.set_value(value);
  }
  return filter;
}

template <class Request>
Request select(const Arguments& arguments) {
  if (arguments.all == !arguments.lines.empty()) {
    throw Stop(kRefused, "Say which records: --line N, or --all.");
  }
  Request request;
  request.set_manifest_id(arguments.manifest);
  request.mutable_selection()->set_all(arguments.all);
  *request.mutable_selection()->mutable_filter() = filter_of(arguments);
  if constexpr (requires { request.etag(); }) {
    request.set_etag(arguments.etag);
    request.set_reason(arguments.reason);
    request.set_validate_only(arguments.preview);
  }
  return request;
}

void add_change(v1::ProposeRequest& request, Change::Kind kind,
                const std::pair<std::string, std::string>& field_and_value = {}) {
  Change& change = *request.add_changes();
  change.set_kind(kind);
  change.set_field(field_and_value.first);
  change.set_value(field_and_value.second);
}

int propose(Client& client, const Arguments& arguments, const v1::ProposeRequest& request) {
  const auto effect = client.call<v1::Effect>("Propose", request);
  output(arguments, effect);
  if (effect.left_out() > 0 && effect.write_offs() > 0) {
    tell(
        fmt::format("Left out: {} whose row in the table is different. To write those off, name their "
                    "--cause or their --line.",
                    count_of(effect.left_out(), "duplicate")));
  }
  if (!arguments.json) {
    tell(arguments.preview
             ? "This is a preview: nothing was proposed."
             : fmt::format("Proposed. A second person runs: lazaret approve {} --all", arguments.manifest));
  }
  return kDone;
}

void require_consent(const std::string& question) {
  if (!confirm(question)) {
    throw Stop(kRefused, "Nothing was approved. To approve without being asked, give --yes.");
  }
}

int approve_reversal(Client& client, const Arguments& arguments) {
  const auto report = client.report(arguments.manifest);
  if (arguments.preview || !arguments.yes) output(arguments, report);
  if (arguments.preview) return kDone;
  if (!arguments.yes && report.has_reversal_proposal()) {
    require_consent(fmt::format("Delete its {} from {}?", count_of(report.counts().accepted(), "row"),
                                visible(report.submission().table())));
  }
  return act_and_report(client, "ApproveReversal", arguments,
                        arguments.etag.empty() ? report.etag() : arguments.etag);
}

int conclude(const Arguments& arguments, const v1::Effect& effect, const char* done) {
  arguments.json ? print_json(effect)
                 : print(fmt::format("{} {}.", done, count_of(effect.records(), "record")));
  return kDone;
}

}  // namespace

int commands::rejections(Client& client, const Arguments& arguments) {
  v1::ListRejectionsRequest request;
  request.set_manifest_id(arguments.manifest);
  *request.mutable_filter() = filter_of(arguments);
  std::string manifest_id = arguments.manifest;
  client.for_each_rejection(request, [&](const v1::Rejection& rejection) {
    if (!arguments.json && std::exchange(manifest_id, rejection.manifest_id()) != rejection.manifest_id()) {
      print("Manifest " + manifest_id);
    }
    output(arguments, rejection);
  });
  return kDone;
}

int commands::show_line(Client& client, const Arguments& arguments) {
  v1::GetRejectionRequest request;
  request.set_manifest_id(arguments.manifest);
  for (const auto line : arguments.lines) {
    request.set_line(line);
    output(arguments, client.call<v1::Rejection>("GetRejection", request));
  }
  return kDone;
}

int commands::causes(Client& client, const Arguments& arguments) {
  v1::ListCausesRequest request;
  request.set_manifest_id(arguments.manifest);
  request.set_suggest(true);
  const auto response = client.call<v1::ListCausesResponse>("ListCauses", request);
  arguments.json ? void(std::ranges::for_each(response.causes(), print_json))
                 : show_causes(response.causes(), arguments.manifest);
  if (response.causes().empty() && !arguments.json) print("Nothing is unresolved.");
  return kDone;
}

int commands::ageing(Client& client, const Arguments& arguments) {
  const auto ageing = client.call<v1::Ageing>("GetAgeing", v1::GetAgeingRequest());
  Table table({"Days in quarantine", ">Records", ">Unknown amounts", "Amounts"});
  for (const auto& band : ageing.bands()) {
    table.add({band.to_days() > 0 ? fmt::format("{} to {}", band.from_days(), band.to_days())
                                  : fmt::format("{} or more", band.from_days()),
               figure(band.records()), figure(band.unknown_amounts()), money(band.amounts())});
  }
  arguments.json ? print_json(ageing) : table.flush();
  return kDone;
}

int commands::correct(Client& client, const Arguments& arguments) {
  auto request = select<v1::ProposeRequest>(arguments);
  if (!arguments.replacement.empty()) add_change(request, Change::REPLACE, {"", arguments.replacement});
  if (arguments.reread) add_change(request, Change::REREAD);
  for (const auto& format : arguments.formats) {
    add_change(request, Change::FORMAT, split_assignment(format, "--format"));
  }
  for (const auto& value : arguments.settings) {
    add_change(request, Change::SET, split_assignment(value, "--set"));
  }
  if (arguments.not_a_repeat) add_change(request, Change::NOT_A_REPEAT);
  return propose(client, arguments, request);
}

int commands::write_off(Client& client, const Arguments& arguments) {
  auto request = select<v1::ProposeRequest>(arguments);
  add_change(request, Change::WRITE_OFF);
  return propose(client, arguments, request);
}

// The preview's etag goes with the approval, so that what is approved is what was shown.
int commands::approve(Client& client, const Arguments& arguments) {
  if (arguments.reversal) return approve_reversal(client, arguments);
  auto request = select<v1::DecideRequest>(arguments);
  request.set_validate_only(true);
  auto preview = client.call<v1::Effect>("Approve", request);
  for (auto& example : *preview.mutable_examples()) {
    example.set_state(v1::Rejection::PROPOSED);  // as it still is
  }
  if (arguments.preview || !arguments.json || !arguments.yes) output(arguments, preview);
  if (arguments.preview) return kDone;
  if (!arguments.yes) require_consent(fmt::format("Approve {}?", count_of(preview.records(), "record")));
  request.set_validate_only(false);
  request.set_etag(preview.etag());
  const auto effect = client.call<v1::Effect>("Approve", request);
  conclude(arguments, effect, "Approved");
  if (!arguments.json && effect.records() > effect.write_offs()) {
    tell("To load the corrections: lazaret reprocess " + arguments.manifest);
  }
  return kDone;
}

int commands::decline(Client& client, const Arguments& arguments) {
  if (arguments.reversal) return act_and_report(client, "DeclineReversal", arguments);
  return conclude(arguments, client.call<v1::Effect>("Decline", select<v1::DecideRequest>(arguments)),
                  "Declined");
}

int commands::comment(Client& client, const Arguments& arguments) {
  auto request = select<v1::AnnotateRequest>(arguments);
  request.set_comment(arguments.comment);
  return conclude(arguments, client.call<v1::Effect>("Annotate", request), "Commented on");
}

int commands::assign(Client& client, const Arguments& arguments) {
  auto request = select<v1::AnnotateRequest>(arguments);
  request.set_assignee(arguments.name);
  return conclude(arguments, client.call<v1::Effect>("Annotate", request), "Assigned");
}

int commands::export_rejections(Client& client, const Arguments& arguments) {
  v1::ExportRejectionsRequest request;
  v1::ExportRejectionsRequest::Format format{};
  if (!v1::ExportRejectionsRequest::Format_Parse(enum_name(extension_of(arguments.out)), &format)) {
    throw Stop(kRefused, "--out takes a file that ends in .xlsx or .csv.");
  }
  request.set_manifest_id(arguments.manifest);
  request.set_format(format);
  *request.mutable_filter() = filter_of(arguments);
  download(client, "ExportRejections", request, arguments.out);
  tell(fmt::format("Wrote {}. Edit its cells, save it, and then: lazaret submit {} FILE --reason ...",
                   arguments.out, arguments.manifest));
  return kDone;
}

int commands::submit(Client& client, const Arguments& arguments) {
  v1::SubmitSpreadsheetRequest request;
  request.set_manifest_id(arguments.manifest);
  request.set_reason(arguments.reason);
  request.set_upload_id(upload_file(client, arguments.file));
  const auto response = client.call<v1::SubmitCorrectionsResponse>("SubmitSpreadsheet", request);
  std::int64_t proposed = 0;
  for (const auto& result : response.results()) {
    proposed += result.proposed() ? 1 : 0;
    if (!result.proposed()) {
      tell(fmt::format("Line {} was not proposed. {}", result.line(), result.message()));
    }
  }
  arguments.json ? print_json(response)
                 : print(fmt::format("Proposed {}.", count_of(proposed, "correction")));
  if (response.results().empty()) tell("No cell differs from the export. Was the sheet saved?");
  return proposed == 0 && !response.results().empty() ? kRefused : kDone;
}

}  // namespace lazaret::cli
