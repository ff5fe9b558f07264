// Blocking TCP, with or without TLS, in which nothing waits for ever.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

struct ssl_st;
struct ssl_ctx_st;

namespace lazaret::service {

// Paths of PEM files. Without a certificate there is no TLS.
struct TlsFiles {
  std::string certificate;
  std::string key;
  std::string client_ca;  // if given, every client must have a certificate that it issued
};

class Socket {
 public:
  Socket(int fd, ssl_ctx_st* tls);
  Socket(const Socket&) = delete;
  ~Socket();

  // Each returns how many bytes it moved, or 0 once the connection is closed, broken or silent for too long.
  std::size_t read(std::span<char> into);
  std::size_t write(std::span<const char> bytes);

  bool peer_has_left() const;

  // Makes reads and writes end, from any thread.
  void interrupt() const;

 private:
  int fd_;
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> tls_;
};

class Listener {
 public:
  // `address` is HOST:PORT, and port 0 is any that is free. Throws std::runtime_error.
  Listener(const std::string& address, const TlsFiles& tls);
  Listener(const Listener&) = delete;
  ~Listener();

  int port() const;

  // Null after interrupt().
  std::unique_ptr<Socket> accept();
  void interrupt() const;

 private:
  int fd_ = -1;
  std::unique_ptr<ssl_ctx_st, void (*)(ssl_ctx_st*)> tls_;
};

}  // namespace lazaret::service
