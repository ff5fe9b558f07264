#include "service/api/once.h"

#include <thread>

#include "batch/engine/policies.h"
#include "store/compression.h"
#include "store/locks.h"

namespace lazaret::service {
namespace {

constexpr std::size_t kMaxRequestIdBytes = 128;

// No request has a map, so equal requests serialize alike.
std::string digest_of(const Call& call, const Message& request) {
  return proof::Sha256().add_field(call.name).add_field(request.SerializeAsString()).finish_hex();
}

bool recall(store::Transaction& transaction, const Call& call, const std::string& request_id,
            const Message& request, Message& response) {
  if (request_id.size() > kMaxRequestIdBytes) {
    throw Refusal(Refusal::kInvalidRequest, "A request_id may be at most 128 bytes.");
  }
  // The same request may be running now. This waits for it.
  lock(transaction, store::LockSpace::kRequest,
       std::stoll(proof::sha256_hex(call.caller.name() + '\n' + request_id).substr(0, 12), nullptr, 16));
  const auto rows =
      transaction.exec("select sha256, response from lazaret.request where actor = $1 and id = $2",
                       call.caller.name(), request_id);
  if (rows.empty()) return false;
  if (rows[0].text(0) != digest_of(call, request)) {
    throw Refusal(Refusal::kRequestIdReused, "This request_id was used before, for another request.");
  }
  return response.ParseFromString(store::decompress(rows[0].bytes(1)));
}

// A user's `token` and a webhook's `secret` are shown once.
std::string without_secrets(const Message& response) {
  const auto* type = response.GetDescriptor();
  const auto* secret = type->FindFieldByName("token");
  if (secret == nullptr) secret = type->FindFieldByName("secret");
  if (secret == nullptr) return response.SerializeAsString();
  const std::unique_ptr<Message> copy(response.New());
  copy->CopyFrom(response);
  copy->GetReflection()->ClearField(copy.get(), secret);
  return copy->SerializeAsString();
}

}  // namespace

bool recall_answer(Call& call, const std::string& request_id, const Message& request, Message& response) {
  if (request_id.empty()) return false;
  store::Transaction transaction = call.backend.database.begin();
  return recall(transaction, call, request_id, request, response);
}

void carry_out_once(Call& call, const std::string& request_id, const Message& request, Message& response,
                    const std::function<void(store::Transaction&)>& change) {
  const bool is_remembered = !request_id.empty() && !call.is_rehearsal;
  const batch::RetryPolicy retry;
  for (int attempt = 1;; ++attempt) {
    try {
      store::Transaction transaction = call.backend.database.begin();
      // A replica that freezes here must not keep a manifest locked for ever.
      transaction.exec("set local idle_in_transaction_session_timeout = '60s'");
      if (is_remembered && recall(transaction, call, request_id, request, response)) return;
      change(transaction);
      if (is_remembered) {
        transaction.exec("insert into lazaret.request values ($1, $2, $3, $4)", call.caller.name(),
                         request_id, digest_of(call, request),
                         store::Bytes{store::compress(without_secrets(response))});
      }
      if (!call.is_rehearsal) transaction.commit();
      return;
    } catch (const store::TemporaryError& error) {
      const bool may_have_happened = dynamic_cast<const store::CommitInDoubt*>(&error) != nullptr;
      if (attempt > retry.limit || (may_have_happened && !is_remembered)) throw;
    }
    std::this_thread::sleep_for(retry.delay(attempt));
  }
}

void sweep_answers(store::Sql& sql) {
  sql.exec("delete from lazaret.request where created_at < now() - interval '7 days'");
}

}  // namespace lazaret::service
