// What an admin does with webhooks and their outbox. The dispatcher does the sending.
#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <array>

#include "audit/proof/digest.h"
#include "batch/formats/text.h"
#include "service/api/handlers.h"
#include "service/api/webhook_sender.h"

namespace lazaret::service::handlers {
namespace {

using google::protobuf::util::TimeUtil;
using Names = std::vector<std::string>;

constexpr int kMaxWebhooks = 20;
constexpr std::size_t kKeyBytes = 32;
constexpr std::array<std::string_view, 4> kEvents = {"import.finished", "import.failed", "approval.needed",
                                                     "manifest.signed_off"};

constexpr const char* kSelectWebhook = R"(
    select id, url, events, created_by, extract(epoch from created_at) * 1e6, disabled,
           (select count(*) from lazaret.delivery where webhook_id = w.id and state = 'PENDING'),
           (select count(*) from lazaret.delivery where webhook_id = w.id and state = 'FAILED')
    from lazaret.webhook w)";

v1::Webhook read_webhook(const store::Row& row) {
  const auto [id, url, events, created_by, created_at, disabled, pending, failed] =
      row.as<std::string, std::string, Names, std::string, std::int64_t, bool, std::int64_t, std::int64_t>();
  v1::Webhook webhook;
  webhook.set_id(id);
  webhook.set_url(url);
  webhook.mutable_events()->Add(events.begin(), events.end());
  webhook.set_created_by(created_by);
  *webhook.mutable_create_time() = TimeUtil::MicrosecondsToTimestamp(created_at);
  webhook.set_disabled(disabled);
  webhook.set_pending(pending);
  webhook.set_failed(failed);
  return webhook;
}

v1::Webhook find_webhook(store::Sql& sql, const std::string& id) {
  const auto printable = formats::excerpt(id);
  const auto rows = sql.exec(fmt::format("{} where id::text = $1", kSelectWebhook), printable);
  if (rows.empty()) {
    throw Refusal(Refusal::kNotFound,
                  fmt::format(R"(There is no webhook "{}". `lazaret webhook list` lists them.)", printable));
  }
  return read_webhook(rows[0]);
}

constexpr const char* kSelectDelivery = R"(
    select id, webhook_id, message_id, event, manifest_id, extract(epoch from event_at) * 1e6, payload, state,
           attempts, error, extract(epoch from due_at) * 1e6
    from lazaret.delivery)";

v1::Delivery read_delivery(const store::Row& row) {
  const auto text = [&](int column) { return row.get<std::string>(column); };
  const auto time = [&](int column) {
    return TimeUtil::MicrosecondsToTimestamp(row.get<std::int64_t>(column));
  };
  v1::Delivery delivery;
  delivery.set_webhook_id(text(1));
  delivery.set_message_id(text(2));
  delivery.set_event(text(3));
  delivery.set_manifest_id(text(4));
  *delivery.mutable_event_time() = time(5);
  delivery.set_payload(text(6));
  if (v1::Delivery::State state{}; v1::Delivery::State_Parse(text(7), &state)) delivery.set_state(state);
  delivery.set_attempts(row.get<int>(8));
  delivery.set_error(text(9));
  if (!row.is_null(10)) *delivery.mutable_next_attempt_time() = time(10);
  return delivery;
}

Names events_asked_for(const v1::AddWebhookRequest& request) {
  for (const auto& event : request.events()) {
    if (std::ranges::count(kEvents, event) > 0) continue;
    throw Refusal(Refusal::kInvalidRequest, fmt::format(R"(There is no event "{}". The events are {}.)",
                                                        formats::excerpt(event), fmt::join(kEvents, ", ")));
  }
  Names events(kEvents.begin(), kEvents.end());
  if (!request.events().empty()) {
    std::erase_if(events,
                  [&](const auto& event) { return std::ranges::count(request.events(), event) == 0; });
  }
  return events;
}

// Changes to webhooks take turns. Reading them, as an import's commit does, never waits for this.
void lock_webhooks(Transaction& transaction) {
  transaction.exec("lock table lazaret.webhook in share row exclusive mode");
}

