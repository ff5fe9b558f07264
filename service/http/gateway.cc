#include "service/http/gateway.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "batch/formats/text.h"
#include "protos/wire.h"
#include "service/http/connect.h"

namespace lazaret {

std::map<std::string_view, std::string_view> console_files();  // compiled in from the build of clients/web

namespace service {
namespace {

constexpr std::string_view kCookieName = "lazaret_session";

HttpHeaders safe_headers(const char* caching = "no-store") {
  return {{"Content-Security-Policy",
           "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
           "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
          {"X-Content-Type-Options", "nosniff"},
          {"Referrer-Policy", "same-origin"},
          {"Cross-Origin-Resource-Policy", "same-origin"},
          {"Cache-Control", caching}};
}

void respond_with_text(HttpExchange& http, int status, std::string_view text,
                       const char* type = "text/plain; charset=utf-8") {
  HttpHeaders headers = safe_headers();
  headers.emplace_back("Content-Type", type);
  if (status == 401) headers.emplace_back("WWW-Authenticate", "Bearer");
  http.respond(status, headers, text);
}

// The value of `name` in a list such as a query or a Cookie header.
std::string_view value_in(std::string_view list, char separator, std::string_view name) {
  while (!list.empty()) {
    const auto item = list.substr(0, list.find(separator));
    list.remove_prefix(std::min(list.size(), item.size() + 1));
    const auto pair = formats::trim(item);
    if (pair.starts_with(name) && pair.substr(name.size()).starts_with('=')) {
      return pair.substr(name.size() + 1);
    }
  }
  return "";
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = text[at];
    if (byte == '%' && at + 2 < text.size() &&
        std::from_chars(&text[at + 1], &text[at + 1] + 2, byte, 16).ptr == &text[at + 1] + 2) {
      at += 2;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

const char* media_type(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

}  // namespace

Gateway::Gateway(Api& api, Monitoring monitoring, GatewayOptions options)
    : api_(api),
      monitoring_(std::move(monitoring)),
      options_(std::move(options)),
      console_(console_files()) {}

void Gateway::operator()(HttpExchange& http) const {
  try {
    route(http);
  } catch (const CallerGone&) {
    throw;
  } catch (const std::exception&) {
    respond_with_failure(http, describe_current_exception(), safe_headers());
  }
}

void Gateway::route(HttpExchange& http) const {
  const auto path = http.target().substr(0, http.target().find('?'));
  const bool is_get = http.method() == "GET" || http.method() == "HEAD";
  if (is_get && path == "/healthz") return respond_with_text(http, 200, "ok\n");
  if (is_get && path == "/readyz") return serve_readiness(http);
  if (is_get && path == "/metrics") return serve_metrics(http);

  const auto host = http.header("Host");
  const auto is_this_host = [&](const std::string& name) {
    return formats::equals_ignoring_case(name, wire::host_of(host));
  };
  if (!wire::is_loopback(host) && std::ranges::none_of(options_.hosts, is_this_host)) {
    throw Refusal(Refusal::kNotAllowed,
                  "This server does not answer to that name. Its operator can add it with --http-host.");
  }
  if (is_get) return serve_console(http, path);

  const auto origin = http.header("Origin");
  if (!origin.empty() && origin != fmt::format("{}://{}", options_.is_secure ? "https" : "http", host)) {
    throw Refusal(Refusal::kNotAllowed, "Pages of other sites may not call this server.");
  }
  const std::string cookie(origin.empty() ? "" : value_in(http.header("Cookie"), ';', kCookieName));
  if (path == "/session") return serve_session(http, cookie);

  const auto bearer = bearer_token(http.header("Authorization"));
  const auto& secret = bearer.empty() ? cookie : bearer;
  const auto calls = wire::path_of("");
  if (http.method() != "POST") return http.respond(405, safe_headers(), "");
  if (path.starts_with(calls)) {
    return serve_call(api_, http, path.substr(calls.size()), secret, safe_headers());
  }
  if (path != "/upload") throw Refusal(Refusal::kNotFound, "There is nothing here.");
  const auto query = http.target().substr(std::min(http.target().size(), path.size() + 1));
  serve_upload(api_, http, percent_decoded(value_in(query, '&', "name")), secret, safe_headers());
}

void Gateway::serve_readiness(HttpExchange& http) const {
  const auto obstacle = monitoring_.obstacle();
  respond_with_text(http, obstacle.empty() ? 200 : 503, obstacle.empty() ? "ok\n" : obstacle + '\n');
}

void Gateway::serve_metrics(HttpExchange& http) const {
  // By digest, so that the time it takes says nothing of the token.
  if (proof::sha256_hex(bearer_token(http.header("Authorization"))) !=
      proof::sha256_hex(monitoring_.metrics_token)) {
    return respond_with_text(http, 401, "This needs the token in the server's metrics.token.\n");
  }
  respond_with_text(http, 200, monitoring_.metrics(), "text/plain; version=0.0.4; charset=utf-8");
}

void Gateway::serve_session(HttpExchange& http, const std::string& cookie) const {
  const bool signs_in = http.method() == "POST";
  read_body(http);
  if (!cookie.empty()) api_.sign_out(cookie);
  const auto secret =
      signs_in ? api_.sign_in(bearer_token(http.header("Authorization")), options_.session_lifetime) : "";
  HttpHeaders headers = safe_headers();
  headers.emplace_back(
      "Set-Cookie",
      fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict{}", kCookieName, secret,
                  signs_in ? options_.session_lifetime.count() : 0, options_.is_secure ? "; Secure" : ""));
  http.respond(200, headers, "");
}

// Every view of the console has an address, and each of those gets the one page.
void Gateway::serve_console(HttpExchange& http, std::string_view path) const {
  const bool is_asset = path.starts_with("/assets/");
  const auto file = console_.find(is_asset ? path.substr(1) : "index.html");
  if (file == console_.end()) {
    throw Refusal(Refusal::kNotFound, "There is no such file, or lazaretd was built without its console.");
  }
  // An asset's name has its digest.
  HttpHeaders headers = safe_headers(is_asset ? "max-age=31536000, immutable" : "no-cache");
  headers.emplace_back("Content-Type", media_type(file->first));
  http.respond(200, headers, file->second);
}

}  // namespace service
}  // namespace lazaret
