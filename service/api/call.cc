#include "service/api/call.h"

#include <fcntl.h>

#include <algorithm>
#include <charconv>

#include "batch/formats/text.h"
#include "store/file.h"

namespace lazaret::service {
namespace {

// Another replica's import rings no bell here.
constexpr auto kPoll = std::chrono::milliseconds(100);

constexpr std::size_t kWriteBytes = 64 << 10;
constexpr std::string_view kPageTokenPrefix = "p:";

[[noreturn]] void refuse_page_token() {
  throw Refusal(Refusal::kInvalidRequest, "The page token is not one that this call returned.");
}

}  // namespace

void Bell::ring() {
  const std::lock_guard lock(mutex_);
  ++rings_;
  rung_.notify_all();
}

void Bell::close() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
  rung_.notify_all();
}

std::uint64_t Bell::rings() {
  const std::lock_guard lock(mutex_);
  return rings_;
}

void Bell::wait_after(std::uint64_t rings) {
  std::unique_lock lock(mutex_);
  rung_.wait_for(lock, kPoll, [&] { return is_closed_ || rings_ != rings; });
  if (is_closed_) throw CallerGone();
}

store::LogFields Call::log_fields() {
  if (request_id.empty()) request_id = proof::to_hex(proof::random_bytes(8));
  return {std::string(name), caller.name(), request_id, subject};
}

imports::Manifest Call::manifest(store::Sql& sql, const std::string& id) {
  imports::Manifest found = imports::load_manifest(sql, imports::parse_manifest_id(id));
  if (!caller.definitions().empty() &&
      std::ranges::count(caller.definitions(), found.submission.definition()) == 0) {
    imports::refuse_unknown_manifest(id);
  }
  subject = found.number();
  return found;
}

void Call::send_export(const std::string& what,
                       const std::function<void(store::Transaction&, const formats::ByteSink&)>& write) {
  const store::TemporaryFolder folder;
  {
    const store::File file(folder.path() / "export", O_WRONLY | O_CREAT);
    std::string unwritten;
    store::Transaction snapshot = backend.database.snapshot();
    write(snapshot, [&](std::string_view bytes) {
      if (unwritten.append(bytes).size() < kWriteBytes) return;
      file.write(unwritten);
      unwritten.clear();
    });
    file.write(unwritten);
  }
  audit::append(backend.database, actor(), {what + "_exported", subject, detail});
  store::stream_file(folder.path() / "export", [&](std::string_view bytes) { send_file_part(bytes); });
}

void Call::send_file_part(std::string_view bytes) {
  v1::FilePart part;
  part.set_data(bytes.data(), bytes.size());
  exchange.send(part);
}

int page_size(int requested, int usual, int most) {
  if (requested < 0) throw Refusal(Refusal::kInvalidRequest, "A page's size cannot be negative.");
  return requested == 0 ? usual : std::min(requested, most);
}

std::string encode_page_token(std::string_view position) {
  return proof::to_base64(std::string(kPageTokenPrefix).append(position));
}

std::string decode_page_token(const std::string& token) {
  if (token.empty()) return "";
  const auto text = proof::from_base64(token);
  if (!text || !text->starts_with(kPageTokenPrefix) || formats::excerpt(*text) != *text) refuse_page_token();
  return text->substr(kPageTokenPrefix.size());
}

std::int64_t number_in_page_token(std::string_view position) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(position.begin(), position.end(), number);
  if (error != std::errc() || end != position.end()) refuse_page_token();
  return number;
}

}  // namespace lazaret::service
