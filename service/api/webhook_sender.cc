#include "service/api/webhook_sender.h"

#include <curl/curl.h>
#include <fmt/format.h>
#include <openssl/hmac.h>

#include <algorithm>
#include <optional>

#include "audit/proof/digest.h"
#include "store/refusal.h"

namespace lazaret::service {
namespace {

constexpr std::size_t kMaxUrlBytes = 2000;
constexpr std::size_t kMaxAnswerHeaderBytes = 64 << 10;

void check(CURLcode code) {
  if (code != CURLE_OK) throw std::runtime_error(fmt::format("libcurl: {}", curl_easy_strerror(code)));
}

void check(CURLMcode code) {
  if (code != CURLM_OK) throw std::runtime_error(fmt::format("libcurl: {}", curl_multi_strerror(code)));
}

[[noreturn]] void refuse_url(std::string_view why) {
  throw Refusal(Refusal::kInvalidRequest, fmt::format("A webhook's URL {}.", why));
}

std::optional<std::string> part_of(CURLU* url, CURLUPart part, unsigned flags = 0) {
  char* text = nullptr;
  if (curl_url_get(url, part, &text, flags) != CURLUE_OK) return std::nullopt;
  return std::unique_ptr<char, void (*)(void*)>(text, curl_free).get();
}

// Taking less than libcurl offers ends the transfer.
std::size_t refuse_body(char* /*bytes*/, std::size_t /*one*/, std::size_t /*count*/, void* /*unused*/) {
  return 0;
}

std::size_t count_header(char* /*bytes*/, std::size_t /*one*/, std::size_t count, void* so_far) {
  return (*static_cast<std::size_t*>(so_far) += count) <= kMaxAnswerHeaderBytes ? count : 0;
}

}  // namespace

WebhookUrl WebhookUrl::parse(const std::string& text) {
  if (text.size() > kMaxUrlBytes || !std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; })) {
    refuse_url("is up to 2,000 ASCII characters, with no spaces. Percent-encode any others");
  }
  if (!text.starts_with("http://") && !text.starts_with("https://")) {
    refuse_url("begins with https:// or http://");
  }
  const std::unique_ptr<CURLU, void (*)(CURLU*)> url(curl_url(), curl_url_cleanup);
  if (const auto code = curl_url_set(url.get(), CURLUPART_URL, text.c_str(), 0); code != CURLUE_OK) {
    refuse_url(fmt::format("must be well formed: {}", curl_url_strerror(code)));
  }
  if (part_of(url.get(), CURLUPART_USER) || part_of(url.get(), CURLUPART_PASSWORD)) {
    refuse_url("cannot hold a user name or password. The receiver checks the signature instead");
  }
  return {part_of(url.get(), CURLUPART_URL).value(),
          fmt::format("{}://{}:{}", part_of(url.get(), CURLUPART_SCHEME).value(),
                      part_of(url.get(), CURLUPART_HOST).value(),
                      part_of(url.get(), CURLUPART_PORT, CURLU_DEFAULT_PORT).value())};
}

std::string sign_webhook(std::string_view key, std::string_view message_id, std::int64_t unix_seconds,
                         std::string_view payload) {
  const auto content = fmt::format("{}.{}.{}", message_id, unix_seconds, payload);
  proof::Hash mac{};
  if (HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()),
           reinterpret_cast<const unsigned char*>(content.data()), content.size(),
           reinterpret_cast<unsigned char*>(mac.data()), nullptr) == nullptr) {
    throw std::runtime_error("OpenSSL could not compute an HMAC");
  }
  return "v1," + proof::to_base64(proof::bytes_of(mac));
}

