#include "service/http/connect.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>

#include "batch/formats/text.h"
#include "protos/wire.h"

namespace lazaret::service {
namespace {

namespace protobuf = google::protobuf;

constexpr std::size_t kEnvelopeBytes = 5;
constexpr char kEndOfStream = 2;

struct Status {
  const char* name;
  int http;
};

Status status_of(Failure::Code code) {
  switch (code) {
    case Failure::kInvalidArgument: return {"invalid_argument", 400};
    case Failure::kNotFound: return {"not_found", 404};
    case Failure::kAlreadyExists: return {"already_exists", 409};
    case Failure::kPermissionDenied: return {"permission_denied", 403};
    case Failure::kFailedPrecondition: return {"failed_precondition", 400};
    case Failure::kAborted: return {"aborted", 409};
    case Failure::kUnimplemented: return {"unimplemented", 501};
    case Failure::kUnavailable: return {"unavailable", 503};
    case Failure::kDataLoss: return {"data_loss", 500};
    case Failure::kUnauthenticated: return {"unauthenticated", 401};
    case Failure::kInternal: break;
  }
  return {"internal", 500};
}

protobuf::Struct error_of(const Failure& failure) {
  protobuf::Struct error;
  (*error.mutable_fields())["code"].set_string_value(status_of(failure.code).name);
  (*error.mutable_fields())["message"].set_string_value(failure.message);
  return error;
}

std::string envelope(char flags, std::string_view content) {
  std::string framed(1, flags);
  for (const int shift : {24, 16, 8, 0}) framed += static_cast<char>(content.size() >> shift);
  return framed.append(content);
}

std::string end_of_stream(const std::optional<Failure>& failure) {
  protobuf::Struct end;
  if (failure) {
    *(*end.mutable_fields())["error"].mutable_struct_value() = error_of(*failure);
    auto& metadata = *(*end.mutable_fields())["metadata"].mutable_struct_value()->mutable_fields();
    metadata[wire::kReasonKey].mutable_list_value()->add_values()->set_string_value(failure->reason);
  }
  return envelope(kEndOfStream, wire::to_json(end));
}

class ConnectExchange final : public Exchange {
 public:
  ConnectExchange(HttpExchange& http, bool is_json, bool is_stream)
      : http_(http), is_json_(is_json), is_stream_(is_stream) {}

  bool receive(Message& message) override {
    if (std::exchange(has_received_, true)) return false;
    std::string body = read_body(http_);
    if (is_stream_) {
      const auto content = body.substr(std::min(body.size(), kEnvelopeBytes));
      if (envelope(0, content) != body) {
        throw Refusal(Refusal::kInvalidRequest,
                      "The request must be one uncompressed message in an envelope.");
      }
      body = content;
    }
    if (!is_json_ && !message.ParseFromString(body)) {
      throw Refusal(Refusal::kInvalidRequest, "The request is not a " + message.GetTypeName() + ".");
    }
    const auto status = is_json_ ? protobuf::util::JsonStringToMessage(body.empty() ? "{}" : body, &message)
                                 : protobuf::util::Status();
    if (!status.ok()) {
      throw Refusal(Refusal::kInvalidRequest,
                    "The request is not a " + message.GetTypeName() + ": " + std::string(status.message()));
    }
    return true;
  }

  void send(const Message& message) override {
    response_ = is_json_ ? wire::to_json(message) : message.SerializeAsString();
    if (is_stream_) write(envelope(0, response_));
  }

  bool is_cancelled() override { return http_.peer_has_left(); }

  void write(std::string_view piece) {
    if (!std::exchange(has_begun_, true)) http_.begin(200, headers);
    http_.write(piece);
  }

  const std::string& response() const { return response_; }

  HttpHeaders headers;

 private:
  HttpExchange& http_;
  const bool is_json_;
  const bool is_stream_;
  bool has_received_ = false;
  bool has_begun_ = false;
  std::string response_;
};

class UploadExchange final : public Exchange {
 public:
  UploadExchange(HttpExchange& http, std::string file_name) : http_(http), file_name_(std::move(file_name)) {}

  // A body that is cut short throws, so the upload never gets its last part.
  bool receive(Message& message) override {
    auto& part = dynamic_cast<v1::UploadRequest&>(message);
    if (has_ended_) return false;
    if (file_name_) {
      part.set_file_name(formats::excerpt(*std::exchange(file_name_, std::nullopt)));
    } else if (const auto piece = http_.read(); !piece.empty()) {
      part.set_data(piece.data(), piece.size());
      bytes_ += piece.size();
    } else {
      part.set_total_bytes(bytes_);
      has_ended_ = true;
    }
    return true;
  }

  void send(const Message& message) override { response_ = wire::to_json(message); }
  bool is_cancelled() override { return http_.peer_has_left(); }
  const std::string& response() const { return response_; }

 private:
  HttpExchange& http_;
  std::optional<std::string> file_name_;
  std::uint64_t bytes_ = 0;
  bool has_ended_ = false;
  std::string response_;
};

}  // namespace

std::string read_body(HttpExchange& http) {
  std::string body;
  for (auto piece = http.read(); !piece.empty(); piece = http.read()) {
    if (body.append(piece).size() > wire::kMaxMessageBytes) {
      throw Refusal(Refusal::kInvalidRequest, "A request may be at most 4 MiB.");
    }
  }
  return body;
}

void respond_with_failure(HttpExchange& http, const Failure& failure, HttpHeaders headers) {
  headers.emplace_back("Content-Type", "application/json");
  headers.emplace_back(wire::kReasonKey, failure.reason);
  if (!failure.question.empty()) headers.emplace_back(wire::kQuestionKey, proof::to_base64(failure.question));
  http.respond(status_of(failure.code).http, headers, wire::to_json(error_of(failure)));
}

void serve_call(Api& api, HttpExchange& http, std::string_view name, const std::string& secret,
                HttpHeaders headers) {
  const auto* method = wire::service().FindMethodByName(std::string(name));
  if (method == nullptr || method->client_streaming()) {
    return respond_with_failure(
        http,
        {Failure::kUnimplemented, "INVALID_REQUEST", "There is no such call over HTTP. Files go to /upload."},
        headers);
  }
  const bool is_stream = method->server_streaming();
  const std::string prefix = is_stream ? "application/connect+" : "application/";
  const std::string type(
      formats::trim(http.header("Content-Type").substr(0, http.header("Content-Type").find(';'))));
  if (type != prefix + "json" && type != prefix + "proto") {
    headers.emplace_back("Accept-Post", prefix + "json, " + prefix + "proto");
    return http.respond(415, headers, "");
  }

  ConnectExchange exchange(http, type.ends_with("json"), is_stream);
  exchange.headers = headers;
  exchange.headers.emplace_back("Content-Type", type);
  const auto failure = api.call(method->name(), secret, exchange);
  if (is_stream) return exchange.write(end_of_stream(failure));
  failure ? respond_with_failure(http, *failure, headers)
          : http.respond(200, exchange.headers, exchange.response());
}

void serve_upload(Api& api, HttpExchange& http, const std::string& file_name, const std::string& secret,
                  HttpHeaders headers) {
  UploadExchange exchange(http, file_name);
  if (const auto failure = api.call("Upload", secret, exchange)) {
    return respond_with_failure(http, *failure, headers);
  }
  headers.emplace_back("Content-Type", "application/json");
  http.respond(200, headers, exchange.response());
}

}  // namespace lazaret::service
