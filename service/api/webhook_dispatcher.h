// Empties the outbox that store/migrations/007_webhooks.sql fills, on a thread and a connection of its own.
//
// Every replica runs one. A delivery is claimed for longer than a request can take, and marked only after its
// answer. So it is sent once unless something fails, and a kill can repeat it but never lose it. A replica
// has one request under way for each webhook at most, and holds no transaction while it waits.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <thread>

#include "service/api/webhook_sender.h"
#include "store/database.h"

namespace lazaret::service {

class WebhookDispatcher {
 public:
  // Destroying it waits for no receiver: what is under way goes back to the outbox.
  WebhookDispatcher(const std::string& database_url, const std::string& ca_file);

 private:
  using Clock = std::chrono::steady_clock;

  void run(const std::stop_token& stop);
  void carry_on_after(const std::function<void()>& work);
  void start_due();
  void record(const WebhookSender::Outcome& outcome);
  void release_claims();
  void sweep();

  store::Database database_;
  WebhookSender sender_;
  Clock::time_point next_poll_ = Clock::now();
  Clock::time_point next_sweep_ = Clock::now();
  Clock::time_point next_warning_ = Clock::now();
  std::jthread thread_;
};

}  // namespace lazaret::service
