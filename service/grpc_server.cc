#include "service/grpc_server.h"

#include <google/protobuf/descriptor.h>
#include <grpc/support/log.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/method_handler.h>
#include <grpcpp/support/sync_stream.h>
#include <spdlog/spdlog.h>

#include <list>

#include "protos/wire.h"
#include "store/file.h"

namespace lazaret::service {
namespace {

using Stream = grpc::ServerReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>;
using Codec = grpc::SerializationTraits<Message>;

constexpr auto kGraceForCalls = std::chrono::seconds(2);
constexpr int kMaxStreamsPerConnection = 128;
constexpr int kUploadWindowBytes = 2 << 20;
constexpr int kKeepaliveMs = 60'000;

class GrpcExchange final : public Exchange {
 public:
  GrpcExchange(grpc::ServerContext& context, Stream& stream) : context_(context), stream_(stream) {}

  bool receive(Message& message) override {
    grpc::ByteBuffer bytes;
    if (!stream_.Read(&bytes)) return false;
    if (!Codec::Deserialize(&bytes, &message).ok()) {
      throw Refusal(Refusal::kInvalidRequest, "The request is not a " + message.GetTypeName() + ".");
    }
    return true;
  }

  void send(const Message& message) override {
    grpc::ByteBuffer bytes;
    bool is_own = false;
    if (!Codec::Serialize(message, &bytes, &is_own).ok() || !stream_.Write(bytes)) throw CallerGone();
  }

  bool is_cancelled() override { return context_.IsCancelled(); }

 private:
  grpc::ServerContext& context_;
  Stream& stream_;
};

grpc::Status serve(Api& api, const std::string& name, grpc::ServerContext& context, Stream& stream) {
  const auto header = context.client_metadata().find("authorization");
  const auto token = header == context.client_metadata().end()
                         ? ""
                         : bearer_token({header->second.data(), header->second.size()});
  GrpcExchange exchange(context, stream);
  const auto failure = api.call(name, token, exchange);
  if (!failure) return grpc::Status::OK;
  context.AddTrailingMetadata(wire::kReasonKey, failure->reason);
  if (!failure->question.empty()) context.AddTrailingMetadata(wire::kQuestionKey, failure->question);
  return {static_cast<grpc::StatusCode>(failure->code), failure->message};
}

// Registers its calls as generated code does. On the wire, every kind of call is a stream each way.
class GenericService final : public grpc::Service {
 public:
  explicit GenericService(Api& api) {
    namespace internal = grpc::internal;
    for (int index = 0; index < wire::service().method_count(); ++index) {
      const std::string& name = wire::service().method(index)->name();
      const auto handle = [&api, &name](GenericService*, grpc::ServerContext* context, Stream* stream) {
        return serve(api, name, *context, *stream);
      };
      AddMethod(new internal::RpcServiceMethod(
          paths_.emplace_back(wire::path_of(name)).c_str(), internal::RpcMethod::BIDI_STREAMING,
          new internal::BidiStreamingHandler<GenericService, grpc::ByteBuffer, grpc::ByteBuffer>(handle,
                                                                                                 this)));
    }
  }

 private:
  std::list<std::string> paths_;
};

std::shared_ptr<grpc::ServerCredentials> credentials_for(const TlsFiles& tls) {
  if (tls.certificate.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options(tls.client_ca.empty()
                                                ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                                                : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  options.pem_key_cert_pairs.push_back(
      {store::read_file(tls.key).value_or(""), store::read_file(tls.certificate).value_or("")});
  if (!tls.client_ca.empty()) options.pem_root_certs = store::read_file(tls.client_ca).value_or("");
  return grpc::SslServerCredentials(options);
}

}  // namespace

class GrpcServer::Parts {
 public:
  explicit Parts(Api& api) : service(api) {}

  GenericService service;
  std::unique_ptr<grpc::Server> server;
  std::optional<bool> is_ready;
};

GrpcServer::GrpcServer(Api& api, const std::string& address, const TlsFiles& tls)
    : parts_(std::make_unique<Parts>(api)) {
  gpr_set_log_function([](gpr_log_func_args* line) { spdlog::warn("gRPC: {}", line->message); });
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  builder.AddListeningPort(address, credentials_for(tls), &port_);
  builder.RegisterService(&parts_->service);
  builder.SetMaxReceiveMessageSize(wire::kMaxMessageBytes);
  builder.SetResourceQuota(grpc::ResourceQuota().SetMaxThreads(kMaxThreads));
  // Or a second server would silently share the port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, kMaxStreamsPerConnection);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMs);
  // A fixed window: left to grow, it would hold most of a fast client's file in memory.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, kUploadWindowBytes);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_FRAME_SIZE, kUploadWindowBytes);
  parts_->server = builder.BuildAndStart();
  if (!parts_->server) {
    throw std::runtime_error("cannot listen on " + address +
                             ": is another server there, or is the certificate wrong?");
  }
  parts_->server->GetHealthCheckService()->SetServingStatus("liveness", true);
}

void GrpcServer::set_ready(bool is_ready) {
  if (std::exchange(parts_->is_ready, is_ready) == is_ready) return;  // each setting wakes those who watch
  for (const std::string& service : {std::string(), wire::service().full_name()}) {
    parts_->server->GetHealthCheckService()->SetServingStatus(service, is_ready);
  }
}

GrpcServer::~GrpcServer() { parts_->server->Shutdown(std::chrono::system_clock::now() + kGraceForCalls); }

}  // namespace lazaret::service
