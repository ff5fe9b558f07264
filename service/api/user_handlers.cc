#include "service/api/handlers.h"

namespace lazaret::service::handlers {

v1::ListUsersResponse list_users(Call& call, Transaction& snapshot, const v1::ListUsersRequest& request) {
  const int size = page_size(request.page_size(), 100, 1000);
  const auto scope = call.scope();
  v1::ListUsersResponse response;
  for (auto& user : service::list_users(snapshot, decode_page_token(request.page_token()), size + 1)) {
    if (response.users_size() == size) {
      response.set_next_page_token(encode_page_token(response.users().rbegin()->name()));
      break;
    }
    if (!scope.empty() && user.name() != call.caller.name()) user.clear_definitions();
    *response.add_users() = std::move(user);
  }
  return response;
}

v1::User add_user(Call& call, Transaction& transaction, const v1::AddUserRequest& request) {
  return service::add_user(transaction, request, call.actor());
}

v1::User update_user(Call& call, Transaction& transaction, const v1::UpdateUserRequest& request) {
  return service::update_user(transaction, request, call.actor());
}

v1::User rotate_token(Call& call, Transaction& transaction, const v1::RotateTokenRequest& request) {
  return service::rotate_token(transaction, request, call.caller);
}

}  // namespace lazaret::service::handlers
