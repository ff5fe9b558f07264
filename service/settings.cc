#include "service/settings.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>

namespace lazaret::service {
namespace {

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

bool has_port(std::string_view address) {
  const auto colon = address.rfind(':');
  if (colon == std::string_view::npos) return false;
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(address.begin() + colon + 1, address.end(), port);
  return error == std::errc() && end == address.end();
}

void check_address(const Options& options, std::string_view flag, const std::string& address) {
  if (!has_port(address)) {
    throw CLI::ValidationError(fmt::format("{} takes HOST:PORT, with a port up to 65535", flag));
  }
  if (wire::is_loopback(address) || options.is_secure()) return;
  throw CLI::ValidationError(
      fmt::format("{} {} would carry tokens and rows in clear beyond this machine: give --tls-cert and "
                  "--tls-key, or --behind-tls-proxy if a proxy ends TLS",
                  flag, address));
}

}  // namespace

void declare_settings(CLI::App& app, Options& options) {
  // A check's description would be added to the help.
  const auto existing_file = CLI::ExistingFile.description("");
  app.footer("Each setting is also read from the environment: LAZARET_LEASE_SECONDS for --lease-seconds.");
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
      ->default_str(kDefaultHttpAddress);
  app.add_option("--http-host", options.http_hosts,
                 "A name by which browsers reach it, besides that of --http")
      ->type_name("NAME")
      ->delimiter(',');
  app.add_option("--session-seconds", options.session_seconds, "How long a browser stays signed in")
      ->type_name("N")
      ->check(CLI::Range(1, 30 * 86400).description(""))
      ->capture_default_str();
  app.add_option("--tls-cert", options.tls.certificate, "The server's certificate chain, in PEM")
      ->type_name("FILE")
      ->check(existing_file);
  app.add_option("--tls-key", options.tls.key, "Its private key")->type_name("FILE")->check(existing_file);
  app.add_option("--tls-client-ca", options.tls.client_ca, "Require client certificates from this CA")
      ->type_name("FILE")
      ->check(existing_file);
  app.add_flag("--behind-tls-proxy", options.behind_tls_proxy,
               "A proxy ends TLS, so listening beyond loopback without it is meant");
  app.add_option("--workers", options.workers, "Imports at once, up to 64. 0 serves calls but runs none")
      ->type_name("N")
      ->check(CLI::Range(0, 64).description(""))
      ->capture_default_str();
  app.add_option("--lease-seconds", options.lease_seconds, "How long a silent worker keeps its import")
      ->type_name("N")
      ->check(CLI::Range(1, 3600).description(""))
      ->capture_default_str();
  app.add_flag("--auto-recover", options.auto_recover,
               "With =false, a dead worker's import waits for `lazaret recover`");
  app.add_option("--signing-key", options.signing_key, "The audit log's key, which replicas share")
      ->type_name("FILE")
      ->default_str("DIR/signing.key");
  app.add_option("--webhook-ca", options.webhook_ca, "A CA to trust for webhooks, besides the system's")
      ->type_name("FILE")
      ->check(existing_file);
  app.add_flag("--single-operator", options.single_operator,
               "Let people approve and sign off their own work, marked as self-approved");
  app.add_option("--metrics-token-file", options.metrics_token_file, "The token that opens /metrics")
      ->type_name("FILE")
      ->check(existing_file)
      ->default_str("DIR/metrics.token");
  app.add_option("--log-format", options.log_format, "Lines of text, or one JSON object a line")
      ->type_name("text|json")
      ->check(CLI::IsMember({"text", "json"}).description(""))
      ->capture_default_str();
  app.add_option("--log-level", options.log_level, "How much to log: debug, info, warning or error")
      ->type_name("LEVEL")
      ->check(CLI::IsMember({"debug", "info", "warning", "error"}).description(""))
      ->capture_default_str();
}

void complete_settings(CLI::App& app, const Options& options) {
  read_environment(app);
  const TlsFiles& tls = options.tls;
  if (tls.certificate.empty() != tls.key.empty() || (tls.key.empty() && !tls.client_ca.empty())) {
    throw CLI::ValidationError("TLS needs both --tls-cert and --tls-key");
  }
}

void check_addresses(const Options& options) {
  check_address(options, "--listen", options.listen);
  if (!options.http.empty() && options.http != "off") check_address(options, "--http", options.http);
}

}  // namespace lazaret::service
