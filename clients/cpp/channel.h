// One connection to lazaretd, and the only part of the client that includes gRPC. It tries nothing twice, and
// throws each status as one of the types in errors.h.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "clients/cpp/settings.h"
#include "lazaret/v1/manifest.pb.h"

namespace lazaret::client {

class Channel {
 public:
  using Message = google::protobuf::Message;
  using Deadline = std::optional<std::chrono::system_clock::time_point>;

  explicit Channel(const Settings& settings);
  ~Channel();

  // Calls `on_response` each time that it has filled `response`.
  void stream(const std::string& name, Deadline deadline, const Message& request, Message& response,
              const std::function<void()>& on_response);

  // Sends the messages that `next` fills until it returns false. If it throws, the call is cancelled.
  v1::UploadResponse upload(Deadline deadline, const std::function<bool(v1::UploadRequest&)>& next);

 private:
  struct Grpc;
  std::unique_ptr<Grpc> grpc_;
};

}  // namespace lazaret::client
