#include "proxy.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <system_error>

namespace lazaret::harness {
namespace {

using namespace std::string_view_literals;

constexpr int kPollMilliseconds = 20;

// Whole Query messages. libpq waits for each answer, so one arrives by itself.
constexpr auto kCommit = "Q\0\0\0\013commit\0"sv;
constexpr auto kRollback = "Q\0\0\0\015rollback\0"sv;

int open_socket() { return socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0); }

// `call` is bind or connect.
bool attach(decltype(&connect) call, int fd, const std::string& host) {
  sockaddr_un address{.sun_family = AF_UNIX};
  (host + "/.s.PGSQL.5432").copy(address.sun_path, sizeof(address.sun_path) - 1);
  return call(fd, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0;
}

std::string host_in(const std::string& url) {
  const auto start = url.find("host=") + 5;
  return url.substr(start, url.find(' ', start) - start);
}

// The index of a socket that can be read, or -1 once a stop is requested.
int await(const std::stop_token& stop, int first, int second = -1) {
  std::array<pollfd, 2> sockets{{{first, POLLIN}, {second, POLLIN}}};
  while (!stop.stop_requested()) {
    if (poll(sockets.data(), sockets.size(), kPollMilliseconds) > 0) return sockets[0].revents != 0 ? 0 : 1;
  }
  return -1;
}

// Empty at the end.
std::string receive(int fd) {
  std::array<char, 64 << 10> buffer;
  const auto size = read(fd, buffer.data(), buffer.size());
  return {buffer.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
}

bool pass_on(int fd, std::string_view bytes) {
  return !bytes.empty() && send(fd, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

}  // namespace

Proxy::Proxy(std::string database_url, std::string marker, Fault fault, int nth)
    : database_url_(std::move(database_url)),
      marker_(std::move(marker)),
      fault_(fault),
      nth_(nth),
      folder_fd_(folder_.path(), O_RDONLY | O_DIRECTORY),
      listener_(open_socket()) {
  if (!attach(bind, listener_, host()) || listen(listener_, SOMAXCONN) != 0)
    throw std::system_error(errno, std::generic_category(), "the proxy cannot listen");
  acceptor_ = std::jthread([this](const std::stop_token& stop) { accept_clients(stop); });
}

Proxy::~Proxy() {
  acceptor_ = {};
  close(listener_);
}

// By descriptor, as a socket's path must be short.
std::string Proxy::host() const { return fmt::format("/proc/{}/fd/{}", getpid(), folder_fd_.fd()); }

std::string Proxy::url() const { return database_url_ + " host=" + host(); }

void Proxy::accept_clients(const std::stop_token& stop) {
  std::list<std::jthread> relays;
  while (await(stop, listener_) == 0) {
    relays.emplace_back([this, stop, client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)] {
      const int server = open_socket();
      if (attach(connect, server, host_in(database_url_))) relay(stop, client, server);
      close(server);
      close(client);
    });
  }
}

void Proxy::relay(const std::stop_token& stop, int client, int server) {
  bool is_marked = false;
  for (int ready = 0; (ready = await(stop, client, server)) >= 0;) {
    const bool is_request = ready == 0;
    const std::string bytes = receive(is_request ? client : server);
    if (is_request && !is_marked && bytes.find(marker_) != std::string::npos) {
      is_marked = true;
      ++markers_seen_;
    }
    if (bytes == kCommit && is_marked && ++commits_ == nth_) return strike(stop, client, server);
    if (bytes == kCommit || bytes == kRollback) is_marked = false;
    if (!pass_on(is_request ? server : client, bytes)) return;
  }
}

void Proxy::strike(const std::stop_token& stop, int client, int server) {
  if (fault_ == Fault::kLoseReply || fault_ == Fault::kHoldReply) {
    pass_on(server, kCommit);
    await(stop, server);
  }
  has_struck_ = true;
  if (fault_ == Fault::kHoldReply) await(stop, client);
  shutdown(client, SHUT_RDWR);
  if (fault_ == Fault::kStrandCommit) await(stop, server);
}

}  // namespace lazaret::harness
