#include "service/api/webhook_dispatcher.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>

#include "audit/event.h"

namespace lazaret::service {
namespace {

using namespace std::chrono_literals;
using Request = WebhookSender::Request;

constexpr auto kPoll = 250ms;
constexpr auto kSweepInterval = 1h;
constexpr auto kWarningInterval = 1min;
constexpr std::chrono::seconds kClaim = 2 * WebhookSender::kTimeout;
constexpr int kGone = 410;

// The wait after each failed attempt but the last.
constexpr std::array<std::chrono::seconds, 10> kBackoff = {5s, 1min, 5min, 30min, 2h, 5h, 10h, 14h, 20h, 24h};

// Should this replica freeze, it must not keep a delivery locked.
store::Transaction begin_briefly(store::Database& database) {
  store::Transaction transaction = database.begin();
  transaction.exec("set local lock_timeout = '5s'; set local idle_in_transaction_session_timeout = '5s'");
  return transaction;
}

void disable(store::Transaction& transaction, const Request& request) {
  const auto changed = transaction.exec(
      "update lazaret.webhook set disabled = true where id = $1 and not disabled", request.webhook_id);
  if (changed.affected() == 0) return;
  transaction.exec(R"(
      update lazaret.delivery set state = 'FAILED', due_at = null, error = 'The webhook is disabled'
      where webhook_id = $1 and state = 'PENDING')",
                   request.webhook_id);
  audit::append(
      transaction, audit::Actor::service(),
      {"webhook_disabled",
       std::nullopt,
       {{"webhook", std::to_string(request.webhook_id)}, {"origin", WebhookUrl::parse(request.url).origin}}});
}

void record_failure(store::Transaction& transaction, const WebhookSender::Outcome& outcome) {
  const Request& request = outcome.request;
  if (outcome.status == kGone) disable(transaction, request);
  const auto rows = transaction.exec(R"(
      update lazaret.delivery set attempts = attempts + 1, error = $2, claimed_until = null
      where id = $1 and state <> 'DELIVERED' returning attempts, state = 'PENDING')",
                                     request.delivery_id, outcome.error);
  if (rows.empty()) return;
  const auto [attempts, is_pending] = rows[0].as<std::size_t, bool>();
  const bool gives_up = !is_pending || attempts > kBackoff.size();
  if (gives_up) {
    transaction.exec("update lazaret.delivery set state = 'FAILED', due_at = null where id = $1",
                     request.delivery_id);
  } else {
    constexpr std::chrono::seconds kMaxRetryAfter = std::chrono::hours(6);  // where newer libcurls cut it off
    const auto delay = std::max(std::min(outcome.retry_after, kMaxRetryAfter), kBackoff.at(attempts - 1));
    // Up to a tenth longer, so that deliveries which failed together do not return together.
    transaction.exec(
        "update lazaret.delivery set due_at = now() + $2 * (1 + random() / 10) * interval '1s' where id = $1",
        request.delivery_id, delay.count());
  }
  spdlog::warn("webhook {}: attempt {} at {} failed{}: {}", request.webhook_id, attempts, request.message_id,
               gives_up ? ", and was the last" : "", outcome.error);
}

}  // namespace

WebhookDispatcher::WebhookDispatcher(const std::string& database_url, const std::string& ca_file)
    : database_(database_url, 1),
      sender_(ca_file),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void WebhookDispatcher::run(const std::stop_token& stop) {
  const std::stop_callback wake(stop, [this] { sender_.wake(); });
  while (!stop.stop_requested()) {
    if (Clock::now() >= next_sweep_) carry_on_after([&] { sweep(); });
    if (Clock::now() >= next_poll_) carry_on_after([&] { start_due(); });
    carry_on_after([&] {
      for (const auto& outcome : sender_.wait(kPoll)) carry_on_after([&] { record(outcome); });
    });
  }
  carry_on_after([&] { release_claims(); });
}

// What goes wrong here is tried again: a delivery whose outcome is not recorded is sent when its claim ends.
// A lasting fault, such as a read-only database, is met at every poll, and must not flood the log.
void WebhookDispatcher::carry_on_after(const std::function<void()>& work) {
  try {
    work();
  } catch (const store::TemporaryError& error) {
    spdlog::debug("webhooks: {}", store::loggable(error));
  } catch (const std::exception& error) {
    if (Clock::now() < next_warning_) return;
    next_warning_ = Clock::now() + kWarningInterval;
    spdlog::warn("webhooks: {}", store::loggable(error));
  }
}

void WebhookDispatcher::start_due() {
  next_poll_ = Clock::now() + kPoll;
  store::Transaction transaction = begin_briefly(database_);
  const auto claimed = transaction.exec(R"(
      update lazaret.delivery d set claimed_until = now() + $2 * interval '1s'
      from lazaret.webhook w, lateral (
        select id from lazaret.delivery
        where webhook_id = w.id and state = 'PENDING' and due_at <= now() and coalesce(claimed_until <= now(), true)
        order by due_at, id limit 1 for update skip locked) due
      where d.id = due.id and not w.disabled and w.id <> all ($1)
      returning d.id, w.id, w.url, w.key, d.message_id, d.payload)",
                                        sender_.under_way(&Request::webhook_id), kClaim.count());
  if (claimed.empty()) return;
  transaction.commit();
  for (const auto row : claimed) {
    auto [delivery, webhook, url, key, message_id, payload] =
        row.as<std::int64_t, std::int64_t, std::string, store::Bytes, std::string, std::string>();
    sender_.start(
        {delivery, webhook, std::move(url), std::move(key.value), std::move(message_id), std::move(payload)});
  }
}

void WebhookDispatcher::record(const WebhookSender::Outcome& outcome) {
  store::Transaction transaction = begin_briefly(database_);
  if (outcome.error.empty()) {
    transaction.exec(R"(
        update lazaret.delivery
        set state = 'DELIVERED', attempts = attempts + 1, error = '', due_at = null, claimed_until = null
        where id = $1)",
                     outcome.request.delivery_id);
    // A receiver that keeps up gets its next at once, and one that fails is spared.
    next_poll_ = Clock::now();
  } else {
    record_failure(transaction, outcome);
  }
  transaction.commit();
}

void WebhookDispatcher::release_claims() {
  const auto deliveries = sender_.under_way(&Request::delivery_id);
  if (deliveries.empty()) return;
  store::Transaction transaction = begin_briefly(database_);
  transaction.exec("update lazaret.delivery set claimed_until = null where id = any ($1)", deliveries);
  transaction.commit();
}

// An event that commits while its webhook is being removed leaves a delivery to nobody.
void WebhookDispatcher::sweep() {
  next_sweep_ = Clock::now() + kSweepInterval;
  store::Transaction transaction = begin_briefly(database_);
  const auto swept = transaction.exec(R"(
      delete from lazaret.delivery
      where (state <> 'PENDING' and event_at < now() - interval '30 days')
         or webhook_id not in (select id from lazaret.webhook))");
  if (swept.affected() > 0) transaction.commit();
}

}  // namespace lazaret::service
