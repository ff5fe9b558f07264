#include "service/api/call.h"

#include <fcntl.h>

#include <algorithm>

#include "store/file.h"

namespace lazaret::service {
namespace {

constexpr std::size_t kWriteBytes = 64 << 10;

}  // namespace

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

}  // namespace lazaret::service