// One request, which is part of `multi` for as long as it lives.
class WebhookSender::Transfer {
 public:
  Transfer(CURLM* multi, Request request, const std::string& ca_file)
      : multi_(multi), request_(std::move(request)) {
    const std::int64_t now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
    add_header("content-type: application/json");
    add_header("webhook-id: " + request_.message_id);
    add_header(fmt::format("webhook-timestamp: {}", now));
    add_header("webhook-signature: " +
               sign_webhook(request_.key, request_.message_id, now, request_.payload));

    set(CURLOPT_URL, request_.url.c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_FOLLOWLOCATION, 0L);
    set(CURLOPT_PROXY, "");  // or it obeys http_proxy and its like
    // libcurl still looks in its folder of the system's authorities.
    if (!ca_file.empty()) set(CURLOPT_CAINFO, ca_file.c_str());
    set(CURLOPT_USERAGENT, "Lazaret");
    set(CURLOPT_HTTPHEADER, headers_.get());
    set(CURLOPT_POSTFIELDS, request_.payload.c_str());
    set(CURLOPT_HEADERFUNCTION, count_header);
    set(CURLOPT_HEADERDATA, &answer_header_bytes_);
    set(CURLOPT_WRITEFUNCTION, refuse_body);
    set(CURLOPT_TIMEOUT, static_cast<long>(kTimeout.count()));
    set(CURLOPT_FORBID_REUSE, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_QUICK_EXIT, 1L);  // or ending a transfer waits for a name server that does not answer
    check(curl_multi_add_handle(multi_, handle()));
  }
  Transfer(const Transfer&) = delete;
  ~Transfer() { curl_multi_remove_handle(multi_, handle()); }

  CURL* handle() const { return easy_.get(); }
  const Request& request() const { return request_; }

  // A final status is the answer, whatever became of the transfer after it.
  Outcome outcome(CURLcode result) const {
    long status = 0;
    curl_off_t retry_after = 0;
    curl_easy_getinfo(handle(), CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(handle(), CURLINFO_RETRY_AFTER, &retry_after);
    if (status < 200 && result != CURLE_OK) return {request_, 0, curl_easy_strerror(result)};
    return {request_, static_cast<int>(status), status / 100 == 2 ? "" : fmt::format("HTTP {}", status),
            std::chrono::seconds(retry_after)};
  }

 private:
  void set(CURLoption option, auto value) { check(curl_easy_setopt(handle(), option, value)); }

  void add_header(const std::string& line) {
    curl_slist* list = curl_slist_append(headers_.get(), line.c_str());
    if (list == nullptr) throw std::bad_alloc();
    if (!headers_) headers_.reset(list);
  }

  CURLM* multi_;
  Request request_;
  std::size_t answer_header_bytes_ = 0;
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, void (*)(CURL*)> easy_{curl_easy_init(), curl_easy_cleanup};
};

WebhookSender::WebhookSender(std::string ca_file)
    : ca_file_(std::move(ca_file)), multi_(nullptr, [](void* multi) { curl_multi_cleanup(multi); }) {
  check(curl_global_init(CURL_GLOBAL_DEFAULT));
  multi_.reset(curl_multi_init());
  if (!multi_) throw std::bad_alloc();
}

WebhookSender::~WebhookSender() = default;

void WebhookSender::start(Request request) {
  transfers_.emplace_back(multi_.get(), std::move(request), ca_file_);
}

std::vector<std::int64_t> WebhookSender::under_way(std::int64_t Request::* field) const {
  std::vector<std::int64_t> values;
  values.reserve(transfers_.size());
  for (const Transfer& transfer : transfers_) values.push_back(transfer.request().*field);
  return values;
}

std::vector<WebhookSender::Outcome> WebhookSender::wait(std::chrono::milliseconds patience) {
  int running = 0;
  check(curl_multi_poll(multi_.get(), nullptr, 0, static_cast<int>(patience.count()), nullptr));
  check(curl_multi_perform(multi_.get(), &running));

  std::vector<Outcome> outcomes;
  int queued = 0;
  while (const CURLMsg* ended = curl_multi_info_read(multi_.get(), &queued)) {
    const auto transfer = std::ranges::find(transfers_, ended->easy_handle, &Transfer::handle);
    outcomes.push_back(transfer->outcome(ended->data.result));
    transfers_.erase(transfer);
  }
  return outcomes;
}

void WebhookSender::wake() { curl_multi_wakeup(multi_.get()); }

}  // namespace lazaret::service
