// Makes a repeated call harmless. The answer is stored in the transaction that makes the change, so a call
// whose outcome its caller never learned can always be sent again.
#pragma once

#include <functional>

#include "service/api/call.h"

namespace lazaret::service {

// Runs `change` in a transaction and commits it, unless this request was carried out before: then `response`
// is the first answer. A deadlock or a lost connection is tried again. A rehearsal is rolled back.
void carry_out_once(Call& call, const std::string& request_id, const Message& request, Message& response,
                    const std::function<void(store::Transaction&)>& change);

// For a call that has much to do before its transaction.
bool recall_answer(Call& call, const std::string& request_id, const Message& request, Message& response);

// Forgets the answers of more than seven days ago.
void sweep_answers(store::Sql& sql);

}  // namespace lazaret::service
