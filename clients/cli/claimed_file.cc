#include "clients/cli/claimed_file.h"

#include <fmt/format.h>

#include <set>

#include "batch/formats/text.h"
#include "clients/cli/files.h"
#include "clients/cli/terminal.h"
#include "clients/cli/views.h"
#include "protos/wire.h"

namespace lazaret::cli {
namespace {

// After any other refusal the file stays where it is, to be tried again.
bool condemns_the_file(const client::Refused& refusal) {
  static const std::set<std::string> kReasons = {"UNREADABLE_FILE", "LAYOUT_MISMATCH", "AMBIGUOUS_LAYOUT",
                                                 "CONTROL_MISMATCH", "ALREADY_EXISTS"};
  return kReasons.contains(refusal.reason());
}

// The request is on the disk before it is sent. Sent again, it gets its first answer, which is how a file
// that this watcher imported is told from one that was imported before.
v1::Report admit(client::Client& client, const DropFolder& folder, const std::string& name,
                 const std::string& definition) {
  v1::ImportRequest request;
  if (request.ParseFromString(folder.note_of(name)) && !request.request_id().empty()) {
    try {
      return client.call<v1::Report>("Import", request);
    } catch (const client::Refused& refusal) {
      if (refusal.reason() != "NOT_FOUND") throw;  // otherwise its upload is gone
    }
  }
  request.set_request_id(client::Client::new_request_id());
  request.set_definition(definition);
  request.set_upload_id(upload_file(client, folder.path_of({name, true})));
  folder.keep_note(name, request.SerializeAsString());
  return client.call<v1::Report>("Import", request);
}

std::string json_text(const std::string& bytes) {
  return wire::json_string(formats::excerpt(bytes, bytes.size()));
}

std::string to_json(const std::string& name, const std::string& place, const Verdict& verdict) {
  return fmt::format(R"({{"file":{},"moved_to":{},"reason":{},"message":{}{}}})"
                     "\n",
                     json_text(name), json_text(place), json_text(verdict.reason), json_text(verdict.message),
                     verdict.report ? R"(,"report":)" + wire::to_json(*verdict.report) : "");
}

void show_verdict(const std::string& name, const Verdict& verdict) {
  if (!verdict.reason.empty()) print(fmt::format("{}: {}", name, verdict.reason));
  for (const auto line : lines_of(verdict.message)) print("  " + std::string(line));
  if (!verdict.reason.empty() && verdict.report) print();
  if (verdict.report) show(*verdict.report);
}

std::string summary_of(const Verdict& verdict) {
  if (!verdict.reason.empty()) return verdict.message;
  const v1::Report& report = *verdict.report;
  return fmt::format("manifest {} is {}, with {} accepted and {} rejected.", report.manifest_id(),
                     v1::Report::Outcome_Name(report.outcome()), figure(report.counts().accepted()),
                     figure(report.counts().rejected()));
}

}  // namespace

Verdict import_claimed(client::Client& client, const DropFolder& folder, const std::string& name,
                       const std::string& definition) {
  v1::Report admitted;
  try {
    admitted = admit(client, folder, name, definition);
  } catch (const client::Refused& refusal) {
    if (!condemns_the_file(refusal)) throw;
    return {refusal.reason(), refusal.what()};
  }

  const std::string& id = admitted.manifest_id();
  v1::Report report = client.wait(id);
  if (admitted.already_imported()) {
    report.set_already_imported(true);
    return {"ALREADY_IMPORTED", imported_before(report), report};
  }
  if (client::digest_file(folder.path_of({name, true})) != report.input_sha256()) {
    return {
        "INPUT_CHANGED",
        fmt::format("The file was written to after it was imported as manifest {0}, which may hold only a "
                    "part of it. Reverse that import, and send the file again.",
                    id),
        report};
  }
  if (report.status() != v1::Execution::COMPLETED) {
    return {
        "INCOMPLETE",
        fmt::format("Manifest {} is {}, and has loaded {}.", id, v1::Execution::Status_Name(report.status()),
                    count_of(report.counts().accepted(), "record")),
        report};
  }
  return {.report = report};
}

void file_away(const DropFolder& folder, const std::string& name, const Verdict& verdict, bool as_json) {
  using Shelf = DropFolder::Shelf;
  const auto place = folder.free_place(name, verdict.reason.empty() ? Shelf::kDone : Shelf::kRefused);
  const auto json = to_json(name, place, verdict);
  folder.put_away(name, place, {printed_by([&] { show_verdict(name, verdict); }), json});
  as_json ? void(std::fputs(json.c_str(), stdout)) : print(fmt::format("{}: {}", place, summary_of(verdict)));
  std::fflush(stdout);
}

}  // namespace lazaret::cli
