#include <fmt/format.h>

#include "clients/cli/command_parts.h"
#include "clients/cli/files.h"
#include "clients/cli/progress_bar.h"

namespace lazaret::cli {
namespace {

using v1::Execution;

int conclude(const Arguments& arguments, const v1::Report& report) {
  output(arguments, report);
  return status_of(report);
}

v1::Report wait_for(Client& client, const std::string& manifest_id) {
  const ProgressBar bar;
  return client.wait(manifest_id, [&](const v1::Progress& progress) {
    bar.show(
        progress.status() == Execution::STARTING ? "Queued" : "Importing", progress.bytes_done(),
        progress.bytes_total(),
        fmt::format("{}, {} rejected", count_of(progress.records(), "record"), figure(progress.rejected())));
  });
}

void add_controls(v1::ImportRequest& request, v1::Control::Kind kind,
                  const std::vector<std::string>& figures) {
  for (const auto& text : figures) {
    v1::Control& control = *request.add_controls();
    const auto colon = text.find(':');
    control.set_kind(kind);
    control.set_expected(text.substr(0, colon));
    if (colon != std::string::npos) control.set_currency(text.substr(colon + 1));
  }
}

int conclude_repeat(const Arguments& arguments, v1::Report report) {
  report.set_already_imported(true);
  output(arguments, report);
  const bool is_unfinished = report.status() == Execution::FAILED || report.status() == Execution::STOPPED;
  tell(imported_before(report));
  if (is_unfinished) {
    tell("That import did not finish. To go on with it: lazaret restart " + report.manifest_id());
  } else {
    tell("If it was read wrongly, `lazaret reverse " + report.manifest_id() +
         "` frees it to be imported again.");
  }
  return is_unfinished ? kFailed : kImportedBefore;
}

}  // namespace

int commands::draft(Client& client, const Arguments& arguments) {
  v1::DraftRequest request;
  request.set_upload_id(upload_file(client, arguments.file));
  request.set_name(arguments.name);
  request.mutable_settings()->Assign(arguments.settings.begin(), arguments.settings.end());
  const auto response = client.call<v1::DraftResponse>("Draft", request);
  arguments.json ? print_json(response) : print_lines(response.toml());
  return kDone;
}

int commands::define(Client& client, const Arguments& arguments) {
  v1::DefineRequest request;
  request.set_toml(read_small_file(arguments.file));
  request.set_create_table(arguments.create_table);
  const auto definition = client.call<v1::Definition>("Define", request);
  arguments.json ? print_json(definition)
                 : print(fmt::format("{} is at version {}, and loads {}.", definition.name(),
                                     definition.version(), definition.table()));
  for (const auto& note : definition.notes()) tell(note);
  return kDone;
}

int commands::definitions(Client& client, const Arguments& arguments) {
  Table table({"Name", ">Version", "Table", "By", "Since"});
  bool was_found = false;
  client.for_each_page<v1::ListDefinitionsResponse>(
      "ListDefinitions", v1::ListDefinitionsRequest(), [&](const auto& page) {
        for (const auto& one : page.definitions()) {
          if (!arguments.name.empty() && one.name() != arguments.name) continue;
          was_found = true;
          table.add(
              {one.name(), figure(one.version()), one.table(), one.created_by(), when(one.create_time())});
          if (arguments.json) print_json(one);
          if (!arguments.json && !arguments.name.empty()) print_lines(one.toml());
        }
      });
  if (!arguments.name.empty() && !was_found) {
    throw Stop(kRefused, fmt::format(R"(There is no definition "{}".)", arguments.name));
  }
  if (!arguments.json && arguments.name.empty()) table.flush();
  return kDone;
}

int commands::import_file(Client& client, const Arguments& arguments) {
  if (arguments.definition.empty() == arguments.table.empty()) {
    throw Stop(kRefused, "Say where it goes: --as DEFINITION, or --table TABLE.");
  }
  v1::ImportRequest request;
  arguments.table.empty() ? request.set_definition(arguments.definition) : request.set_table(arguments.table);
  request.mutable_settings()->Assign(arguments.settings.begin(), arguments.settings.end());
  if (!arguments.expect_rows.empty()) add_controls(request, v1::Control::ROWS, {arguments.expect_rows});
  add_controls(request, v1::Control::TOTAL, arguments.expect_totals);
  add_controls(request, v1::Control::DEBITS, arguments.expect_debits);
  add_controls(request, v1::Control::CREDITS, arguments.expect_credits);
  request.set_again(arguments.again);
  request.set_reason(arguments.reason);
  request.set_dry_run(arguments.dry_run);
  request.set_upload_id(upload_file(client, arguments.file));

  const auto admitted = client.call<v1::Report>("Import", request);
  if (admitted.manifest_id().empty()) return conclude(arguments, admitted);
  try {
    const auto report = arguments.no_wait || arguments.dry_run ? client.report(admitted.manifest_id())
                                                               : wait_for(client, admitted.manifest_id());
    if (admitted.already_imported()) return conclude_repeat(arguments, report);
    const int status = conclude(arguments, report);
    return arguments.no_wait ? kDone : status;
  } catch (const client::Error& error) {
    const Stop stop = stop_for(error);
    throw Stop(stop.status(),
               fmt::format("{0}\nThe file is manifest {1}. To see how it ends: lazaret wait {1}", stop.what(),
                           admitted.manifest_id()));
  }
}

int commands::wait(Client& client, const Arguments& arguments) {
  return conclude(arguments, wait_for(client, arguments.manifest));
}

int commands::restart(Client& client, const Arguments& arguments) {
  v1::RestartRequest request;
  request.set_manifest_id(arguments.manifest);
  request.set_skip_limit(arguments.skip_limit);
  if (!arguments.file.empty()) request.set_input_sha256(client::digest_file(arguments.file));
  client.call<v1::Report>("Restart", request);
  if (!arguments.no_wait) return wait(client, arguments);
  output(arguments, client.report(arguments.manifest));
  return kDone;
}

int commands::stop(Client& client, const Arguments& arguments) {
  return act_and_report(client, "Stop", arguments);
}
int commands::recover(Client& client, const Arguments& arguments) {
  return act_and_report(client, "Recover", arguments);
}
int commands::abandon(Client& client, const Arguments& arguments) {
  return act_and_report(client, "Abandon", arguments);
}
int commands::reprocess(Client& client, const Arguments& arguments) {
  return conclude(arguments, act_on_manifest(client, "Reprocess", arguments));
}

}  // namespace lazaret::cli
