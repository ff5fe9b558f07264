#include <google/protobuf/util/time_util.h>

#include "audit/log.h"
#include "quarantine/report.h"
#include "quarantine/stored_evidence.h"
#include "quarantine/trace.h"
#include "service/api/handlers.h"

namespace lazaret::service::handlers {
namespace {

using google::protobuf::util::TimeUtil;

constexpr std::size_t kPageBytes = 1 << 20;

v1::Event to_event(const proof::Entry& entry) {
  v1::Event event;
  event.set_id(entry.id);
  TimeUtil::FromString(entry.time, event.mutable_time());
  event.set_actor(entry.actor);
  event.set_token_issuer(entry.token_issuer);
  event.set_action(entry.action);
  event.set_manifest_id(entry.manifest_id);
  event.mutable_detail()->insert(entry.detail.begin(), entry.detail.end());
  event.set_leaf(entry.leaf);
  return event;
}

audit::Query to_query(Call& call, Transaction& snapshot, const v1::ListEventsRequest& request) {
  const v1::EventFilter& filter = request.filter();
  audit::Query query{
      .actor = filter.actor(), .action = filter.action(), .newest_first = request.newest_first()};
  if (filter.has_from()) query.from = TimeUtil::ToString(filter.from());
  if (filter.has_to()) query.to = TimeUtil::ToString(filter.to());
  if (!filter.manifest_id().empty()) {
    const auto manifest = call.manifest(snapshot, filter.manifest_id());
    query.subject = manifest.number();
    if (filter.line() != 0) query.ids = quarantine::events_of_record(snapshot, manifest.id, filter.line());
  } else if (filter.line() != 0) {
    throw Refusal(Refusal::kInvalidRequest, "A line needs its manifest.");
  } else if (!call.scope().empty()) {
    query.subjects.emplace();
    for (const auto id : quarantine::find_manifests(snapshot, {}, call.scope(), std::nullopt, INT32_MAX)) {
      query.subjects->push_back(batch::number_of(id));
    }
  }
  if (const auto position = decode_page_token(request.page_token()); !position.empty()) {
    (request.newest_first() ? query.before_leaf : query.after_leaf) = number_in_page_token(position);
  }
  return query;
}

v1::ListEventsResponse read_events(Call& call, const v1::ListEventsRequest& request) {
  Transaction snapshot = call.backend.database.snapshot();
  audit::Query query = to_query(call, snapshot, request);
  const int size = page_size(request.page_size(), 100, 2000);
  query.limit = size + 1;
  v1::ListEventsResponse response;
  std::size_t bytes = 0;
  for (const auto& entry : audit::find_entries(snapshot, query)) {
    if (response.events_size() == size || bytes > kPageBytes) {
      response.set_next_page_token(encode_page_token(std::to_string(response.events().rbegin()->leaf())));
      break;
    }
    bytes += (*response.add_events() = to_event(entry)).ByteSizeLong();
  }
  const bool has_more = !request.newest_first() && !response.next_page_token().empty();
  response.set_follow_token(has_more ? response.next_page_token()
                                     : encode_page_token(std::to_string(
                                           static_cast<std::int64_t>(audit::tree_size(snapshot)) - 1)));
  return response;
}

}  // namespace

void list_events(Call& call) {
  const auto request = call.request<v1::ListEventsRequest>();
  if (request.is_export() && request.page_token().empty()) {
    audit::append(call.backend.database, call.actor(), {"log_exported"});
  }
  call.backend.sealer.seal();
  call.exchange.send(read_events(call, request));
}

void get_verifier_key(Call& call) {
  call.request<v1::GetVerifierKeyRequest>();
  v1::VerifierKey key;
  key.set_key(call.backend.sealer.verifier_key().text());
  call.exchange.send(key);
}

void get_checkpoint(Call& call) {
  call.request<v1::GetCheckpointRequest>();
  v1::Checkpoint checkpoint;
  checkpoint.set_note(call.backend.sealer.checkpoint());
  checkpoint.set_tree_size(
      static_cast<std::int64_t>(call.backend.sealer.verifier_key().open(checkpoint.note()).size));
  call.exchange.send(checkpoint);
}

void verify(Call& call) {
  const auto request = call.request<v1::VerifyRequest>();
  if (!call.scope().empty()) {
    throw Refusal(Refusal::kNotAllowed,
                  "Verifying reads the whole log, and you are limited to some definitions. Verify an "
                  "evidence pack instead.");
  }
  audit::Sealer& sealer = call.backend.sealer;
  v1::Verification verification;
  try {
    sealer.seal();
    std::vector<std::string> checkpoints;
    if (!request.checkpoint().empty()) checkpoints.push_back(request.checkpoint());
    if (const auto kept = sealer.kept_checkpoint()) checkpoints.push_back(*kept);
    if (checkpoints.empty()) {
      throw Refusal(
          Refusal::kLogInconsistent,
          "This lazaretd has never signed the log, so it has nothing outside the database to hold it "
          "against. Give a checkpoint that you kept, or ask a replica that has the signing key.");
    }
    const auto key = sealer.verifier_key();
    Transaction snapshot = call.backend.database.snapshot();
    quarantine::StoredEvidence evidence;
    verification.set_events(static_cast<std::int64_t>(audit::verify(snapshot, key, checkpoints, evidence)));
    verification.set_manifests(evidence.manifests());
    verification.set_intact(true);
  } catch (const proof::Discrepancy& discrepancy) {
    verification.set_difference(discrepancy.what());
  }
  call.exchange.send(verification);
}

void export_evidence(Call& call) {
  const auto id =
      call.manifest(call.backend.database, call.request<v1::ExportEvidenceRequest>().manifest_id()).id;
  quarantine::export_evidence(call.backend.database, call.backend.sealer, id, call.actor(),
                              [&](std::string_view bytes) { call.send_file_part(bytes); });
}

}  // namespace lazaret::service::handlers
