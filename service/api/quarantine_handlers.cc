#include <fmt/format.h>

#include "batch/import/unpacking.h"
#include "quarantine/listing.h"
#include "quarantine/proposals.h"
#include "quarantine/reprocess.h"
#include "quarantine/review.h"
#include "quarantine/sheet_edits.h"
#include "quarantine/spreadsheet.h"
#include "quarantine/triage.h"
#include "service/api/handlers.h"
#include "service/api/once.h"

namespace lazaret::service::handlers {
namespace {

constexpr std::size_t kPageBytes = 1 << 20;
constexpr int kMaxCauses = 100;

}  // namespace

v1::ListRejectionsResponse list_rejections(Call& call, Transaction& snapshot,
                                           const v1::ListRejectionsRequest& request) {
  if (request.skip() < 0 || (request.skip() > 0 && !request.filter().where().empty())) {
    throw Refusal(Refusal::kInvalidRequest, "`skip` cannot be negative, and does not go with `where`.");
  }
  quarantine::CaseQuery query{.scope = call.scope(),
                              .filter = request.filter(),
                              .skip = request.skip(),
                              .limit = page_size(request.page_size(), 100, 5000),
                              .max_bytes = kPageBytes / (request.with_fields() ? 2 : 1)};
  if (!request.manifest_id().empty()) query.manifest = call.manifest(snapshot, request.manifest_id()).id;
  if (const auto position = decode_page_token(request.page_token()); !position.empty()) {
    query.after_manifest = imports::ManifestId{number_in_page_token(position.substr(0, position.find(':')))};
    query.after_line = number_in_page_token(position.substr(position.find(':') + 1));
  }
  v1::ListRejectionsResponse response;
  if (quarantine::list_rejections(snapshot, query, request.with_fields(), response)) {
    response.set_next_page_token(
        encode_page_token(fmt::format("{}:{}", batch::number_of(query.after_manifest), query.after_line)));
  }
  return response;
}

v1::Rejection get_rejection(Call& call, Transaction& snapshot, const v1::GetRejectionRequest& request) {
  return quarantine::get_rejection(snapshot, call.manifest(snapshot, request.manifest_id()), request.line());
}

v1::ListCausesResponse list_causes(Call& call, Transaction& snapshot, const v1::ListCausesRequest& request) {
  const auto manifest = request.manifest_id().empty()
                            ? std::nullopt
                            : std::optional(call.manifest(snapshot, request.manifest_id()));
  auto causes = quarantine::list_causes(snapshot, manifest ? std::optional(manifest->id) : std::nullopt,
                                        call.scope(), kMaxCauses);
  if (manifest && request.suggest()) quarantine::suggest_fixes(snapshot, *manifest, causes);
  v1::ListCausesResponse response;
  response.mutable_causes()->Assign(causes.begin(), causes.end());
  return response;
}

v1::Ageing get_ageing(Call& call, Transaction& snapshot, const v1::GetAgeingRequest& /*request*/) {
  return quarantine::measure_ageing(snapshot, call.scope());
}

v1::Effect propose(Call& call, Transaction& transaction, const v1::ProposeRequest& request) {
  auto desk = call.desk(transaction, request.manifest_id());
  return quarantine::propose(desk, request);
}

v1::SubmitCorrectionsResponse submit_corrections(Call& call, Transaction& transaction,
                                                 const v1::SubmitCorrectionsRequest& request) {
  auto desk = call.desk(transaction, request.manifest_id());
  v1::SubmitCorrectionsResponse response;
  quarantine::submit_corrections(desk, request, response);
  return response;
}

void export_rejections(Call& call) {
  const auto request = call.request<v1::ExportRejectionsRequest>();
  call.send_export("rejections", [&](Transaction& snapshot, const formats::ByteSink& sink) {
    call.detail["records"] = std::to_string(quarantine::export_rejections(
        snapshot, call.manifest(snapshot, request.manifest_id()), request, sink));
  });
}

void submit_spreadsheet(Call& call) {
  const auto request = call.request<v1::SubmitSpreadsheetRequest>();
  store::Database& database = call.backend.database;
  v1::SubmitCorrectionsResponse response;
  if (!recall_answer(call, request.request_id(), request, response)) {
    imports::use_upload(
        database, request.upload_id(), call.caller.name(), false, [&](const imports::Input& file) {
          const imports::Unpacked sheet(database, call.caller.name(), file, {},
                                        quarantine::spreadsheet_headers());
          carry_out_once(call, request.request_id(), request, response, [&](Transaction& transaction) {
            auto desk = call.desk(transaction, request.manifest_id());
            imports::StoredInput text(transaction, sheet.text().id);
            response = quarantine::submit_spreadsheet(desk, text, sheet.layout(), request.reason());
          });
        });
  }
  call.exchange.send(response);
}

v1::Effect annotate(Call& call, Transaction& transaction, const v1::AnnotateRequest& request) {
  if (!request.assignee().empty()) find_user(transaction, request.assignee());
  auto desk = call.desk(transaction, request.manifest_id());
  return quarantine::annotate(desk, request);
}

v1::Effect approve(Call& call, Transaction& transaction, const v1::DecideRequest& request) {
  auto desk = call.desk(transaction, request.manifest_id());
  return quarantine::approve(desk, request);
}

v1::Effect decline(Call& call, Transaction& transaction, const v1::DecideRequest& request) {
  auto desk = call.desk(transaction, request.manifest_id());
  return quarantine::decline(desk, request);
}

v1::Report reprocess(Call& call, Transaction& transaction, const v1::ManifestRequest& request) {
  return act_on_manifest(call, transaction, request, [&](auto id) {
    quarantine::Desk desk(transaction, id, call.clerk());
    quarantine::reprocess(desk);
  });
}

}  // namespace lazaret::service::handlers
