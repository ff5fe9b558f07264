// What lazaretd serves over HTTP:
//
//   POST /lazaret.v1.Lazaret/CALL   the API, in the Connect protocol
//   POST /upload?name=NAME          a file as a plain body
//   POST /session                   exchanges the bearer token for a cookie; DELETE ends it
//   GET  /healthz, /readyz          whether it is alive and ready, to anyone
//   GET  /metrics                   to whoever has the metrics token
//   GET  anything else              the console
//
// A request must name a host that the gateway answers to, which stops DNS rebinding, and the cookie counts
// only in a request from the console's own origin. Probes and scrapes come by any address, and have no
// cookie.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "service/api/api.h"
#include "service/http/http_server.h"

namespace lazaret::service {

struct GatewayOptions {
  std::vector<std::string> hosts;  // besides loopback
  bool is_secure = false;          // browsers reach it by https
  std::chrono::seconds session_lifetime = std::chrono::hours(8);
};

// Its functions are called from any thread.
struct Monitoring {
  std::function<std::string()> obstacle;  // to being ready, or empty
  std::function<std::string()> metrics;   // in Prometheus's text format
  std::string metrics_token;
};

// Thread-safe.
class Gateway {
 public:
  Gateway(Api& api, Monitoring monitoring, GatewayOptions options);

  void operator()(HttpExchange& http) const;

 private:
  void route(HttpExchange& http) const;
  void serve_readiness(HttpExchange& http) const;
  void serve_metrics(HttpExchange& http) const;
  void serve_session(HttpExchange& http, const std::string& cookie) const;
  void serve_console(HttpExchange& http, std::string_view path) const;

  Api& api_;
  Monitoring monitoring_;
  GatewayOptions options_;
  std::map<std::string_view, std::string_view> console_;
};

}  // namespace lazaret::service