// Every user can read the log, so it gets no more of the URL than its origin.
void log_change(Call& call, Transaction& transaction, const std::string& action, const v1::Webhook& webhook) {
  audit::append(transaction, call.actor(),
                {action,
                 std::nullopt,
                 {{"webhook", webhook.id()},
                  {"origin", WebhookUrl::parse(webhook.url()).origin},
                  {"events", fmt::to_string(fmt::join(webhook.events(), ","))},
                  {"undelivered", std::to_string(webhook.pending() + webhook.failed())}}});
}

}  // namespace

v1::Webhook add_webhook(Call& call, Transaction& transaction, const v1::AddWebhookRequest& request) {
  const auto url = WebhookUrl::parse(request.url());
  const Names events = events_asked_for(request);
  lock_webhooks(transaction);
  if (transaction.exec("select count(*) from lazaret.webhook").value<int>() >= kMaxWebhooks) {
    throw Refusal(
        Refusal::kWrongState,
        fmt::format("There are {} webhooks already, which is the most. Remove one first.", kMaxWebhooks));
  }
  const auto key = proof::random_bytes(kKeyBytes);
  const auto added = transaction.exec(
      "insert into lazaret.webhook (url, events, key, created_by) values ($1, $2, $3, $4) returning id",
      url.whole, events, store::Bytes{key}, call.caller.name());
  v1::Webhook webhook = find_webhook(transaction, added.value<std::string>());
  log_change(call, transaction, "webhook_added", webhook);
  webhook.set_secret("whsec_" + proof::to_base64(key));
  return webhook;
}

v1::ListWebhooksResponse list_webhooks(Call& /*call*/, Transaction& snapshot,
                                       const v1::ListWebhooksRequest& /*request*/) {
  v1::ListWebhooksResponse response;
  for (const auto row : snapshot.exec(fmt::format("{} order by id", kSelectWebhook))) {
    *response.add_webhooks() = read_webhook(row);
  }
  return response;
}

v1::Webhook remove_webhook(Call& call, Transaction& transaction, const v1::WebhookRequest& request) {
  lock_webhooks(transaction);
  v1::Webhook webhook = find_webhook(transaction, request.webhook_id());
  transaction.exec("delete from lazaret.webhook where id = $1", webhook.id());
  transaction.exec("delete from lazaret.delivery where webhook_id = $1", webhook.id());
  log_change(call, transaction, "webhook_removed", webhook);
  return webhook;
}

v1::Webhook retry_webhook(Call& call, Transaction& transaction, const v1::WebhookRequest& request) {
  lock_webhooks(transaction);
  const auto id = find_webhook(transaction, request.webhook_id()).id();
  transaction.exec("update lazaret.webhook set disabled = false where id = $1", id);
  transaction.exec(R"(
      update lazaret.delivery set state = 'PENDING', due_at = now(), attempts = 0
      where webhook_id = $1 and state in ('PENDING', 'FAILED'))",
                   id);
  v1::Webhook webhook = find_webhook(transaction, id);
  log_change(call, transaction, "webhook_retried", webhook);
  return webhook;
}

v1::ListDeliveriesResponse list_deliveries(Call& /*call*/, Transaction& snapshot,
                                           const v1::ListDeliveriesRequest& request) {
  if (!request.webhook_id().empty()) find_webhook(snapshot, request.webhook_id());
  store::Array states;
  for (const int state : request.states()) states.add(v1::Delivery::State_Name(v1::Delivery::State{state}));
  const auto position = decode_page_token(request.page_token());
  const auto size = static_cast<std::size_t>(page_size(request.page_size(), 100, 500));
  constexpr const char* kPage = R"(
      where ($1::bigint is null or webhook_id = $1) and (cardinality($2::text[]) = 0 or state = any ($2)) and id < $3
      order by id desc limit $4)";
  const auto rows =
      snapshot.exec(std::string(kSelectDelivery) + kPage, store::unless_empty(request.webhook_id()), states,
                    position.empty() ? INT64_MAX : number_in_page_token(position), size + 1);

  v1::ListDeliveriesResponse response;
  for (std::size_t at = 0; at < std::min(size, rows.size()); ++at) {
    *response.add_deliveries() = read_delivery(rows[at]);
  }
  if (rows.size() > size) response.set_next_page_token(encode_page_token(rows[size - 1].text(0)));
  return response;
}

}  // namespace lazaret::service::handlers
