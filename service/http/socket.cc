#include "service/http/socket.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <system_error>
#include <thread>

#include "protos/wire.h"

namespace lazaret::service {
namespace {

constexpr timeval kMaxSilence{.tv_sec = 30, .tv_usec = 0};
constexpr int kOn = 1;

SSL_CTX* load_tls(const TlsFiles& files) {
  if (files.certificate.empty()) return nullptr;
  std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context(SSL_CTX_new(TLS_server_method()), &SSL_CTX_free);
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  if (SSL_CTX_use_certificate_chain_file(context.get(), files.certificate.c_str()) != 1 ||
      SSL_CTX_use_PrivateKey_file(context.get(), files.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      (!files.client_ca.empty() && SSL_CTX_load_verify_file(context.get(), files.client_ca.c_str()) != 1)) {
    throw std::runtime_error("cannot load the TLS certificate, its key or the clients' CA");
  }
  if (!files.client_ca.empty()) {
    SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
    SSL_CTX_set_session_id_context(context.get(), reinterpret_cast<const unsigned char*>("lazaret"), 7);
  }
  return context.release();
}

}  // namespace

Socket::Socket(int fd, SSL_CTX* tls) : fd_(fd), tls_(tls != nullptr ? SSL_new(tls) : nullptr, &SSL_free) {
  setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &kMaxSilence, sizeof(kMaxSilence));
  setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &kMaxSilence, sizeof(kMaxSilence));
  setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &kOn, sizeof(kOn));
  if (!tls_) return;
  SSL_set_fd(tls_.get(), fd);
  SSL_set_accept_state(tls_.get());  // the first read does the handshake, on the connection's own thread
}

Socket::~Socket() { close(fd_); }

std::size_t Socket::read(std::span<char> into) {
  std::size_t count = 0;
  if (tls_) return SSL_read_ex(tls_.get(), into.data(), into.size(), &count) == 1 ? count : 0;
  return std::max<ssize_t>(0, TEMP_FAILURE_RETRY(recv(fd_, into.data(), into.size(), 0)));
}

std::size_t Socket::write(std::span<const char> bytes) {
  std::size_t count = 0;
  if (tls_) return SSL_write_ex(tls_.get(), bytes.data(), bytes.size(), &count) == 1 ? count : 0;
  return std::max<ssize_t>(0, TEMP_FAILURE_RETRY(send(fd_, bytes.data(), bytes.size(), MSG_NOSIGNAL)));
}

bool Socket::peer_has_left() const {
  pollfd watched{fd_, POLLRDHUP, 0};
  return poll(&watched, 1, 0) > 0;
}

void Socket::interrupt() const { shutdown(fd_, SHUT_RDWR); }

Listener::Listener(const std::string& address, const TlsFiles& tls) : tls_(load_tls(tls), &SSL_CTX_free) {
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const int error = getaddrinfo(wire::host_of(address).c_str(),
                                address.substr(address.rfind(':') + 1).c_str(), &hints, &found);
  if (error != 0) throw std::runtime_error("cannot listen on " + address + ": " + gai_strerror(error));
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> place(found, &freeaddrinfo);
  fd_ = socket(place->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  setsockopt(fd_, SOL_SOCKET, SO_REUSEADDR, &kOn, sizeof(kOn));
  if (bind(fd_, place->ai_addr, place->ai_addrlen) != 0 || listen(fd_, SOMAXCONN) != 0) {
    const int why = errno;
    close(fd_);
    throw std::system_error(why, std::generic_category(), "cannot listen on " + address);
  }
}

Listener::~Listener() { close(fd_); }

int Listener::port() const {
  sockaddr_in6 address{};  // the port is in the same place for IPv4
  socklen_t size = sizeof(address);
  getsockname(fd_, reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin6_port);
}

std::unique_ptr<Socket> Listener::accept() {
  for (;;) {
    const int fd = accept4(fd_, nullptr, nullptr, SOCK_CLOEXEC);
    if (fd >= 0) return std::make_unique<Socket>(fd, tls_.get());
    if (errno == EINVAL) return nullptr;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));  // out of descriptors, say
  }
}

void Listener::interrupt() const { shutdown(fd_, SHUT_RDWR); }

}  // namespace lazaret::service
