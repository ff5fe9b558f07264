#include <fmt/format.h>

#include <map>
#include <thread>

#include "batch/formats/text.h"
#include "clients/cli/command_parts.h"
#include "clients/cli/files.h"
#include "protos/wire.h"
#include "quarantine/evidence/pack.h"

namespace lazaret::cli {
namespace {

constexpr auto kFollowInterval = std::chrono::milliseconds(500);

std::string describe_detail(const v1::Event& event) {
  std::string text;
  for (const auto& [name, value] : std::map(event.detail().begin(), event.detail().end())) {
    if (!value.empty() && !name.ends_with("sha256")) {
      text += fmt::format("{}={}  ", name, formats::excerpt(value));
    }
  }
  return text;
}

void export_events(Client& client, v1::ListEventsRequest request, const std::string& path) {
  request.set_is_export(true);
  save(path, [&](const Write& write) {
    client.for_each_page<v1::ListEventsResponse>("ListEvents", request, [&](const auto& page) {
      for (const auto& event : page.events()) write(wire::to_json(event) + '\n');
    });
  });
}

}  // namespace

int commands::audit_list(Client& client, const Arguments& arguments) {
  if (arguments.lines.size() > 1) throw Stop(kRefused, "Here --line takes one line.");
  v1::ListEventsRequest request;
  v1::EventFilter& filter = *request.mutable_filter();
  filter.set_manifest_id(arguments.manifest);
  filter.set_line(arguments.lines.empty() ? 0 : arguments.lines[0]);
  filter.set_actor(arguments.actor);
  filter.set_action(arguments.action);
  set_period(filter, arguments);
  request.set_page_size(2000);
  if (!arguments.out.empty()) {
    export_events(client, request, arguments.out);
    return kDone;
  }

  Table table({"Time", "Actor", "Action", ">Manifest", "Detail"});
  const auto print_page = [&](const v1::ListEventsResponse& page) {
    for (const auto& event : page.events()) {
      arguments.json ? print_json(event)
                     : table.add({when(event.time()), event.actor(), event.action(), event.manifest_id(),
                                  describe_detail(event)});
    }
    if (!arguments.json) table.flush();
    std::fflush(stdout);
  };
  for (;;) {
    request.set_page_token(
        client.for_each_page<v1::ListEventsResponse>("ListEvents", request, print_page).follow_token());
    if (!arguments.follow) return kDone;
    std::this_thread::sleep_for(kFollowInterval);
  }
}

int commands::audit_key(Client& client, const Arguments& arguments) {
  const auto key = client.call<v1::VerifierKey>("GetVerifierKey", v1::GetVerifierKeyRequest());
  arguments.json ? print_json(key) : print(key.key());
  return kDone;
}

int commands::audit_checkpoint(Client& client, const Arguments& arguments) {
  const auto checkpoint = client.call<v1::Checkpoint>("GetCheckpoint", v1::GetCheckpointRequest());
  arguments.json ? print_json(checkpoint) : print_lines(checkpoint.note());
  return kDone;
}

int commands::audit_verify(Client& client, const Arguments& arguments) {
  v1::VerifyRequest request;
  if (!arguments.checkpoint.empty()) {
    request.set_checkpoint(read_small_file(arguments.checkpoint));
    std::erase(*request.mutable_checkpoint(), '\r');  // it may have been through an email
    if (formats::trim(request.checkpoint()).empty()) {
      throw Stop(kRefused, arguments.checkpoint + " is empty.");
    }
    request.set_checkpoint(std::string(formats::trim(request.checkpoint())) + '\n');
  }
  const auto result = client.call<v1::Verification>("Verify", request);
  if (arguments.json) {
    print_json(result);
  } else if (result.intact()) {
    print(fmt::format("The log is intact: {}, and the evidence of {}.", count_of(result.events(), "event"),
                      count_of(result.manifests(), "manifest")));
  } else {
    print("The log does NOT verify. " + result.difference());
  }
  return result.intact() ? kDone : kFailed;
}

int commands::audit_pack(Client& client, const Arguments& arguments) {
  v1::ExportEvidenceRequest request;
  request.set_manifest_id(arguments.manifest);
  download(client, "ExportEvidence", request, arguments.out);
  tell("Wrote " + arguments.out);
  return kDone;
}

int commands::audit_verify_pack(Client& /*client*/, const Arguments& arguments) {
  auto key = proof::VerifierKey::parse(formats::trim(arguments.verifier_key));
  std::error_code ignored;
  if (!key && std::filesystem::exists(arguments.verifier_key, ignored)) {
    key = proof::VerifierKey::parse(formats::trim(read_small_file(arguments.verifier_key)));
  }
  if (!key) throw Stop(kRefused, "--key takes what `lazaret audit key` prints, or a file that holds it.");
  if (!std::filesystem::exists(arguments.file, ignored)) {
    throw Stop(kRefused, "There is no file " + arguments.file);
  }
  try {
    const auto [report, events] = quarantine::verify_pack(arguments.file, *key);
    arguments.json ? print_json(report) : show_as_it_stood(report);
    tell(fmt::format(
        "The pack is intact: its {} are in the signed log, and this report is what its evidence adds up to.",
        count_of(static_cast<std::int64_t>(events), "event")));
    return kDone;
  } catch (const proof::Discrepancy& discrepancy) {
    throw Stop(kFailed, fmt::format("The pack does NOT verify. {}", discrepancy.what()));
  }
}

}  // namespace lazaret::cli
