#include "clients/cli/client.h"

#include <fmt/format.h>
#include <grpc/support/log.h>
#include <grpcpp/client_context.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/impl/rpc_method.h>
#include <grpcpp/security/credentials.h>
#include <grpcpp/support/sync_stream.h>

#include <algorithm>
#include <thread>

#include "audit/proof/digest.h"
#include "batch/formats/text.h"
#include "clients/cli/files.h"
#include "protos/wire.h"

namespace lazaret::cli {
namespace {

using Stream = grpc::ClientReaderWriter<Message, Message>;

constexpr auto kMaxAbsence = std::chrono::seconds(60);
constexpr auto kRetryDelay = std::chrono::milliseconds(200);
constexpr int kMaxResponseBytes = 64 << 20;

// The server is away, as opposed to slow.
class Unavailable : public Stop {
 public:
  explicit Unavailable(const std::string& message) : Stop(kTryAgain, message) {}
};

std::string setting(const char* name) {
  const char* value = std::getenv(name);
  return std::string(formats::trim(value != nullptr ? value : ""));
}

std::string local_setting(const char* file) {
  std::error_code ignored;
  const auto path = wire::default_data_folder() / file;
  return std::filesystem::exists(path, ignored) ? std::string(formats::trim(read_small_file(path))) : "";
}

std::shared_ptr<grpc::ChannelCredentials> credentials_for(const std::string& address) {
  const auto pem = [](const char* name) {
    return setting(name).empty() ? "" : read_small_file(setting(name));
  };
  if (wire::is_loopback(address) && setting("LAZARET_CA").empty()) return grpc::InsecureChannelCredentials();
  return grpc::SslCredentials({pem("LAZARET_CA"), pem("LAZARET_KEY"), pem("LAZARET_CERT")});
}

}  // namespace

struct Client::Channel {
  std::string address = setting("LAZARET_SERVER");
  std::string token = setting("LAZARET_TOKEN");
  std::shared_ptr<grpc::Channel> channel;

  Channel() {
    const auto local_address = local_setting(wire::kAddressFile);
    if (address.empty()) address = local_address.empty() ? wire::kDefaultAddress : local_address;
    // The admin's token goes only to the server that wrote it.
    if (token.empty() && address == local_address) token = local_setting(wire::kAdminTokenFile);
    if (std::ranges::any_of(token, [](char c) { return c < '!' || c > '~'; })) {
      throw Stop(kRefused, "LAZARET_TOKEN is not a token.");
    }
    gpr_set_log_function([](gpr_log_func_args*) {});  // whatever matters comes back in a status
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
    arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
    arguments.SetMaxReceiveMessageSize(kMaxResponseBytes);
    channel = grpc::CreateCustomChannel(address, credentials_for(address), arguments);
  }

  // Opens the call as generated code does, lets `talk` use it, and throws unless it ends well.
  void run(Client& client, const std::string& name, const std::function<void(Stream&)>& talk) const {
    grpc::ClientContext context;
    context.AddMetadata("authorization", "Bearer " + token);
    if (client.deadline_) context.set_deadline(*client.deadline_);
    const auto path = wire::path_of(name);
    const grpc::internal::RpcMethod method(path.c_str(), grpc::internal::RpcMethod::BIDI_STREAMING);
    const std::unique_ptr<Stream> stream(
        grpc::internal::ClientReaderWriterFactory<Message, Message>::Create(channel.get(), method, &context));
    try {
      talk(*stream);
    } catch (const std::exception&) {
      context.TryCancel();
      throw;
    }
    const grpc::Status status = stream->Finish();
    const bool is_ours = context.GetServerTrailingMetadata().count(wire::kReasonKey) > 0;
    if (!status.ok()) fail(status, is_ours);
  }

  [[noreturn]] void fail(const grpc::Status& status, bool is_ours) const {
    const auto code = status.error_code();
    if (code == grpc::StatusCode::DEADLINE_EXCEEDED) {
      throw Stop(kTryAgain, "The time allowed by --timeout has passed. What the server has begun goes on.");
    }
    if (!is_ours) {
      throw Unavailable(
          fmt::format("There is no answer from lazaretd at {}. Start it, or set LAZARET_SERVER, and "
                      "LAZARET_CA if it uses TLS. ({})",
                      address, formats::excerpt(status.error_message())));
    }
    if (code == grpc::StatusCode::UNAVAILABLE) throw Unavailable(status.error_message());
    if (code == grpc::StatusCode::UNAUTHENTICATED && token.empty()) {
      throw Stop(kRefused, "Set LAZARET_TOKEN to your token.");
    }
    throw Stop(code == grpc::StatusCode::INTERNAL || code == grpc::StatusCode::DATA_LOSS ? kFailed : kRefused,
               status.error_message());
  }
};

Client::Client(std::optional<std::chrono::duration<double>> timeout) {
  if (timeout) {
    deadline_ =
        std::chrono::system_clock::now() + std::chrono::duration_cast<std::chrono::milliseconds>(*timeout);
  }
}

Client::~Client() = default;

std::string Client::new_request_id() { return proof::to_hex(proof::random_bytes(16)); }

void Client::stream(const std::string& name, const Message& request, Message& response,
                    const std::function<void()>& on_response) {
  if (!channel_) channel_ = std::make_unique<Channel>();
  channel_->run(*this, name, [&](Stream& stream) {
    stream.WriteLast(request, {});
    bool has_answered = false;
    for (; stream.Read(&response); on_response()) has_answered = true;
    if (has_answered) last_answer_ = std::chrono::steady_clock::now();
  });
}

v1::UploadResponse Client::upload(const std::function<bool(v1::UploadRequest&)>& next) {
  if (!channel_) channel_ = std::make_unique<Channel>();
  v1::UploadResponse response;
  channel_->run(*this, "Upload", [&](Stream& stream) {
    for (v1::UploadRequest part; next(part) && stream.Write(part);) {
    }
    stream.WritesDone();
    if (stream.Read(&response)) last_answer_ = std::chrono::steady_clock::now();
  });
  return response;
}

void Client::persist(const std::function<void()>& attempt) {
  for (;;) {
    try {
      return attempt();
    } catch (const Unavailable&) {
      if (!last_answer_ || std::chrono::steady_clock::now() - *last_answer_ > kMaxAbsence) throw;
    }
    std::this_thread::sleep_for(kRetryDelay);
    channel_.reset();  // a new channel does not back off, and finds a local server at its new address
  }
}

}  // namespace lazaret::cli
