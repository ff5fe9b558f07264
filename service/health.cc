#include "service/health.h"

#include <spdlog/spdlog.h>

#include "store/migrations.h"

namespace lazaret::service {
namespace {

constexpr auto kMaxWaitForAnswer = std::chrono::seconds(3);

}  // namespace

Health::Health(const std::string& database_url, const store::EmbeddedCluster* cluster)
    : database_(database_url, 1), cluster_(cluster) {}

Health::State Health::check() {
  if (!probe_.valid()) probe_ = std::async(std::launch::async, [this] { return probe(); });
  const State now = probe_.wait_for(kMaxWaitForAnswer) == std::future_status::ready ? probe_.get() : kSilent;
  if (state_.exchange(now) == now) return now;
  if (now == kReady) {
    spdlog::info("ready again");
  } else {
    spdlog::error("not ready: {}", obstacle(now));
  }
  return now;
}

Health::State Health::probe() {
  if (cluster_ != nullptr && cluster_->is_disk_full()) return kDiskFull;
  try {
    store::Transaction transaction = database_.begin();
    const store::Schema schema = store::compare_schema(transaction);
    if (schema == store::Schema::kNewer) return kSchemaNewer;
    if (schema != store::Schema::kCurrent) return kSchemaLost;
    return transaction.exec("show transaction_read_only")[0].text(0) == "on" ? kReadOnly : kReady;
  } catch (const store::TemporaryError&) {
    return kUnreachable;
  } catch (const store::DatabaseError&) {
    return kSchemaLost;  // or the right to read it
  }
}

const char* Health::obstacle(State state) {
  switch (state) {
    case kReady: break;
    case kUnreachable: return "the database cannot be reached";
    case kSilent: return "the database does not answer";
    case kDiskFull: return "the database's disk is full";
    case kReadOnly: return "the database is read-only";
    case kSchemaLost: return "the database's schema is missing, or older than this lazaretd";
    case kSchemaNewer: return "the database's schema is newer than this lazaretd knows: upgrade lazaretd";
  }
  return "";
}

}  // namespace lazaret::service
