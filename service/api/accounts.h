// Users and their tokens. Only a token's digest is stored, and the log shows who issued each token that is
// used: an admin who makes or resets an account could act as it.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "audit/event.h"
#include "lazaret/v1/user.pb.h"

namespace lazaret::service {

// Empty unless `secret` is the live token, or a live session, of a user who is not disabled.
std::optional<v1::User> authenticate(store::Sql& sql, const std::string& secret);

inline audit::Actor actor_of(const v1::User& user) { return {user.name(), user.token_issuer()}; }

bool has_role(const v1::User& user, std::string_view role);

// Throws a Refusal if there is none.
v1::User find_user(store::Sql& sql, const std::string& name);
std::vector<v1::User> list_users(store::Sql& sql, const std::string& after, int limit);

v1::User add_user(store::Transaction& transaction, const v1::AddUserRequest& request,
                  const audit::Actor& actor);
v1::User update_user(store::Transaction& transaction, const v1::UpdateUserRequest& request,
                     const audit::Actor& actor);
v1::User rotate_token(store::Transaction& transaction, const v1::RotateTokenRequest& request,
                      const v1::User& caller);

// On a database with no users, creates `admin` and writes its token to the file.
void create_first_admin(store::Database& database, const std::filesystem::path& token_file);

// For whoever has the database itself: gives `admin` a new token, its role and its account back.
void reset_admin(store::Database& database, const std::filesystem::path& token_file);

// Exchanges a token for a session's secret. Empty if the token is not live.
std::optional<std::string> open_session(store::Database& database, const std::string& token,
                                        std::chrono::seconds lifetime);
void close_session(store::Sql& sql, const std::string& secret);
void sweep_sessions(store::Sql& sql);

}  // namespace lazaret::service
