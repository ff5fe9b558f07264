// One call of the API, as its handler sees it. Handlers know nothing of gRPC or HTTP.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "audit/sealer.h"
#include "quarantine/desk.h"
#include "service/api/accounts.h"
#include "service/api/bell.h"
#include "service/api/caller_gone.h"
#include "store/log_scope.h"

namespace lazaret::service {

using google::protobuf::Message;

// A call's messages, as a transport carries them.
class Exchange {
 public:
  virtual ~Exchange() = default;

  // False when there are no more. Throws a Refusal for one that does not parse.
  virtual bool receive(Message& message) = 0;

  // Throws CallerGone.
  virtual void send(const Message& message) = 0;

  virtual bool is_cancelled() = 0;
};

// What all calls share.
struct Backend {
  store::Database& database;
  audit::Sealer& sealer;
  Bell& import_ended;
  std::function<void()> wake_workers;
  bool single_operator;
};

struct Call {
  Backend& backend;
  Exchange& exchange;
  std::string_view name;
  v1::User caller;

  // For the log, should the call be refused.
  std::optional<std::int64_t> subject;
  std::map<std::string, std::string> detail;
  bool is_rehearsal = false;

  // For the server's own log. A call whose request has no id is given one.
  std::string request_id;
  const store::LogScope log_scope{[this] { return log_fields(); }};
  store::LogFields log_fields();

  audit::Actor actor() const { return actor_of(caller); }
  quarantine::Clerk clerk() const { return {actor(), backend.single_operator}; }
  quarantine::Scope scope() const { return {caller.definitions().begin(), caller.definitions().end()}; }

  // The only way from a request's id to a manifest. To a caller who may not see it, there is no such
  // manifest.
  imports::Manifest manifest(store::Sql& sql, const std::string& id);
  quarantine::Desk desk(store::Transaction& transaction, const std::string& id) {
    return {transaction, manifest(transaction, id).id, clerk()};
  }

  // The call's first message.
  template <class Request>
  Request request() {
    Request message;
    if (!exchange.receive(message)) throw Refusal(Refusal::kInvalidRequest, "The call has no request.");
    if constexpr (requires { message.request_id(); }) request_id = message.request_id();
    return message;
  }

  // Logs an export of data, has `write` make it in a snapshot, and only then sends it, at the caller's own
  // pace.
  void send_export(const std::string& what,
                   const std::function<void(store::Transaction&, const formats::ByteSink&)>& write);
  void send_file_part(std::string_view bytes);
};

}  // namespace lazaret::service
