// lazaretd's command line, and its settings: a flag beats the environment, which beats the settings file.
#include <fmt/format.h>
#include <toml++/toml.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstring>
#include <span>

#include "service/backup.h"
#include "service/daemon.h"
#include "service/logging.h"
#include "service/tools.h"

namespace {

namespace service = lazaret::service;
using service::Options;

constexpr int kMisused = 2;

// LAZARET_LEASE_SECONDS for lease-seconds.
std::string variable_for(const std::string& setting) {
  std::string name = "LAZARET_";
  for (const char c : setting) name += c == '-' ? '_' : static_cast<char>(std::toupper(c));
  return name;
}

std::string from_environment(const std::string& setting) {
  const char* value = std::getenv(variable_for(setting).c_str());
  return value != nullptr ? value : "";
}

// In place of CLI11's own reader, which cuts a quoted password at a # and lets the file beat the environment.
class SettingsFile final : public CLI::ConfigTOML {
 public:
  explicit SettingsFile(const CLI::App& app) : app_(app) {}

  std::vector<CLI::ConfigItem> from_config(std::istream& file) const override {
    std::vector<CLI::ConfigItem> settings;
    for (const auto& [key, node] : parse(file)) {
      std::string name(key.str());
      std::ranges::replace(name, '_', '-');
      const auto* option = app_.get_option_no_throw("--" + name);
      if (option == nullptr || !option->get_configurable()) {
        refuse(node.source(), fmt::format("{:?} is not a setting", key.str()));
      }
      if (from_environment(name).empty()) settings.push_back({.name = name, .inputs = texts_of(node)});
    }
    std::erase_if(settings, [](const auto& item) { return item.inputs.empty(); });
    return settings;
  }

 private:
  [[noreturn]] static void refuse(const toml::source_region& where, std::string_view why) {
    throw CLI::ConfigError(fmt::format("line {} of the settings file: {}", where.begin.line, why));
  }

  static toml::table parse(std::istream& file) {
    try {
      return toml::parse(file);
    } catch (const toml::parse_error& error) {
      refuse(error.source(), error.description());
    }
  }

  static std::vector<std::string> texts_of(const toml::node& node) {
    if (!node.is_array()) return {text_of(node)};
    std::vector<std::string> texts;
    for (const auto& element : *node.as_array()) texts.push_back(text_of(element));
    return texts;
  }

  static std::string text_of(const toml::node& node) {
    if (node.is_string()) return node.as_string()->get();
    if (node.is_integer()) return std::to_string(node.as_integer()->get());
    if (node.is_boolean()) return node.as_boolean()->get() ? "true" : "false";
    refuse(node.source(), "a value is text in quotes, a whole number, true or false");
  }

  const CLI::App& app_;
};

// Not by envname(), with which later versions of CLI11 pass over a bad value in silence.
void read_environment(CLI::App& app) {
  for (CLI::Option* option : app.get_options([](CLI::Option* one) { return one->get_configurable(); })) {
    const auto value = from_environment(option->get_single_name());
    if (!option->empty() || value.empty()) continue;
    option->add_result(value);
    option->run_callback();
  }
}

void check_tls(const service::TlsFiles& tls) {
  if (tls.certificate.empty() != tls.key.empty() || (tls.key.empty() && !tls.client_ca.empty())) {
    throw CLI::ValidationError("TLS needs both --tls-cert and --tls-key");
  }
}

void add_settings(CLI::App& app, Options& options) {
  app.config_formatter(std::make_shared<SettingsFile>(app));
  app.set_config("--config", from_environment("config"), "A TOML file of settings, named as these flags are",
                 !from_environment("config").empty())
      ->type_name("FILE");
  app.add_option("--data", options.data, "The folder for its keys and its embedded database")
      ->type_name("DIR")
      ->default_str(options.data);
  app.add_option("--database", options.database, "An external PostgreSQL 15 or later")->type_name("URL");
  app.add_option("--postgres-bin", options.postgres_bin, "PostgreSQL's programs, for the embedded database")
      ->type_name("DIR")
      ->default_str("the newest in /usr/lib/postgresql");
  app.add_option("--listen", options.listen, "Where gRPC listens")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  app.add_option("--http", options.http, "Where the console and the HTTP API listen")
      ->type_name("HOST:PORT|off")
      ->default_str(service::kDefaultHttpAddress);
  app.add_option("--http-host", options.http_hosts,
                 "A name by which browsers reach it, besides that of --http")
      ->type_name("NAME")
      ->delimiter(',');
  app.add_option("--session-seconds", options.session_seconds, "How long a browser stays signed in")
      ->check(CLI::Range(1, 30 * 86400))
      ->capture_default_str();
  app.add_option("--tls-cert", options.tls.certificate, "The server's certificate chain, in PEM")
      ->check(CLI::ExistingFile);
  app.add_option("--tls-key", options.tls.key, "Its private key")->check(CLI::ExistingFile);
  app.add_option("--tls-client-ca", options.tls.client_ca, "Require client certificates from this CA")
      ->check(CLI::ExistingFile);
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
  app.add_option("--metrics-token-file", options.metrics_token_file, "The token that opens /metrics")
      ->check(CLI::ExistingFile)
      ->default_str("DIR/metrics.token");
  app.add_option("--log-format", options.log_format, "Lines of text, or one JSON object a line")
      ->check(CLI::IsMember({"text", "json"}))
      ->capture_default_str();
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
  Options options;
  CLI::App app(
      "Lazaret's server. Without --database it runs a PostgreSQL cluster of its own in its data folder.",
      "lazaretd");
  app.set_version_flag("--version", LAZARET_VERSION);
  app.footer("Each setting is also read from the environment: LAZARET_LEASE_SECONDS for --lease-seconds.");
  add_settings(app, options);
  app.fallthrough()->require_subcommand(0, 1);
  auto* sql =
      app.add_subcommand("sql", "sql [--data DIR] [psql's arguments]: open psql on the embedded database");
  std::string service_role;
  auto* setup = app.add_subcommand(
      "setup",
      "As the owner of an external database, migrate it and grant the service's role its privileges");
  setup->add_option("--service-role", service_role, "The role that lazaretd will run as")->required();
  auto* reset_admin = app.add_subcommand("reset-admin", "Replace a lost admin token, into DIR/admin.token");
  std::filesystem::path backup_file;
  bool without_key = false;
  auto* backup = app.add_subcommand(
      "backup", "Write the embedded database and its signing key to a new file. The server may be running");
  backup->add_option("FILE", backup_file, "Where to write it")->required();
  backup->add_flag("--without-key", without_key, "Leave out the signing key and the admin's token");
  auto* restore =
      app.add_subcommand("restore", "Make the embedded database, where there is none, from a backup");
  restore->add_option("FILE", backup_file, "What `lazaretd backup` wrote")
      ->required()
      ->check(CLI::ExistingFile);
  const auto psql_arguments = take_psql_arguments(arguments);
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
    if (!*sql && !psql_arguments.empty()) throw CLI::ExtrasError(psql_arguments);
    read_environment(app);
    check_tls(options.tls);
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
