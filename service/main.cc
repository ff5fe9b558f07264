// lazaretd's command line: the server, or one of the operator's tools.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstring>
#include <span>

#include "service/backup.h"
#include "service/daemon.h"
#include "service/logging.h"
#include "service/settings.h"
#include "service/tools.h"

namespace {

namespace service = lazaret::service;

constexpr int kMisused = 2;

// A URL may hold a password, and anyone on the machine can read a process's arguments.
void hide_database_url(std::span<char*> arguments, const std::string& url) {
  if (url.find("password") == std::string::npos && url.find('@') == std::string::npos) return;
  for (char* argument : arguments) {
    if (char* found = std::strstr(argument, url.c_str())) std::fill_n(found, url.size(), 'x');
  }
}

// psql has options of the same shapes as ours, so after `sql` only those that find the database are ours, and
// only at the front. Returns the rest.
std::vector<std::string> take_psql_arguments(std::vector<char*>& arguments) {
  auto rest = std::ranges::find_if(arguments, [](std::string_view argument) { return argument == "sql"; });
  if (rest == arguments.end()) return {};
  const auto is_ours = [](std::string_view argument) {
    const auto flag = argument.substr(0, argument.find('='));
    return flag == "--data" || flag == "--config" || flag == "--postgres-bin";
  };
  for (++rest; rest != arguments.end() && is_ours(*rest); ++rest) {
    if (std::strchr(*rest, '=') == nullptr && rest + 1 != arguments.end()) ++rest;
  }
  std::vector<std::string> taken(rest, arguments.end());
  arguments.erase(rest, arguments.end());
  return taken;
}

int run(std::vector<char*> arguments) {
  service::Options options;
  CLI::App app(
      "Lazaret's server. Without --database it runs a PostgreSQL cluster of its own in its data folder.",
      "lazaretd");
  app.set_version_flag("--version", LAZARET_VERSION);
  service::declare_settings(app, options);
  app.fallthrough()->require_subcommand(0, 1);
  auto* sql =
      app.add_subcommand("sql", "sql [--data DIR] [psql's arguments]: open psql on the embedded database");
  std::string service_role;
  auto* setup = app.add_subcommand(
      "setup",
      "As the owner of an external database, migrate it and grant the service's role its privileges");
  setup->add_option("--service-role", service_role, "The role that lazaretd will run as")
      ->type_name("ROLE")
      ->required();
  auto* reset_admin = app.add_subcommand("reset-admin", "Replace a lost admin token, into DIR/admin.token");
  std::filesystem::path backup_file;
  bool without_key = false;
  auto* backup = app.add_subcommand(
      "backup", "Write the embedded database and its signing key to a new file. The server may be running");
  backup->add_option("FILE", backup_file, "Where to write it")->type_name("")->required();
  backup->add_flag("--without-key", without_key, "Leave out the signing key and the admin's token");
  auto* restore =
      app.add_subcommand("restore", "Make the embedded database, where there is none, from a backup");
  restore->add_option("FILE", backup_file, "What `lazaretd backup` wrote")
      ->type_name("")
      ->required()
      ->check(CLI::ExistingFile.description(""));
  const auto psql_arguments = take_psql_arguments(arguments);
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
    if (!*sql && !psql_arguments.empty()) throw CLI::ExtrasError(psql_arguments);
    service::complete_settings(app, options);
    if (app.get_subcommands().empty()) service::check_addresses(options);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kMisused;
  }
  hide_database_url(arguments, options.database);
  if (*sql) options.log_level = "warning";
  service::start_logging(options);
  if (*sql) return service::run_sql(options, psql_arguments);
  if (*setup) {
    service::set_up_database(options, service_role);
  } else if (*reset_admin) {
    service::replace_admin_token(options);
  } else if (*backup) {
    service::back_up(options, backup_file, !without_key);
  } else if (*restore) {
    service::restore(options, backup_file);
  } else {
    service::serve(options);
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run({argv, argv + argc});
  } catch (const std::exception& error) {
    service::log_last_words(error.what());
    return 1;
  }
}
