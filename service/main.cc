// lazaretd's command line.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstring>
#include <iostream>
#include <span>

#include "service/daemon.h"

namespace {

using lazaret::service::Options;

constexpr int kMisused = 2;

void add_server_options(CLI::App& app, Options& options) {
  app.add_option("--listen", options.listen, "Where gRPC listens")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  app.add_option("--http", options.http, "Where the console and the HTTP API listen")
      ->type_name("HOST:PORT|off")
      ->default_str(lazaret::service::kDefaultHttpAddress);
  app.add_option("--http-host", options.http_hosts,
                 "A name by which browsers reach it, besides that of --http")
      ->type_name("NAME");
  app.add_option("--session-seconds", options.session_seconds, "How long a browser stays signed in")
      ->check(CLI::Range(1, 30 * 86400))
      ->capture_default_str();
  auto* certificate =
      app.add_option("--tls-cert", options.tls.certificate, "The server's certificate chain, in PEM")
          ->check(CLI::ExistingFile);
  certificate->needs(app.add_option("--tls-key", options.tls.key, "Its private key")
                         ->check(CLI::ExistingFile)
                         ->needs(certificate));
  app.add_option("--tls-client-ca", options.tls.client_ca, "Require client certificates from this CA")
      ->check(CLI::ExistingFile)
      ->needs(certificate);
  app.add_flag("--behind-tls-proxy", options.behind_tls_proxy,
               "A proxy ends TLS, so listening beyond loopback without it is meant");
  app.add_option("--workers", options.workers, "Imports at once. 0 serves calls but runs none")
      ->check(CLI::Range(0, 64))
      ->capture_default_str();
  app.add_option("--lease-seconds", options.lease_seconds, "How long a silent worker keeps its import")
      ->check(CLI::Range(1, 3600))
      ->capture_default_str();
  app.add_flag("--auto-recover", options.auto_recover,
               "With =false, a dead worker's import waits for `lazaret recover`");
  app.add_option("--signing-key", options.signing_key, "The audit log's key, which replicas share")
      ->type_name("FILE")
      ->default_str("DIR/signing.key");
  app.add_flag("--single-operator", options.single_operator,
               "Let people approve and sign off their own work, marked as self-approved");
  app.add_option("--log-level", options.log_level, "How much to log")
      ->check(CLI::IsMember({"debug", "info", "warning", "error"}))
      ->capture_default_str();
}

// A URL may hold a password, and anyone on the machine can read a process's arguments.
void hide_database_url(std::span<char*> arguments, const std::string& url) {
  if (url.find("password") == std::string::npos && url.find('@') == std::string::npos) return;
  for (char* argument : arguments) {
    if (char* found = std::strstr(argument, url.c_str())) std::fill_n(found, url.size(), 'x');
  }
}

// psql has options of the same shapes as ours, so `sql` takes only --data, and only at the front.
int run_sql(Options& options, std::vector<std::string> arguments) {
  if (arguments.size() >= 2 && arguments[0] == "--data") {
    options.data = arguments[1];
    arguments.erase(arguments.begin(), arguments.begin() + 2);
  } else if (!arguments.empty() && arguments[0].starts_with("--data=")) {
    options.data = arguments[0].substr(arguments[0].find('=') + 1);
    arguments.erase(arguments.begin());
  }
  return lazaret::service::run_sql(options, arguments);
}

int run(std::span<char*> arguments) {
  Options options;
  if (arguments.size() > 1 && std::string_view(arguments[1]) == "sql") {
    return run_sql(options, {arguments.begin() + 2, arguments.end()});
  }

  CLI::App app(
      "Lazaret's server. Without --database it runs a PostgreSQL cluster of its own in its data folder.",
      "lazaretd");
  app.set_version_flag("--version", LAZARET_VERSION);
  app.add_option("--data", options.data, "The folder for its keys and its embedded database")
      ->type_name("DIR")
      ->default_str(options.data);
  app.add_option("--database", options.database, "An external PostgreSQL 15 or later")
      ->type_name("URL")
      ->envname("LAZARET_DATABASE");
  add_server_options(app, options);
  app.fallthrough();
  auto* sql =
      app.add_subcommand("sql", "sql [--data DIR] [psql's arguments]: open psql on the embedded database")
          ->prefix_command()
          ->fallthrough(false);
  std::string service_role;
  auto* setup = app.add_subcommand(
      "setup",
      "As the owner of an external database, migrate it and grant the service's role its privileges");
  setup->add_option("--service-role", service_role, "The role that lazaretd will run as")->required();
  auto* reset_admin = app.add_subcommand("reset-admin", "Replace a lost admin token, into DIR/admin.token");
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kMisused;
  }
  hide_database_url(arguments, options.database);
  if (*sql) return run_sql(options, sql->remaining());
  if (*setup) return lazaret::service::set_up_database(options, service_role);
  if (*reset_admin) return lazaret::service::replace_admin_token(options);
  return lazaret::service::serve(options);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run({argv, static_cast<std::size_t>(argc)});
  } catch (const std::exception& error) {
    std::cerr << "lazaretd: " << error.what() << '\n';
    return 1;
  }
}
