#include <fmt/format.h>

#include <algorithm>

#include "clients/cli/command_parts.h"
#include "clients/cli/files.h"

namespace lazaret::cli {
namespace {

v1::ManifestFilter filter_of(const Arguments& arguments) {
  v1::ManifestFilter filter;
  filter.set_definition(arguments.definition);
  filter.set_unclosed(arguments.unclosed);
  set_period(filter, arguments);
  return filter;
}

void save_report(Client& client, const Arguments& arguments) {
  v1::ExportReportRequest request;
  v1::ExportReportRequest::Format format{};
  if (!v1::ExportReportRequest::Format_Parse(enum_name(extension_of(arguments.out)), &format)) {
    throw Stop(kRefused, "--out takes a file that ends in .csv, .xlsx or .html.");
  }
  request.set_format(format);
  arguments.manifest.empty() ? void(*request.mutable_period() = filter_of(arguments))
                             : request.set_manifest_id(arguments.manifest);
  download(client, "ExportReport", request, arguments.out);
  tell("Wrote " + arguments.out);
}

// Protobuf's printer takes several seconds for a million of these. This writes the same, where nothing needs
// an escape.
void print_id_as_json(const v1::RecordId& id) {
  const auto is_plain = [](char c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '<' && c != '>';
  };
  if (!std::ranges::all_of(id.key(), is_plain) || !std::ranges::all_of(id.currency(), is_plain)) {
    return print_json(id);
  }
  fmt::print(R"({{"line":"{}","key":"{}","amount":"{}","currency":"{}","note":"{}"}})"
             "\n",
             id.line(), id.key(), id.amount(), id.currency(), id.note());
}

}  // namespace

int commands::manifests(Client& client, const Arguments& arguments) {
  v1::ListManifestsRequest request;
  *request.mutable_filter() = filter_of(arguments);
  request.set_page_size(200);
  client.for_each_page<v1::ListManifestsResponse>("ListManifests", request, [&](const auto& page) {
    arguments.json ? void(std::ranges::for_each(page.manifests(), print_json))
                   : show_manifests(page.manifests());
  });
  return kDone;
}

int commands::report(Client& client, const Arguments& arguments) {
  const bool is_of_period = !arguments.from.empty() || !arguments.to.empty() || !arguments.definition.empty();
  if (arguments.manifest.empty() != is_of_period) {
    throw Stop(kRefused, "Give a manifest, or a period with --from and --to.");
  }
  if (is_of_period && (arguments.check_target || arguments.signed_off)) {
    throw Stop(kRefused, "--check-target and --signed-off are for one manifest, not for a period.");
  }
  if (!arguments.out.empty()) {
    save_report(client, arguments);
    return kDone;
  }
  if (is_of_period) {
    v1::GetPeriodReportRequest request;
    *request.mutable_filter() = filter_of(arguments);
    output(arguments, client.call<v1::PeriodReport>("GetPeriodReport", request));
    return kDone;
  }
  v1::GetReportRequest request;
  request.set_manifest_id(arguments.manifest);
  request.set_check_target(arguments.check_target);
  request.set_signed_off(arguments.signed_off);
  const auto answer = client.call<v1::Report>("GetReport", request);
  output(arguments, answer);
  return answer.target_check().result() == v1::TargetCheck::DIFFERS ? kFailed : kDone;
}

int commands::ids(Client& client, const Arguments& arguments) {
  v1::ListIdsRequest request;
  v1::ListIdsRequest::Set set{};
  v1::ListIdsRequest::Set_Parse(enum_name(arguments.set), &set);
  request.set_manifest_id(arguments.manifest);
  request.set_set(set);
  Table table({">Line", "Key", ">Amount", "Currency", "Note"});
  v1::ListIdsResponse page;
  client.stream("ListIds", request, page, [&] {
    for (const auto& id : page.ids()) {
      arguments.json
          ? print_id_as_json(id)
          : table.add({std::to_string(id.line()), id.key(), id.amount(), id.currency(), id.note()});
    }
    if (!arguments.json) table.flush();
  });
  return kDone;
}

int commands::trace(Client& client, const Arguments& arguments) {
  v1::TraceRequest request;
  request.set_key(arguments.key);
  output(arguments, client.call<v1::TraceResponse>("Trace", request));
  return kDone;
}

int commands::sign_off(Client& client, const Arguments& arguments) {
  return act_and_report(client, "SignOff", arguments);
}
int commands::reverse(Client& client, const Arguments& arguments) {
  return act_and_report(client, "ProposeReversal", arguments);
}

}  // namespace lazaret::cli
