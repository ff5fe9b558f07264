// The handlers. Each converts, calls one function of the core, and converts back. api.cc says who may call
// which.
//
// A query gets a snapshot. A command gets a transaction that is committed for it, once for each request_id.
// The rest manage their own.
#pragma once

#include "lazaret/v1/lazaret.pb.h"
#include "service/api/call.h"
#include "service/api/paging.h"

namespace lazaret::service::handlers {

using store::Transaction;

// import_handlers.cc
v1::Definition define(Call& call, Transaction& transaction, const v1::DefineRequest& request);
v1::ListDefinitionsResponse list_definitions(Call& call, Transaction& snapshot,
                                             const v1::ListDefinitionsRequest& request);
void draft(Call& call);
void upload(Call& call);
void import_file(Call& call);
void watch_manifest(Call& call);
v1::Report restart(Call& call, Transaction& transaction, const v1::RestartRequest& request);
v1::Report stop(Call& call, Transaction& transaction, const v1::ManifestRequest& request);
v1::Report recover(Call& call, Transaction& transaction, const v1::ManifestRequest& request);
v1::Report abandon(Call& call, Transaction& transaction, const v1::ManifestRequest& request);

// report_handlers.cc
v1::ListManifestsResponse list_manifests(Call& call, Transaction& snapshot,
                                         const v1::ListManifestsRequest& request);
v1::Report get_report(Call& call, Transaction& snapshot, const v1::GetReportRequest& request);
v1::PeriodReport get_period_report(Call& call, Transaction& snapshot,
                                   const v1::GetPeriodReportRequest& request);
void export_report(Call& call);
void list_ids(Call& call);
v1::TraceResponse trace(Call& call, Transaction& snapshot, const v1::TraceRequest& request);
v1::Report sign_off(Call& call, Transaction& transaction, const v1::ManifestRequest& request);
v1::Report propose_reversal(Call& call, Transaction& transaction, const v1::ManifestRequest& request);
v1::Report approve_reversal(Call& call, Transaction& transaction, const v1::ManifestRequest& request);
v1::Report decline_reversal(Call& call, Transaction& transaction, const v1::ManifestRequest& request);

// quarantine_handlers.cc
v1::ListRejectionsResponse list_rejections(Call& call, Transaction& snapshot,
                                           const v1::ListRejectionsRequest& request);
v1::Rejection get_rejection(Call& call, Transaction& snapshot, const v1::GetRejectionRequest& request);
v1::ListCausesResponse list_causes(Call& call, Transaction& snapshot, const v1::ListCausesRequest& request);
v1::Ageing get_ageing(Call& call, Transaction& snapshot, const v1::GetAgeingRequest& request);
v1::Effect propose(Call& call, Transaction& transaction, const v1::ProposeRequest& request);
v1::SubmitCorrectionsResponse submit_corrections(Call& call, Transaction& transaction,
                                                 const v1::SubmitCorrectionsRequest& request);
void export_rejections(Call& call);
void submit_spreadsheet(Call& call);
v1::Effect annotate(Call& call, Transaction& transaction, const v1::AnnotateRequest& request);
v1::Effect approve(Call& call, Transaction& transaction, const v1::DecideRequest& request);
v1::Effect decline(Call& call, Transaction& transaction, const v1::DecideRequest& request);
v1::Report reprocess(Call& call, Transaction& transaction, const v1::ManifestRequest& request);

// audit_handlers.cc
void list_events(Call& call);
void get_verifier_key(Call& call);
void get_checkpoint(Call& call);
void verify(Call& call);
void export_evidence(Call& call);

// user_handlers.cc
v1::ListUsersResponse list_users(Call& call, Transaction& snapshot, const v1::ListUsersRequest& request);
v1::User add_user(Call& call, Transaction& transaction, const v1::AddUserRequest& request);
v1::User update_user(Call& call, Transaction& transaction, const v1::UpdateUserRequest& request);
v1::User rotate_token(Call& call, Transaction& transaction, const v1::RotateTokenRequest& request);

// webhook_handlers.cc
v1::Webhook add_webhook(Call& call, Transaction& transaction, const v1::AddWebhookRequest& request);
v1::ListWebhooksResponse list_webhooks(Call& call, Transaction& snapshot,
                                       const v1::ListWebhooksRequest& request);
v1::Webhook remove_webhook(Call& call, Transaction& transaction, const v1::WebhookRequest& request);
v1::Webhook retry_webhook(Call& call, Transaction& transaction, const v1::WebhookRequest& request);
v1::ListDeliveriesResponse list_deliveries(Call& call, Transaction& snapshot,
                                           const v1::ListDeliveriesRequest& request);

// Locks the manifest, holds it to the request's etag, does `act`, and gives the report as that leaves it.
v1::Report act_on_manifest(Call& call, Transaction& transaction, const v1::ManifestRequest& request,
                           const std::function<void(imports::ManifestId)>& act);

}  // namespace lazaret::service::handlers
