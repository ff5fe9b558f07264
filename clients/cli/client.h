// The connection to lazaretd, and the only part of the client that includes gRPC.
//
// It finds the server and the token in LAZARET_SERVER and LAZARET_TOKEN, or else in the local server's data
// folder. Beyond loopback it always uses TLS, and verifies the server.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "lazaret/v1/lazaret.pb.h"

namespace lazaret::cli {

using google::protobuf::Message;

enum ExitStatus {
  kDone = 0,
  kFailed = 1,
  kRefused = 2,
  kExceptionsOpen = 3,
  kImportedBefore = 4,
  kTryAgain = 75,
};

// Ends the command, with a message for the user.
class Stop : public std::runtime_error {
 public:
  Stop(ExitStatus status, const std::string& message) : std::runtime_error(message), status_(status) {}
  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

// Every member throws Stop.
class Client {
 public:
  // `timeout` is for the whole command.
  explicit Client(std::optional<std::chrono::duration<double>> timeout);
  ~Client();

  // Gives the request a request_id, so that it can be sent again if the server goes away before it answers.
  template <class Response, class Request>
  Response call(const std::string& name, Request request) {
    if constexpr (requires { request.request_id(); }) request.set_request_id(new_request_id());
    Response response;
    persist([&] { stream(name, request, response, [] {}); });
    return response;
  }

  // Calls `on_response` each time that it has filled `response`.
  void stream(const std::string& name, const Message& request, Message& response,
              const std::function<void()>& on_response);

  // Sends the messages that `next` fills until it returns false. If it throws, the call is cancelled.
  v1::UploadResponse upload(const std::function<bool(v1::UploadRequest&)>& next);

  // Once the server has answered, repeats `attempt` while it is away, for up to a minute at a time.
  void persist(const std::function<void()>& attempt);

 private:
  static std::string new_request_id();

  struct Channel;
  std::optional<std::chrono::system_clock::time_point> deadline_;
  std::unique_ptr<Channel> channel_;
  std::optional<std::chrono::steady_clock::time_point> last_answer_;
};

}  // namespace lazaret::cli
