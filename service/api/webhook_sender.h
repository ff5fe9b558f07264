// Sends webhooks' requests, signed as the Standard Webhooks specification describes. Any number are under way
// at once on the caller's one thread, so a slow receiver holds up no other.
//
// A request goes to its URL and nowhere else: it follows no redirect and uses no proxy. Of the answer, only
// the status and Retry-After are kept. This is the only user of libcurl. Not thread-safe, except for wake().
#pragma once

#include <chrono>
#include <cstdint>
#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace lazaret::service {

struct WebhookUrl {
  // Throws a Refusal for anything but an http or https URL with no user name or password.
  static WebhookUrl parse(const std::string& text);

  std::string whole;
  std::string origin;  // scheme://host:port, which is fit for a log: a path or a query may hold a credential
};

// The value of the webhook-signature header.
std::string sign_webhook(std::string_view key, std::string_view message_id, std::int64_t unix_seconds,
                         std::string_view payload);

class WebhookSender {
 public:
  static constexpr auto kTimeout = std::chrono::seconds(15);

  struct Request {
    std::int64_t delivery_id;
    std::int64_t webhook_id;
    std::string url;
    std::string key;
    std::string message_id;
    std::string payload;
  };

  struct Outcome {
    Request request;
    int status = 0;     // HTTP's, or 0 if there was no answer
    std::string error;  // empty for a 2xx
    std::chrono::seconds retry_after{};
  };

  // `ca_file` names a PEM file of authorities to trust besides the system's, or is empty.
  explicit WebhookSender(std::string ca_file);
  ~WebhookSender();  // drops what is under way, without waiting for it

  void start(Request request);

  // One field of each request that is under way.
  std::vector<std::int64_t> under_way(std::int64_t Request::* field) const;

  // Waits for the network, for at most `patience` or until wake(), and returns the requests that have ended.
  std::vector<Outcome> wait(std::chrono::milliseconds patience);
  void wake();

 private:
  class Transfer;

  const std::string ca_file_;
  std::unique_ptr<void, void (*)(void*)> multi_;
  std::list<Transfer> transfers_;
};

}  // namespace lazaret::service
