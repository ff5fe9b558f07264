#include "rpc.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/util/json_util.h>
#include <grpcpp/client_context.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/impl/rpc_method.h>
#include <grpcpp/security/credentials.h>
#include <grpcpp/support/sync_stream.h>

#include "protos/wire.h"

namespace lazaret::harness {
namespace {

namespace protobuf = google::protobuf;
using grpc::ByteBuffer;

Reply exchange(const std::string& address, const std::string& token, const std::string& path,
               const Strings& requests, Strings& responses) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const auto channel = grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
  grpc::ClientContext context;
  if (!token.empty()) context.AddMetadata("authorization", "Bearer " + token);
  const std::unique_ptr<grpc::ClientReaderWriter<ByteBuffer, ByteBuffer>> stream(
      grpc::internal::ClientReaderWriterFactory<ByteBuffer, ByteBuffer>::Create(
          channel.get(), {path.c_str(), grpc::internal::RpcMethod::BIDI_STREAMING}, &context));
  for (const auto& request : requests) {
    const grpc::Slice slice(request);
    stream->Write(ByteBuffer(&slice, 1));
  }
  stream->WritesDone();
  for (ByteBuffer response; stream->Read(&response);) {
    grpc::Slice slice;
    if (response.DumpToSingleSlice(&slice).ok()) responses.emplace_back(slice.begin(), slice.end());
  }
  const auto status = stream->Finish();
  const auto& trailers = context.GetServerTrailingMetadata();
  const auto reason = trailers.find(wire::kReasonKey);
  return {status.error_code(),
          reason == trailers.end() ? "" : std::string(reason->second.begin(), reason->second.end()),
          status.error_message()};
}

std::unique_ptr<protobuf::Message> make(const protobuf::Descriptor* type) {
  return std::unique_ptr<protobuf::Message>(
      protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

}  // namespace

const Json& Reply::response() const {
  if (code != 0) throw std::runtime_error(reason + ": " + message);
  return responses.at(0);
}

Reply rpc(const Environment& user, const std::string& call, const Strings& requests) {
  const auto* method = wire::service().FindMethodByName(call);
  Strings encoded;
  for (const auto& json : requests) {
    const auto request = make(method->input_type());
    if (!protobuf::util::JsonStringToMessage(json, request.get()).ok()) {
      throw std::runtime_error("not a request: " + json);
    }
    encoded.push_back(request->SerializeAsString());
  }
  Strings responses;
  Reply reply =
      exchange(user.at("LAZARET_SERVER"), user.at("LAZARET_TOKEN"), wire::path_of(call), encoded, responses);
  for (const auto& bytes : responses) {
    const auto response = make(method->output_type());
    response->ParseFromString(bytes);
    reply.responses.push_back(Json::parse(wire::to_json(*response)));
  }
  return reply;
}

std::string raw_rpc(const std::string& address, const std::string& path, const std::string& request) {
  Strings responses;
  exchange(address, "", path, {request}, responses);
  return responses.at(0);
}

Strings all_calls() {
  Strings names;
  for (int index = 0; index < wire::service().method_count(); ++index) {
    names.push_back(wire::service().method(index)->name());
  }
  return names;
}

}  // namespace lazaret::harness
