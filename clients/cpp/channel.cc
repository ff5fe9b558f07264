#include "clients/cpp/channel.h"

#include <fmt/format.h>
#include <grpcpp/client_context.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/impl/rpc_method.h>
#include <grpcpp/security/credentials.h>
#include <grpcpp/support/sync_stream.h>

#include <algorithm>

#include "clients/cpp/errors.h"
#include "clients/cpp/input_file.h"
#include "protos/wire.h"

namespace lazaret::client {
namespace {

using Stream = grpc::ClientReaderWriter<Channel::Message, Channel::Message>;

constexpr int kMaxResponseBytes = 64 << 20;
constexpr std::size_t kMaxQuotedBytes = 200;

// Ends a call to a machine that has vanished. gRPC's servers object to more than one ping in five minutes.
constexpr int kPingIntervalMs = 6 * 60 * 1000;

std::string trimmed(std::string text) {
  constexpr const char* kSpaces = " \t\r\n";
  text.erase(text.find_last_not_of(kSpaces) + 1);
  return text.erase(0, text.find_first_not_of(kSpaces));
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return trimmed(value != nullptr ? value : "");
}

std::string content_of(const std::string& path) {
  std::string content;
  if (!path.empty()) InputFile(path).read(content);
  return content;
}

std::string local_setting(const char* file) {
  std::error_code ignored;
  const auto path = wire::default_data_folder() / file;
  return std::filesystem::exists(path, ignored) ? trimmed(content_of(path)) : "";
}

std::shared_ptr<grpc::ChannelCredentials> credentials_for(const std::string& address, const Settings& tls) {
  if (wire::is_loopback(address) && tls.ca.empty()) return grpc::InsecureChannelCredentials();
  return grpc::SslCredentials({content_of(tls.ca), content_of(tls.key), content_of(tls.certificate)});
}

}  // namespace

Settings Settings::from_environment() {
  return {variable("LAZARET_SERVER"), variable("LAZARET_TOKEN"), variable("LAZARET_CA"),
          variable("LAZARET_CERT"), variable("LAZARET_KEY")};
}

struct Channel::Grpc {
  std::string address;
  std::string token;
  std::shared_ptr<grpc::Channel> channel;

  explicit Grpc(const Settings& settings) : address(settings.server), token(settings.token) {
    const auto local_address = local_setting(wire::kAddressFile);
    if (address.empty()) address = local_address.empty() ? wire::kDefaultAddress : local_address;
    // The admin's token goes only to the server that wrote it.
    if (token.empty() && address == local_address) token = local_setting(wire::kAdminTokenFile);
    if (std::ranges::any_of(token, [](char c) { return c < '!' || c > '~'; })) {
      throw Refused("UNAUTHENTICATED", "LAZARET_TOKEN is not a token.");
    }
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
    arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
    arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kPingIntervalMs);
    arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
    arguments.SetMaxReceiveMessageSize(kMaxResponseBytes);
    channel = grpc::CreateCustomChannel(address, credentials_for(address, settings), arguments);
  }

  // Opens the call as generated code does, lets `talk` use it, and throws unless it ends well.
  void run(const std::string& name, Deadline deadline, const std::function<void(Stream&)>& talk) const {
    grpc::ClientContext context;
    context.AddMetadata("authorization", "Bearer " + token);
    if (deadline) context.set_deadline(*deadline);
    const auto path = wire::path_of(name);
    const grpc::internal::RpcMethod method(path.c_str(), grpc::internal::RpcMethod::BIDI_STREAMING);
    const std::unique_ptr<Stream> stream(
        grpc::internal::ClientReaderWriterFactory<Message, Message>::Create(channel.get(), method, &context));
    try {
      talk(*stream);
    } catch (...) {
      context.TryCancel();
      throw;
    }
    const grpc::Status status = stream->Finish();
    if (status.ok()) return;
    const auto& trailers = context.GetServerTrailingMetadata();
    const auto reason = trailers.find(wire::kReasonKey);
    fail(status, reason == trailers.end() ? "" : std::string(reason->second.begin(), reason->second.end()));
  }

  // A status without a reason is gRPC's own.
  [[noreturn]] void fail(const grpc::Status& status, const std::string& reason) const {
    const auto code = status.error_code();
    if (code == grpc::StatusCode::DEADLINE_EXCEEDED) throw TimedOut();
    if (code == grpc::StatusCode::UNIMPLEMENTED) {
      throw Refused("INVALID_REQUEST", fmt::format("The server at {} has no such call.", address));
    }
    if (reason.empty()) {
      throw Unavailable(
          fmt::format("There is no answer from lazaretd at {}. Start it, or set LAZARET_SERVER, and "
                      "LAZARET_CA if it uses TLS. ({})",
                      address, status.error_message().substr(0, kMaxQuotedBytes)));
    }
    if (code == grpc::StatusCode::UNAVAILABLE) throw Unavailable(status.error_message());
    if (code == grpc::StatusCode::UNAUTHENTICATED && token.empty()) {
      throw Refused(reason, "Set LAZARET_TOKEN to your token.");
    }
    if (code == grpc::StatusCode::INTERNAL || code == grpc::StatusCode::DATA_LOSS) {
      throw Error(reason, status.error_message());
    }
    throw Refused(reason, status.error_message());
  }
};

Channel::Channel(const Settings& settings) : grpc_(std::make_unique<Grpc>(settings)) {}

Channel::~Channel() = default;

void Channel::stream(const std::string& name, Deadline deadline, const Message& request, Message& response,
                     const std::function<void()>& on_response) {
  // The server would drop it with no reason given, and that looks like an absence.
  if (request.ByteSizeLong() > wire::kMaxMessageBytes) {
    throw Refused("INVALID_REQUEST",
                  fmt::format("A request may be at most {} MiB.", wire::kMaxMessageBytes >> 20));
  }
  grpc_->run(name, deadline, [&](Stream& stream) {
    stream.WriteLast(request, {});
    while (stream.Read(&response)) on_response();
  });
}

v1::UploadResponse Channel::upload(Deadline deadline, const std::function<bool(v1::UploadRequest&)>& next) {
  v1::UploadResponse response;
  grpc_->run("Upload", deadline, [&](Stream& stream) {
    for (v1::UploadRequest part; next(part) && stream.Write(part);) {
    }
    stream.WritesDone();
    stream.Read(&response);
  });
  return response;
}

}  // namespace lazaret::client
