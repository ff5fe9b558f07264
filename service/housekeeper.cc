#include "service/housekeeper.h"

#include <malloc.h>
#include <spdlog/spdlog.h>

#include "batch/engine/sleep.h"
#include "batch/import/input_store.h"
#include "service/api/once.h"

namespace lazaret::service {
namespace {

constexpr auto kInterval = std::chrono::seconds(1);
constexpr int kRoundsBetweenSweeps = 60;

}  // namespace

Housekeeper::Housekeeper(store::EmbeddedCluster* cluster, store::Database& database, audit::Sealer& sealer,
                         Api& api)
    : cluster_(cluster),
      database_(database),
      sealer_(sealer),
      api_(api),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Housekeeper::work(const std::stop_token& stop) {
  std::string logged;
  for (std::int64_t round = 0; batch::sleep_unless_stopped(stop, kInterval); ++round) {
    const auto failure = do_chores(round % kRoundsBetweenSweeps == 0);
    if (!failure.empty() && failure != logged) spdlog::error("{}", failure);
    logged = failure;
    malloc_trim(0);  // or the process stays as large as the largest export made it
  }
}

std::string Housekeeper::do_chores(bool sweeps) {
  try {
    if (cluster_ != nullptr) cluster_->revive();
  } catch (const std::exception& error) {
    return error.what();
  }
  try {
    api_.log_failed_sign_ins();
    sealer_.seal();
    if (sweeps) {
      imports::sweep_inputs(database_);
      sweep_answers(database_);
      sweep_sessions(database_);
    }
    return "";
  } catch (const std::exception& error) {
    return "housekeeping failed: " + store::loggable(error);
  }
}

}  // namespace lazaret::service
