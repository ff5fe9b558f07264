// An HTTP/1.1 server with a thread for each connection, so that a slow call never holds up another's. Bodies
// are streamed both ways. It is the only user of Beast, which is slow to compile.
#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "service/http/socket.h"

namespace lazaret::service {

using HttpHeaders = std::vector<std::pair<std::string, std::string>>;

// One request and its response. Reading and writing throw CallerGone.
class HttpExchange {
 public:
  virtual ~HttpExchange() = default;

  virtual std::string_view method() const = 0;
  virtual std::string_view target() const = 0;
  virtual std::string_view header(std::string_view name) const = 0;  // empty if absent

  // The next piece of the body, valid until the next call. Empty at its end.
  virtual std::string_view read() = 0;

  // Either a whole response, or begin() and then any number of write().
  virtual void respond(int status, const HttpHeaders& headers, std::string_view body) = 0;
  virtual void begin(int status, const HttpHeaders& headers) = 0;
  virtual void write(std::string_view piece) = 0;

  virtual bool peer_has_left() const = 0;
};

class HttpServer {
 public:
  using Handler = std::function<void(HttpExchange&)>;

  static constexpr std::size_t kMaxConnections = 512;

  HttpServer(const std::string& address, const TlsFiles& tls, Handler handler);

  // Cuts every connection, and waits for their handlers.
  ~HttpServer();

  int port() const { return listener_.port(); }

 private:
  struct Connection {
    std::unique_ptr<Socket> socket;
    std::atomic<bool> is_done = false;
    std::jthread thread;
  };

  void accept_connections();

  Listener listener_;
  const Handler handler_;
  std::jthread acceptor_;
};

}  // namespace lazaret::service
