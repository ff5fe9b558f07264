// Lazaret's C++ client. Requests and answers are the messages of protos/lazaret/v1, where they are
// documented. Money in them is decimal text.
//
//   lazaret::client::Client client;
//   lazaret::v1::ImportRequest request;
//   request.set_definition("payments");
//   const auto report = client.wait(client.import_file("may.csv", request).manifest_id());
//
// Retries. Each change is sent with a request_id, so the server carries it out once however often it arrives.
// If the server goes away, the client sends the same request until it is back. To have that hold across a
// restart of your own program too, set the request_id yourself, keep the request and send it with call().
//
// Failures are thrown, as the types in errors.h. Bad data is not a failure: it is in the report, or in a
// correction's result. A Client is for one thread at a time, and may be used again after it has thrown.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "clients/cpp/errors.h"
#include "clients/cpp/settings.h"
#include "lazaret/v1/lazaret.pb.h"

namespace lazaret::client {

class Channel;

class Client {
 public:
  using Message = google::protobuf::Message;
  using OnUpload = std::function<void(std::uint64_t bytes_sent, std::uint64_t bytes_total)>;
  using OnProgress = std::function<void(const v1::Progress&)>;

  // Connects at the first call.
  explicit Client(Settings settings = Settings::from_environment());
  ~Client();

  // From then on every call throws TimedOut. By default there is none.
  void set_deadline(std::optional<std::chrono::system_clock::time_point> deadline) { deadline_ = deadline; }

  // How long a server may be away before a call throws Unavailable: a minute by default. One that has never
  // answered is not waited for, so a wrong address fails at once.
  void set_patience(std::chrono::milliseconds patience) { patience_ = patience; }

  // Uploads the file and queues its import, without waiting for it. `request` names the definition, and needs
  // no upload_id. If the file was imported before, nothing is loaded and the answer says `already_imported`.
  v1::Report import_file(const std::filesystem::path& path, v1::ImportRequest request,
                         const OnUpload& on_upload = {});

  // Returns the report once the import is not running, also if it failed or was stopped.
  v1::Report wait(const std::string& manifest_id, const OnProgress& on_progress = {});

  // As it stands now.
  v1::Report report(const std::string& manifest_id);

  // Visits every rejection that matches, in file order, and holds one page at a time. `visit` may make calls.
  void for_each_rejection(v1::ListRejectionsRequest request,
                          const std::function<void(const v1::Rejection&)>& visit);

  // Proposes any number of corrections, for a second person to approve. Each stands or falls alone, and has
  // its result in the same place of the answer. Very many take several calls, so if this throws, the first
  // of them may have been proposed.
  v1::SubmitCorrectionsResponse submit_corrections(v1::SubmitCorrectionsRequest request);

  // The rest of the API is reached by a call's name in lazaret.proto: call<v1::Effect>("Approve", request).
  template <class Response, class Request>
  Response call(const std::string& name, Request request) {
    if constexpr (requires { request.request_id(); }) {
      if (request.request_id().empty()) request.set_request_id(new_request_id());
    }
    Response response;
    persist([&] { stream(name, request, response, [] {}); });
    return response;
  }

  // Calls `visit` with every page of a list, and returns the last.
  template <class Response, class Request, class Visit>
  Response for_each_page(const std::string& name, Request request, Visit visit) {
    for (;;) {
      auto page = call<Response>(name, request);
      visit(page);
      if (page.next_page_token().empty()) return page;
      request.set_page_token(page.next_page_token());
    }
  }

  // For a call that streams its answer: calls `on_response` each time that it has filled `response`. It is
  // not retried, as what has been seen would come again.
  void stream(const std::string& name, const Message& request, Message& response,
              const std::function<void()>& on_response);

  // Stores a file for Import, Draft or SubmitSpreadsheet, and returns its upload_id. A file that changes
  // while it is read is refused, as INPUT_CHANGED.
  std::string upload_file(const std::filesystem::path& path, const OnUpload& on_upload = {});

  static std::string new_request_id();

 private:
  // Connects if need be, and lets `use` make one call.
  void over_channel(const std::function<void(Channel&)>& use);

  // Repeats `attempt` while the server is away.
  void persist(const std::function<void()>& attempt);

  const Settings settings_;
  std::optional<std::chrono::system_clock::time_point> deadline_;
  std::chrono::milliseconds patience_ = std::chrono::minutes(1);
  std::shared_ptr<Channel> channel_;
  std::uint64_t answers_ = 0;
};

}  // namespace lazaret::client
