#include "service/http/http_server.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <chrono>
#include <sstream>

#include "service/api/caller_gone.h"

namespace lazaret::service {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;

constexpr std::uint32_t kMaxHeaderBytes = 16 << 10;
constexpr std::size_t kPieceBytes = 256 << 10;
constexpr auto kMaxTimeForHeader = std::chrono::seconds(40);

// A Socket as Beast reads it.
struct Stream {
  Socket& socket;
  Clock::time_point deadline;

  template <class Buffers>
  std::size_t read_some(const Buffers& buffers, error_code& error) {
    const asio::mutable_buffer first = *asio::buffer_sequence_begin(buffers);
    const auto count =
        Clock::now() < deadline ? socket.read({static_cast<char*>(first.data()), first.size()}) : 0;
    error = count == 0 ? asio::error::connection_reset : error_code();
    return count;
  }

  template <class Buffers>
  std::size_t read_some(const Buffers& buffers);  // Beast asks for it, and never calls it
};

class Request final : public HttpExchange {
 public:
  Request(Socket& socket, boost::beast::flat_buffer& buffer)
      : stream_{socket, Clock::now() + kMaxTimeForHeader}, buffer_(buffer) {
    parser_.header_limit(kMaxHeaderBytes);
    parser_.body_limit(UINT64_MAX);  // whoever reads the body bounds it
    error_code error;
    http::read_header(stream_, buffer_, parser_, error);
    if (error) throw CallerGone();
    stream_.deadline = Clock::time_point::max();
  }

  std::string_view method() const override { return view(parser_.get().method_string()); }
  std::string_view target() const override { return view(parser_.get().target()); }
  std::string_view header(std::string_view name) const override {
    return view(parser_.get()[{name.data(), name.size()}]);
  }
  bool peer_has_left() const override { return stream_.socket.peer_has_left(); }

  std::string_view read() override {
    if (parser_.is_done()) return "";
    if (piece_.empty() && header("Expect") == "100-continue") send("HTTP/1.1 100 Continue\r\n\r\n");
    piece_.resize(std::min<std::uint64_t>(kPieceBytes, parser_.content_length().value_or(kPieceBytes)));
    buffer_.reserve(piece_.size());  // or Beast reads 512 bytes at a time
    auto& body = parser_.get().body();
    body.data = piece_.data();
    body.size = piece_.size();
    error_code error;
    http::read(stream_, buffer_, parser_, error);
    if (error && error != http::error::need_buffer) throw CallerGone();
    return {piece_.data(), piece_.size() - body.size};
  }

  void respond(int status, const HttpHeaders& headers, std::string_view body) override {
    send(head(status, headers, "Content-Length: " + std::to_string(body.size()))
             .append(method() == "HEAD" ? "" : body));
  }

  void begin(int status, const HttpHeaders& headers) override {
    is_chunked_ = true;
    send(head(status, headers, "Transfer-Encoding: chunked"));
  }

  void write(std::string_view piece) override {
    if (!piece.empty()) {
      send((std::ostringstream() << std::hex << piece.size() << "\r\n" << piece << "\r\n").view());
    }
  }

  // Whether the connection can take another request.
  bool finish() {
    if (is_chunked_) send("0\r\n\r\n");
    return is_reusable();
  }

 private:
  static std::string_view view(boost::beast::string_view text) { return {text.data(), text.size()}; }

  bool is_reusable() const { return parser_.is_done() && parser_.keep_alive(); }

  std::string head(int status, const HttpHeaders& headers, const std::string& framing) const {
    std::string text = "HTTP/1.1 " + std::to_string(status) + ' ' +
                       std::string(view(http::obsolete_reason(http::int_to_status(status)))) + "\r\n";
    for (const auto& [name, value] : headers) text.append(name).append(": ").append(value).append("\r\n");
    return text + framing + (is_reusable() ? "\r\n\r\n" : "\r\nConnection: close\r\n\r\n");
  }

  void send(std::string_view bytes) {
    while (!bytes.empty()) {
      const auto count = stream_.socket.write(bytes);
      if (count == 0) throw CallerGone();
      bytes.remove_prefix(count);
    }
  }

  Stream stream_;
  boost::beast::flat_buffer& buffer_;
  http::request_parser<http::buffer_body> parser_;
  std::string piece_;
  bool is_chunked_ = false;
};

void serve(Socket& socket, const HttpServer::Handler& handler) {
  try {
    boost::beast::flat_buffer buffer;
    for (bool is_open = true; is_open;) {
      Request request(socket, buffer);
      handler(request);
      is_open = request.finish();
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): there is nobody left to tell
  }
  socket.interrupt();
}

}  // namespace

HttpServer::HttpServer(const std::string& address, const TlsFiles& tls, Handler handler)
    : listener_(address, tls), handler_(std::move(handler)), acceptor_([this] { accept_connections(); }) {}

HttpServer::~HttpServer() { listener_.interrupt(); }

void HttpServer::accept_connections() {
  std::list<Connection> connections;
  while (auto socket = listener_.accept()) {
    connections.remove_if([](const Connection& connection) { return connection.is_done.load(); });
    if (connections.size() >= kMaxConnections) continue;
    Connection& connection = connections.emplace_back();
    connection.socket = std::move(socket);
    connection.thread = std::jthread([this, &connection] {
      serve(*connection.socket, handler_);
      connection.is_done = true;
    });
  }
  for (const Connection& connection : connections) connection.socket->interrupt();
}

}  // namespace lazaret::service
