#include "service/daemon.h"

#include <malloc.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <csignal>

#include "batch/engine/workers.h"
#include "service/api/import_job.h"
#include "service/api/webhook_dispatcher.h"
#include "service/grpc_server.h"
#include "service/health.h"
#include "service/housekeeper.h"
#include "service/http/gateway.h"
#include "service/metrics.h"
#include "service/site.h"
#include "service/stop_signals.h"

namespace lazaret::service {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kConnectionsForCalls = 16;
constexpr timespec kTick{.tv_sec = 1, .tv_nsec = 0};

// A chunk that waits for someone's lock must not keep the process alive. Being killed loses nothing.
constexpr unsigned kSecondsToStop = 60;

std::string with_port(const std::string& address, int port) {
  return address.substr(0, address.rfind(':') + 1) + std::to_string(port);
}

std::unique_ptr<HttpServer> start_http(const Options& options, Api& api, const Monitoring& monitoring) {
  fs::remove(options.data / "console");
  if (options.http == "off") return nullptr;
  const std::string address = options.http.empty() ? kDefaultHttpAddress : options.http;
  GatewayOptions gateway{options.http_hosts, options.is_secure(),
                         std::chrono::seconds(options.session_seconds)};
  gateway.hosts.push_back(wire::host_of(address));
  std::unique_ptr<HttpServer> server;
  try {
    server = std::make_unique<HttpServer>(address, options.tls, Gateway(api, monitoring, gateway));
  } catch (const std::system_error&) {
    if (!options.http.empty()) throw;
    // Nobody asked for that port, and a second server on one machine should still start.
    server =
        std::make_unique<HttpServer>(with_port(address, 0), options.tls, Gateway(api, monitoring, gateway));
  }
  const auto url = fmt::format("{}://{}", options.tls.certificate.empty() ? "http" : "https",
                               with_port(address, server->port()));
  store::write_private_file(options.data / "console", url + '\n');
  spdlog::info("the console is at {}", url);
  return server;
}

}  // namespace

void serve(const Options& options) {
  std::signal(SIGPIPE, SIG_IGN);
  exit_on_stop_signals();
  mallopt(M_ARENA_MAX, 4);  // each arena keeps its own high-water mark
  mallopt(M_MXFAST, 0);     // merging the fast bins again took a seventh of a bulk approval

  Site site(options, Site::kServer);
  const sigset_t stop_signals = defer_stop_signals();
  fs::remove(options.data / wire::kAddressFile);
  store::Database database(site.url(), kConnectionsForCalls);
  create_first_admin(database, options.data / wire::kAdminTokenFile);
  // A connection of its own: sealing must not wait behind the calls that are waiting for it.
  store::Database sealer_database(site.url(), 1);
  audit::Sealer sealer(sealer_database, options.key_file(), options.data / kCheckpointFile);
  if (options.single_operator) {
    spdlog::warn("--single-operator: people may approve and sign off their own work");
  }

  const WebhookDispatcher webhooks(site.url(), options.webhook_ca);
  Bell import_ended;
  batch::Workers workers(site.url(), {{imports::kImportJob, make_import_job}},
                         {options.workers, std::chrono::seconds(options.lease_seconds), options.auto_recover,
                          [&] { import_ended.ring(); }});
  Api api({database, sealer, import_ended, [&] { workers.wake(); }, options.single_operator});
  const Housekeeper housekeeper(site.cluster(), database, sealer, api);
  Health health(site.url(), site.cluster());
  Metrics metrics(options, site.url(), health);
  const auto http = start_http(
      options, api,
      {[&] { return Health::obstacle(health.state()); }, [&] { return metrics.scrape(); }, metrics.token()});
  GrpcServer grpc(api, options.listen, options.tls);
  grpc.set_ready(health.check() == Health::kReady);
  store::write_private_file(options.data / wire::kAddressFile, with_port(options.listen, grpc.port()) + '\n');
  spdlog::info("listening on {}", with_port(options.listen, grpc.port()));

  while (health.state() != Health::kSchemaNewer && sigtimedwait(&stop_signals, nullptr, &kTick) < 0) {
    grpc.set_ready(health.check() == Health::kReady);
  }
  spdlog::info("stopping");
  alarm(kSecondsToStop);
  fs::remove(options.data / wire::kAddressFile);
  workers.request_stop();
  import_ended.close();
  if (health.state() == Health::kSchemaNewer) throw std::runtime_error(Health::obstacle(health.state()));
}

}  // namespace lazaret::service
