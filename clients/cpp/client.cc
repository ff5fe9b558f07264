#include "clients/cpp/client.h"

#include <fmt/format.h>

#include <thread>

#include "audit/proof/digest.h"
#include "clients/cpp/channel.h"
#include "protos/wire.h"

namespace lazaret::client {
namespace {

constexpr auto kRetryDelay = std::chrono::milliseconds(200);
constexpr int kRejectionsPerPage = 5000;
constexpr int kCorrectionsPerCall = 10'000;
constexpr std::size_t kCorrectionBytesPerCall = wire::kMaxMessageBytes / 2;

}  // namespace

Client::Client(Settings settings) : settings_(std::move(settings)) {}

Client::~Client() = default;

v1::Report Client::import_file(const std::filesystem::path& path, v1::ImportRequest request,
                               const OnUpload& on_upload) {
  request.set_upload_id(upload_file(path, on_upload));
  return call<v1::Report>("Import", std::move(request));
}

v1::Report Client::wait(const std::string& manifest_id, const OnProgress& on_progress) {
  v1::WatchManifestRequest request;
  request.set_manifest_id(manifest_id);
  for (;;) {
    v1::Progress progress;
    persist([&] {
      stream("WatchManifest", request, progress, [&] {
        if (on_progress) on_progress(progress);
      });
    });
    // Someone may have restarted it meanwhile.
    if (auto ended = report(manifest_id); ended.status() > v1::Execution::STOPPING) return ended;
  }
}

v1::Report Client::report(const std::string& manifest_id) {
  v1::GetReportRequest request;
  request.set_manifest_id(manifest_id);
  return call<v1::Report>("GetReport", request);
}

void Client::for_each_rejection(v1::ListRejectionsRequest request,
                                const std::function<void(const v1::Rejection&)>& visit) {
  if (request.page_size() == 0) request.set_page_size(kRejectionsPerPage);
  for_each_page<v1::ListRejectionsResponse>("ListRejections", std::move(request), [&](const auto& page) {
    for (const auto& rejection : page.rejections()) visit(rejection);
  });
}

v1::SubmitCorrectionsResponse Client::submit_corrections(v1::SubmitCorrectionsRequest request) {
  auto corrections = std::move(*request.mutable_corrections());
  const std::string request_id = request.request_id();
  v1::SubmitCorrectionsResponse results;
  for (int next = 0; next < corrections.size();) {
    if (next > 0 && !request_id.empty()) {
      request.set_request_id(proof::sha256_hex(fmt::format("{} {}", next, request_id)));
    }
    request.clear_corrections();
    for (std::size_t bytes = 0; next < corrections.size() && bytes < kCorrectionBytesPerCall &&
                                request.corrections_size() < kCorrectionsPerCall;
         ++next) {
      bytes += corrections[next].ByteSizeLong();
      *request.add_corrections() = std::move(corrections[next]);
    }
    results.MergeFrom(call<v1::SubmitCorrectionsResponse>("SubmitCorrections", request));
  }
  return results;
}

void Client::stream(const std::string& name, const Message& request, Message& response,
                    const std::function<void()>& on_response) {
  over_channel([&](Channel& channel) {
    channel.stream(name, deadline_, request, response, [&] {
      ++answers_;
      on_response();
    });
  });
}

std::string Client::new_request_id() { return proof::to_hex(proof::random_bytes(16)); }

void Client::over_channel(const std::function<void(Channel&)>& use) {
  if (!channel_) channel_ = std::make_shared<Channel>(settings_);
  const auto channel = channel_;  // a callback may make a call that drops it
  try {
    use(*channel);
  } catch (const Unavailable&) {
    channel_.reset();  // a new channel does not back off, and finds a local server at its new address
    throw;
  }
}

void Client::persist(const std::function<void()>& attempt) {
  using Clock = std::chrono::steady_clock;
  for (std::optional<Clock::time_point> away_since;; std::this_thread::sleep_for(kRetryDelay)) {
    const auto answers_before = answers_;
    try {
      return attempt();
    } catch (const Unavailable&) {
      if (!away_since || answers_ > answers_before) away_since = Clock::now();
      if (answers_ == 0 || Clock::now() - *away_since >= patience_) throw;
    }
  }
}

}  // namespace lazaret::client
