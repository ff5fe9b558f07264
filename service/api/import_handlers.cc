#include <fmt/format.h>

#include "batch/engine/job_repository.h"
#include "batch/formats/text.h"
#include "batch/import/admission.h"
#include "batch/import/definition_store.h"
#include "batch/import/draft.h"
#include "quarantine/report.h"
#include "service/api/handlers.h"
#include "service/api/import_job.h"
#include "service/api/once.h"

namespace lazaret::service::handlers {
namespace {

using batch::JobRepository;
using quarantine::Detail;

void check_may_import(const Call& call, const v1::ImportRequest& request) {
  if ((request.has_table() || request.again()) && !has_role(call.caller, "admin")) {
    throw Refusal(Refusal::kNotAllowed,
                  request.again() ? "Only an admin may import a file again."
                                  : "Only an admin may import into a table that has no definition.");
  }
  const auto scope = call.scope();
  if (!scope.empty() && std::ranges::count(scope, request.definition()) == 0) {
    throw Refusal(Refusal::kNotAllowed, fmt::format("You may import only as: {}.", fmt::join(scope, ", ")));
  }
}

// A dry run is the import itself, in a transaction that is never committed.
v1::Report admit(Call& call, Transaction& transaction, imports::Admission& admission) {
  const auto [id, is_new] = admission.admit(transaction);
  const bool rehearses = is_new && call.is_rehearsal;
  if (rehearses) {
    batch::execute(transaction, JobRepository(transaction).start(id, "dry run"), make_import_job);
  }
  const imports::Manifest manifest = imports::load_manifest(transaction, id);
  const auto scope = call.scope();
  if (!scope.empty() && std::ranges::count(scope, manifest.submission.definition()) == 0) {
    throw Refusal(Refusal::kAlreadyExists,
                  "This file was imported into this table before, under a definition that you may not see.");
  }
  v1::Report report =
      quarantine::build_report(transaction, manifest, rehearses ? Detail::kFull : Detail::kQuick);
  report.set_already_imported(!is_new);
  if (rehearses) {
    report.clear_manifest_id();
    report.clear_job_instance_id();
  }
  return report;
}

}  // namespace

v1::Definition define(Call& call, Transaction& transaction, const v1::DefineRequest& request) {
  return imports::define(transaction, request, call.actor());
}

v1::ListDefinitionsResponse list_definitions(Call& call, Transaction& snapshot,
                                             const v1::ListDefinitionsRequest& request) {
  constexpr std::size_t kPageBytes = 1 << 20;
  const int size = page_size(request.page_size(), 100, 100);
  v1::ListDefinitionsResponse response;
  for (auto& definition :
       imports::list_definitions(snapshot, call.scope(), decode_page_token(request.page_token()), size + 1)) {
    if (response.definitions_size() == size || response.ByteSizeLong() > kPageBytes) {
      response.set_next_page_token(encode_page_token(response.definitions().rbegin()->name()));
      break;
    }
    *response.add_definitions() = std::move(definition);
  }
  return response;
}

void draft(Call& call) {
  const auto request = call.request<v1::DraftRequest>();
  store::Database& database = call.backend.database;
  v1::DraftResponse response;
  imports::use_upload(database, request.upload_id(), call.caller.name(), request.keep_upload(),
                      [&](const imports::Input& file) {
                        response.set_toml(imports::draft(database, request, file, call.caller.name()));
                      });
  call.exchange.send(response);
}

void upload(Call& call) {
  auto part = call.request<v1::UploadRequest>();
  if (!part.has_file_name()) {
    throw Refusal(Refusal::kInvalidRequest, "An upload begins with the file's name.");
  }
  call.detail["file_name"] = formats::excerpt(part.file_name());
  imports::InputWriter writer(call.backend.database, call.caller.name(), part.file_name());
  while (call.exchange.receive(part) && part.has_data()) writer.write(part.data());
  if (!part.has_total_bytes() || part.total_bytes() != writer.bytes() || call.exchange.receive(part)) {
    throw Refusal(
        Refusal::kUploadIncomplete,
        fmt::format("The upload was cut short after {} bytes, and was discarded. Send the file again.",
                    writer.bytes()));
  }
  const imports::Input input = writer.finish();
  v1::UploadResponse response;
  response.set_upload_id(std::to_string(static_cast<std::int64_t>(input.id)));
  response.set_sha256(input.sha256);
  call.exchange.send(response);
}

void import_file(Call& call) {
  const auto request = call.request<v1::ImportRequest>();
  call.is_rehearsal = request.dry_run();
  store::Database& database = call.backend.database;
  v1::Report report;
  if (!recall_answer(call, request.request_id(), request, report)) {
    imports::use_upload(
        database, request.upload_id(), call.caller.name(), request.keep_upload(),
        [&](const imports::Input& file) {
          call.detail = {{"file_name", file.file_name}, {"input_sha256", file.sha256}};
          check_may_import(call, request);
          imports::Admission admission(database, request, file, call.actor());
          carry_out_once(call, request.request_id(), request, report,
                         [&](Transaction& transaction) { report = admit(call, transaction, admission); });
          call.backend.wake_workers();
        });
  }
  if (!report.manifest_id().empty()) {
    call.subject = batch::number_of(imports::parse_manifest_id(report.manifest_id()));
  }
  call.exchange.send(report);
}

void watch_manifest(Call& call) {
  store::Database& database = call.backend.database;
  const auto manifest = call.manifest(database, call.request<v1::WatchManifestRequest>().manifest_id());
  for (std::string sent; !call.exchange.is_cancelled();) {
    const auto rings = call.backend.import_ended.rings();
    const v1::Progress progress = [&] {
      Transaction snapshot = database.snapshot();
      return quarantine::load_progress(snapshot, manifest);
    }();
    if (std::exchange(sent, progress.SerializeAsString()) != sent) call.exchange.send(progress);
    if (progress.status() > v1::Execution::STOPPING) return;
    call.backend.import_ended.wait_after(rings);
  }
  throw CallerGone();
}

v1::Report restart(Call& call, Transaction& transaction, const v1::RestartRequest& request) {
  const auto manifest = call.manifest(transaction, request.manifest_id());
  if (!request.input_sha256().empty() && request.input_sha256() != manifest.submission.input_sha256()) {
    throw Refusal(
        Refusal::kInputChanged,
        fmt::format("This is not the file that manifest {} began with: its SHA-256 digest differs. Restart "
                    "without it to go on from the stored copy, or abandon the import and send the new file.",
                    manifest.number()));
  }
  if (!request.skip_limit().empty()) imports::SkipLimit::parse(request.skip_limit());
  JobRepository(transaction)
      .restart(manifest.id, request.skip_limit().empty() ? std::nullopt : std::optional(request.skip_limit()),
               call.actor());
  return quarantine::build_report(transaction, manifest, Detail::kQuick);
}

v1::Report stop(Call& call, Transaction& transaction, const v1::ManifestRequest& request) {
  return act_on_manifest(call, transaction, request,
                         [&](auto id) { JobRepository(transaction).stop(id, call.actor()); });
}

v1::Report recover(Call& call, Transaction& transaction, const v1::ManifestRequest& request) {
  return act_on_manifest(call, transaction, request,
                         [&](auto id) { JobRepository(transaction).recover(id, call.actor()); });
}

v1::Report abandon(Call& call, Transaction& transaction, const v1::ManifestRequest& request) {
  quarantine::require_reason(request.reason(), "Abandoning an import");
  return act_on_manifest(call, transaction, request, [&](auto id) {
    JobRepository(transaction).abandon(id, request.reason(), call.actor());
  });
}

}  // namespace lazaret::service::handlers
