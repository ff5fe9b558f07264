#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include "clients/cli/command_parts.h"

namespace lazaret::cli {
namespace {

void show_users(const std::vector<v1::User>& users, const Arguments& arguments) {
  Table table({"Name", "Roles", "Definitions", "Token issued by", "Expires", ""});
  for (const auto& user : users) {
    if (arguments.json) print_json(user);
    table.add({user.name(), fmt::to_string(fmt::join(user.roles(), ", ")),
               user.definitions().empty() ? "all" : fmt::to_string(fmt::join(user.definitions(), ", ")),
               user.token_issuer(), user.has_token_expire_time() ? when(user.token_expire_time()) : "never",
               user.disabled() ? "DISABLED" : ""});
  }
  if (!arguments.json) table.flush();
}

template <class Request>
Request request_for(const Arguments& arguments) {
  Request request;
  request.set_name(arguments.name);
  if (!arguments.expires.empty()) *request.mutable_token_expire_time() = parse_time(arguments.expires, true);
  return request;
}

// Only the token goes to standard output, so that a script can take it.
int hand_over_token(const v1::User& user, const Arguments& arguments) {
  if (user.token().empty()) {
    throw Stop(
        kFailed,
        fmt::format("The answer with the token was lost. An admin issues another: lazaret user rotate {}",
                    user.name()));
  }
  arguments.json ? print_json(user) : print(user.token());
  if (!arguments.json) {
    tell(fmt::format("This is the token of {}, for LAZARET_TOKEN. It cannot be shown again.", user.name()));
  }
  return kDone;
}

int update(Client& client, const v1::UpdateUserRequest& request, const Arguments& arguments) {
  show_users({client.call<v1::User>("UpdateUser", request)}, arguments);
  return kDone;
}

int set_disabled(Client& client, const Arguments& arguments, bool disabled) {
  auto request = request_for<v1::UpdateUserRequest>(arguments);
  request.set_disabled(disabled);
  return update(client, request, arguments);
}

}  // namespace

int commands::user_add(Client& client, const Arguments& arguments) {
  auto request = request_for<v1::AddUserRequest>(arguments);
  request.mutable_roles()->Assign(arguments.roles.begin(), arguments.roles.end());
  request.mutable_definitions()->Assign(arguments.definitions.begin(), arguments.definitions.end());
  return hand_over_token(client.call<v1::User>("AddUser", request), arguments);
}

int commands::user_list(Client& client, const Arguments& arguments) {
  std::vector<v1::User> users;
  client.for_each_page<v1::ListUsersResponse>("ListUsers", v1::ListUsersRequest(), [&](const auto& page) {
    users.insert(users.end(), page.users().begin(), page.users().end());
  });
  show_users(users, arguments);
  return kDone;
}

int commands::user_update(Client& client, const Arguments& arguments) {
  auto request = request_for<v1::UpdateUserRequest>(arguments);
  if (!arguments.roles.empty()) {
    request.mutable_roles()->mutable_names()->Assign(arguments.roles.begin(), arguments.roles.end());
  }
  if (!arguments.definitions.empty() || arguments.all_definitions) {
    request.mutable_definitions()->mutable_names()->Assign(arguments.definitions.begin(),
                                                           arguments.definitions.end());
  }
  return update(client, request, arguments);
}

int commands::user_disable(Client& client, const Arguments& arguments) {
  return set_disabled(client, arguments, true);
}
int commands::user_enable(Client& client, const Arguments& arguments) {
  return set_disabled(client, arguments, false);
}

int commands::user_expire(Client& client, const Arguments& arguments) {
  auto request = request_for<v1::UpdateUserRequest>(arguments);
  // A minute ago, in case the server's clock is behind.
  if (arguments.expires.empty()) {
    *request.mutable_token_expire_time() =
        google::protobuf::util::TimeUtil::TimeTToTimestamp(std::time(nullptr) - 60);
  }
  return update(client, request, arguments);
}

int commands::user_rotate(Client& client, const Arguments& arguments) {
  return hand_over_token(client.call<v1::User>("RotateToken", request_for<v1::RotateTokenRequest>(arguments)),
                         arguments);
}

int commands::whoami(Client& client, const Arguments& arguments) {
  const auto identity = client.call<v1::Identity>("WhoAmI", v1::WhoAmIRequest());
  arguments.json ? print_json(identity) : show_users({identity.user()}, arguments);
  return kDone;
}

}  // namespace lazaret::cli
