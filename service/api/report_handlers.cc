#include "quarantine/closing.h"
#include "quarantine/decisions.h"
#include "quarantine/ids.h"
#include "quarantine/loaded_rows.h"
#include "quarantine/report.h"
#include "quarantine/report_export.h"
#include "quarantine/trace.h"
#include "service/api/handlers.h"

namespace lazaret::service::handlers {

using quarantine::build_report;
using quarantine::Detail;

v1::Report act_on_manifest(Call& call, Transaction& transaction, const v1::ManifestRequest& request,
                           const std::function<void(imports::ManifestId)>& act) {
  const auto id = call.manifest(transaction, request.manifest_id()).id;
  const auto manifest = imports::lock_manifest(transaction, id);
  if (!request.etag().empty() &&
      request.etag() != build_report(transaction, manifest, Detail::kBrief).etag()) {
    quarantine::refuse_stale("The manifest has");
  }
  act(id);
  return build_report(transaction, imports::load_manifest(transaction, id), Detail::kQuick);
}

v1::ListManifestsResponse list_manifests(Call& call, Transaction& snapshot,
                                         const v1::ListManifestsRequest& request) {
  const int size = page_size(request.page_size(), 50, 200);
  const auto position = decode_page_token(request.page_token());
  const auto before =
      position.empty() ? std::nullopt : std::optional(imports::ManifestId{number_in_page_token(position)});
  v1::ListManifestsResponse response;
  auto ids = quarantine::find_manifests(snapshot, request.filter(), call.scope(), before, size + 1);
  if (std::ssize(ids) > size) {
    ids.pop_back();
    response.set_next_page_token(encode_page_token(std::to_string(batch::number_of(ids.back()))));
  }
  for (auto& report : quarantine::build_brief_reports(snapshot, ids)) {
    *response.add_manifests() = std::move(report);
  }
  return response;
}

v1::Report get_report(Call& call, Transaction& snapshot, const v1::GetReportRequest& request) {
  const auto manifest = call.manifest(snapshot, request.manifest_id());
  v1::Report report = request.signed_off() ? quarantine::load_signed_report(snapshot, manifest.id)
                                           : build_report(snapshot, manifest, Detail::kFull);
  if (request.check_target()) {
    *report.mutable_target_check() = quarantine::LoadedRows(snapshot, manifest).compare();
  }
  return report;
}

v1::PeriodReport get_period_report(Call& call, Transaction& snapshot,
                                   const v1::GetPeriodReportRequest& request) {
  return quarantine::build_period_report(snapshot, request.filter(), call.scope());
}

void export_report(Call& call) {
  const auto request = call.request<v1::ExportReportRequest>();
  call.detail["format"] = v1::ExportReportRequest::Format_Name(request.format());
  call.send_export("report", [&](Transaction& snapshot, const formats::ByteSink& sink) {
    if (request.has_manifest_id()) {
      quarantine::export_report(
          build_report(snapshot, call.manifest(snapshot, request.manifest_id()), Detail::kFull),
          request.format(), sink);
    } else {
      quarantine::export_report(quarantine::build_period_report(snapshot, request.period(), call.scope()),
                                request.format(), sink);
    }
  });
}

void list_ids(Call& call) {
  const auto request = call.request<v1::ListIdsRequest>();
  store::Database& database = call.backend.database;
  quarantine::list_ids(database, call.manifest(database, request.manifest_id()), request.set(),
                       [&](const auto& page) { call.exchange.send(page); });
}

v1::TraceResponse trace(Call& call, Transaction& snapshot, const v1::TraceRequest& request) {
  return quarantine::trace(snapshot, request.key(), call.scope());
}

v1::Report sign_off(Call& call, Transaction& transaction, const v1::ManifestRequest& request) {
  return act_on_manifest(call, transaction, request, [&](auto id) {
    quarantine::Desk desk(transaction, id, call.clerk());
    quarantine::sign_off(desk, request.reason());
  });
}

v1::Report propose_reversal(Call& call, Transaction& transaction, const v1::ManifestRequest& request) {
  return act_on_manifest(call, transaction, request, [&](auto id) {
    quarantine::propose_reversal(transaction, id, request.reason(), call.clerk());
  });
}

v1::Report approve_reversal(Call& call, Transaction& transaction, const v1::ManifestRequest& request) {
  return act_on_manifest(call, transaction, request,
                         [&](auto id) { quarantine::approve_reversal(transaction, id, call.clerk()); });
}

v1::Report decline_reversal(Call& call, Transaction& transaction, const v1::ManifestRequest& request) {
  return act_on_manifest(call, transaction, request, [&](auto id) {
    quarantine::decline_reversal(transaction, id, request.reason(), call.clerk());
  });
}

}  // namespace lazaret::service::handlers
