#include <fmt/format.h>

#include "clients/cli/command_parts.h"

namespace lazaret::cli {
namespace {

v1::Webhook act_on_webhook(Client& client, const std::string& call, const Arguments& arguments) {
  v1::WebhookRequest request;
  request.set_webhook_id(arguments.webhook);
  return client.call<v1::Webhook>(call, request);
}

}  // namespace

// Only the secret goes to standard output, so that a script can take it.
int commands::webhook_add(Client& client, const Arguments& arguments) {
  v1::AddWebhookRequest request;
  request.set_url(arguments.url);
  request.mutable_events()->Assign(arguments.events.begin(), arguments.events.end());
  const auto webhook = client.call<v1::Webhook>("AddWebhook", request);
  if (webhook.secret().empty()) {
    throw Stop(
        kFailed,
        fmt::format("The answer with the secret was lost. Run `lazaret webhook remove {}`, and add it again.",
                    webhook.id()));
  }
  arguments.json ? print_json(webhook) : print(webhook.secret());
  if (!arguments.json) {
    tell(fmt::format("This is the secret that signs the requests of webhook {}. It cannot be shown again.",
                     webhook.id()));
  }
  return kDone;
}

int commands::webhook_list(Client& client, const Arguments& arguments) {
  const auto response = client.call<v1::ListWebhooksResponse>("ListWebhooks", v1::ListWebhooksRequest());
  Table table({">Id", "URL", "Events", ">Pending", ">Failed", ""});
  for (const auto& webhook : response.webhooks()) {
    arguments.json ? print_json(webhook)
                   : table.add({webhook.id(), webhook.url(),
                                fmt::to_string(fmt::join(webhook.events(), ", ")), figure(webhook.pending()),
                                figure(webhook.failed()), webhook.disabled() ? "DISABLED" : ""});
  }
  if (!arguments.json) table.flush();
  return kDone;
}

int commands::webhook_remove(Client& client, const Arguments& arguments) {
  const auto webhook = act_on_webhook(client, "RemoveWebhook", arguments);
  arguments.json ? print_json(webhook) : print(fmt::format("Removed webhook {}.", webhook.id()));
  return kDone;
}

int commands::webhook_retry(Client& client, const Arguments& arguments) {
  const auto webhook = act_on_webhook(client, "RetryWebhook", arguments);
  arguments.json ? print_json(webhook)
                 : print(fmt::format("Webhook {} has {} to send now.", webhook.id(),
                                     count_of(webhook.pending(), "event")));
  return kDone;
}

int commands::webhook_deliveries(Client& client, const Arguments& arguments) {
  v1::ListDeliveriesRequest request;
  request.set_webhook_id(arguments.webhook);
  if (arguments.failed) request.add_states(v1::Delivery::FAILED);
  request.set_page_size(500);
  Table table({"Time", ">Webhook", "Event", ">Manifest", "State", ">Attempts", "Error"});
  client.for_each_page<v1::ListDeliveriesResponse>("ListDeliveries", request, [&](const auto& page) {
    for (const auto& one : page.deliveries()) {
      arguments.json
          ? print_json(one)
          : table.add({when(one.event_time()), one.webhook_id(), one.event(), one.manifest_id(),
                       v1::Delivery::State_Name(one.state()), figure(one.attempts()), one.error()});
    }
    if (!arguments.json) table.flush();
  });
  return kDone;
}

}  // namespace lazaret::cli
