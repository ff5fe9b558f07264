#include "service/daemon.h"

#include <malloc.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <csignal>
#include <optional>

#include "batch/engine/workers.h"
#include "service/api/import_job.h"
#include "service/api/once.h"
#include "service/grpc_server.h"
#include "service/http/gateway.h"
#include "service/site.h"
#include "store/migrations.h"

namespace lazaret::service {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kConnectionsForCalls = 16;
constexpr timespec kTick{.tv_sec = 1, .tv_nsec = 0};
constexpr int kTicksBetweenSweeps = 60;

// A chunk that waits for someone's lock must not keep the process alive. Being killed loses nothing.
constexpr unsigned kSecondsToStop = 60;

void start_logging(const Options& options) {
  spdlog::set_default_logger(spdlog::stderr_color_mt("lazaretd"));
  spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v", spdlog::pattern_time_type::utc);
  spdlog::set_level(spdlog::level::from_str(options.log_level));
  google::protobuf::SetLogHandler(
      nullptr);  // it would say which field of a bad request was not UTF-8, for each
}

void check_transport(const Options& options, const std::string& flag, const std::string& address) {
  if (address.find(':') == std::string::npos) {
    throw std::runtime_error(fmt::format("{} takes HOST:PORT", flag));
  }
  if (wire::is_loopback(address) || !options.tls.certificate.empty() || options.behind_tls_proxy) return;
  throw std::runtime_error(
      fmt::format("{} {} would carry tokens and rows in clear beyond this machine: give --tls-cert and "
                  "--tls-key, or --behind-tls-proxy if a proxy ends TLS",
                  flag, address));
}

std::string with_port(const std::string& address, int port) {
  return address.substr(0, address.rfind(':') + 1) + std::to_string(port);
}

std::unique_ptr<HttpServer> start_http(const Options& options, Api& api) {
  fs::remove(options.data / "console");
  if (options.http == "off") return nullptr;
  const std::string address = options.http.empty() ? kDefaultHttpAddress : options.http;
  GatewayOptions gateway{options.http_hosts, !options.tls.certificate.empty() || options.behind_tls_proxy,
                         std::chrono::seconds(options.session_seconds)};
  gateway.hosts.push_back(wire::host_of(address));
  std::unique_ptr<HttpServer> server;
  try {
    server = std::make_unique<HttpServer>(address, options.tls, Gateway(api, gateway));
  } catch (const std::system_error&) {
    if (!options.http.empty()) throw;
    // Nobody asked for that port, and a second server on one machine should still start.
    server = std::make_unique<HttpServer>(with_port(address, 0), options.tls, Gateway(api, gateway));
  }
  const auto url = fmt::format("{}://{}", options.tls.certificate.empty() ? "http" : "https",
                               with_port(address, server->port()));
  store::write_private_file(options.data / "console", url + '\n');
  spdlog::info("the console is at {}", url);
  return server;
}

// None of it is urgent, and all of it is tried again.
void keep_house(int tick, Site& site, store::Database& database, audit::Sealer& sealer, Api& api) {
  try {
    if (site.cluster()) site.cluster()->revive();
    api.log_failed_sign_ins();
    sealer.seal();
    if (tick % kTicksBetweenSweeps != 0) return;
    imports::sweep_inputs(database);
    sweep_answers(database);
    sweep_sessions(database);
  } catch (const std::exception& error) {
    spdlog::warn("housekeeping failed: {}", store::loggable(error));
  }
}

// In every thread that is started from here on. The main thread takes them when it chooses.
sigset_t block_stop_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGTERM, SIGINT}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

}  // namespace

int serve(const Options& options) {
  start_logging(options);
  check_transport(options, "--listen", options.listen);
  if (!options.http.empty() && options.http != "off") check_transport(options, "--http", options.http);
  const sigset_t stop_signals = block_stop_signals();
  mallopt(M_ARENA_MAX, 4);  // each arena keeps its own high-water mark

  Site site(options.data, options.database, Site::kServer);
  fs::remove(options.data / wire::kAddressFile);
  store::Database database(site.url(), kConnectionsForCalls);
  store::migrate(database);
  create_first_admin(database, options.data / wire::kAdminTokenFile);
  // A connection of its own: sealing must not wait behind the calls that are waiting for it.
  store::Database sealer_database(site.url(), 1);
  audit::Sealer sealer(sealer_database,
                       options.signing_key.empty() ? options.data / "signing.key" : options.signing_key,
                       options.data / "checkpoint");
  if (options.single_operator) {
    spdlog::warn("--single-operator: people may approve and sign off their own work");
  }

  Bell import_ended;
  batch::Workers workers(site.url(), {{imports::kImportJob, make_import_job}},
                         {options.workers, std::chrono::seconds(options.lease_seconds), options.auto_recover,
                          [&] { import_ended.ring(); }});
  Api api({database, sealer, import_ended, [&] { workers.wake(); }, options.single_operator});
  const auto http = start_http(options, api);
  const GrpcServer grpc(api, options.listen, options.tls);
  store::write_private_file(options.data / wire::kAddressFile, with_port(options.listen, grpc.port()) + '\n');
  spdlog::info("listening on {}", with_port(options.listen, grpc.port()));

  for (int tick = 0; sigtimedwait(&stop_signals, nullptr, &kTick) < 0; ++tick) {
    keep_house(tick, site, database, sealer, api);
    malloc_trim(0);  // or the process stays as large as the largest export made it
  }
  spdlog::info("stopping");
  alarm(kSecondsToStop);
  fs::remove(options.data / wire::kAddressFile);
  workers.request_stop();
  import_ended.close();
  return 0;
}

int run_sql(const Options& options, const std::vector<std::string>& arguments) {
  if (!options.database.empty()) {
    throw std::runtime_error("`sql` is for the embedded database: use psql itself for another");
  }
  start_logging({.log_level = "warning"});
  Site site(options.data, options.database, Site::kTool);
  std::signal(SIGINT, [](int) {});  // Ctrl-C is for psql
  return site.cluster()->run_psql(arguments);
}

int set_up_database(const Options& options, const std::string& service_role) {
  if (options.database.empty()) {
    throw std::runtime_error("`setup` needs --database, as the role that will own the schema");
  }
  start_logging(options);
  store::Database as_owner(options.database, 1);
  store::migrate(as_owner);
  store::grant_service_role(as_owner, service_role);
  spdlog::info(
      "the schema is ready: start lazaretd as the role {}, and grant it SELECT, INSERT and DELETE on each "
      "target",
      service_role);
  return 0;
}

int replace_admin_token(const Options& options) {
  start_logging(options);
  if (options.database.empty() && !fs::exists(options.data / "postgres")) {
    throw std::runtime_error(options.data.string() + " has no database: give --data or --database");
  }
  const Site site(options.data, options.database, Site::kTool);
  store::Database database(site.url(), 1);
  reset_admin(database, options.data / wire::kAdminTokenFile);
  return 0;
}

}  // namespace lazaret::service
