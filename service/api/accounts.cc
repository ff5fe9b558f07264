#include "service/api/accounts.h"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <set>

#include "audit/proof/digest.h"
#include "batch/formats/text.h"
#include "batch/import/definition_store.h"
#include "store/file.h"
#include "store/locks.h"

namespace lazaret::service {
namespace {

using google::protobuf::util::TimeUtil;
using Names = std::vector<std::string>;

constexpr std::string_view kTokenPrefix = "lzt_";
constexpr std::string_view kSessionPrefix = "lzs_";
constexpr std::size_t kSecretBytes = 24;
constexpr std::size_t kMaxNameBytes = 64;
const Names kRoles = {"admin", "importer", "reviewer", "approver", "auditor"};

constexpr const char* kSelectUser = R"(
    select name, roles, definitions, disabled, token_issuer, extract(epoch from token_expires_at) * 1e6, version
    from lazaret.account)";
constexpr const char* kIsLive = "not disabled and coalesce(token_expires_at > clock_timestamp(), true)";

[[noreturn]] void refuse(const std::string& why) { throw Refusal(Refusal::kInvalidRequest, why); }

v1::User read_user(const store::Row& row) {
  const auto [name, roles, definitions, disabled, issuer, expires_at, version] =
      row.as<std::string, Names, Names, bool, std::string, std::optional<std::int64_t>, std::string>();
  v1::User user;
  user.set_name(name);
  user.mutable_roles()->Add(roles.begin(), roles.end());
  user.mutable_definitions()->Add(definitions.begin(), definitions.end());
  user.set_disabled(disabled);
  user.set_token_issuer(issuer);
  if (expires_at) *user.mutable_token_expire_time() = TimeUtil::MicrosecondsToTimestamp(*expires_at);
  user.set_etag(version);
  return user;
}

std::string new_secret(std::string_view prefix) {
  return std::string(prefix) + proof::to_hex(proof::random_bytes(kSecretBytes));
}

void check_name(const std::string& name) {
  const auto is_allowed = [](char c) {
    return formats::is_ascii_letter(c) || formats::is_digit(c) ||
           std::string_view("._@-").find(c) != std::string_view::npos;
  };
  if (name.empty() || name.size() > kMaxNameBytes || !std::ranges::all_of(name, is_allowed)) {
    refuse("A user's name is up to 64 letters, digits and . _ @ -");
  }
  if (formats::equals_ignoring_case(name, audit::Actor::service().name)) {
    refuse("That name stands for the service itself.");
  }
}

// Writes the user as given, with a new token if it has one, and logs it. The users' lock is held.
v1::User save(store::Transaction& transaction, const v1::User& user, const std::string& action,
              const audit::Actor& actor) {
  const std::set<std::string> roles(user.roles().begin(), user.roles().end());
  const auto unknown =
      std::ranges::find_if(roles, [](const auto& role) { return std::ranges::count(kRoles, role) == 0; });
  if (roles.empty() || unknown != roles.end()) {
    refuse(fmt::format("A user needs one or more of these roles: {}.", fmt::join(kRoles, ", ")));
  }
  if (roles.contains("admin") && !user.definitions().empty()) {
    refuse("An admin cannot be limited to some definitions.");
  }
  for (const auto& definition : user.definitions()) imports::newest_definition(transaction, definition);

  const auto expiry = user.has_token_expire_time() ? TimeUtil::ToString(user.token_expire_time()) : "";
  transaction.exec(R"(
      insert into lazaret.account as a values ($1, $2, $3, $4, $5, $6, $7) on conflict (name) do update
      set roles = $2, definitions = $3, disabled = $4, token_sha256 = coalesce(nullif($5, ''), a.token_sha256), token_issuer = $6,
          token_expires_at = $7, version = a.version + 1)",
                   user.name(), roles, user.definitions(), user.disabled(),
                   user.token().empty() ? "" : proof::sha256_hex(user.token()), user.token_issuer(),
                   store::unless_empty(expiry));
  if (transaction.exec(fmt::format("select from lazaret.account where 'admin' = any (roles) and {}", kIsLive))
          .empty()) {
    throw Refusal(Refusal::kWrongState, "That would leave no admin who can sign in.");
  }
  audit::append(transaction, actor,
                {action,
                 std::nullopt,
                 {{"user", user.name()},
                  {"roles", fmt::to_string(fmt::join(roles, ","))},
                  {"definitions", fmt::to_string(fmt::join(user.definitions(), ","))},
                  {"disabled", user.disabled() ? "true" : "false"},
                  {"token_expires", expiry}}});
  v1::User saved = find_user(transaction, user.name());
  saved.set_token(user.token());
  return saved;
}

void issue_token(v1::User& user, const std::string& issuer) {
  user.set_token(new_secret(kTokenPrefix));
  user.set_token_issuer(issuer);
}

// The file comes first: a token in the database that nobody has would lock everyone out.
void install_admin(store::Transaction& transaction, const std::filesystem::path& token_file,
                   const std::string& action) {
  v1::User admin;
  admin.set_name("admin");
  admin.add_roles("admin");
  issue_token(admin, audit::Actor::service().name);
  save(transaction, admin, action, audit::Actor::service());
  store::write_private_file(token_file, admin.token() + '\n');
  transaction.commit();
  spdlog::info("the token of the user admin is in {}", token_file.string());
}

}  // namespace

std::optional<v1::User> authenticate(store::Sql& sql, const std::string& secret) {
  const auto token =
      secret.starts_with(kSessionPrefix)
          ? "(select token_sha256 from lazaret.session where sha256 = $1 and expires_at > clock_timestamp())"
          : "$1";
  const auto rows = sql.exec(fmt::format("{} where token_sha256 = {} and {}", kSelectUser, token, kIsLive),
                             proof::sha256_hex(secret));
  return rows.empty() ? std::nullopt : std::optional(read_user(rows[0]));
}

bool has_role(const v1::User& user, std::string_view role) {
  return std::ranges::any_of(user.roles(), [&](const auto& held) { return held == role || held == "admin"; });
}

v1::User find_user(store::Sql& sql, const std::string& name) {
  const auto rows = sql.exec(fmt::format("{} where name = $1", kSelectUser), name);
  if (rows.empty()) {
    throw Refusal(Refusal::kNotFound, fmt::format(R"(There is no user "{}".)", formats::excerpt(name)));
  }
  return read_user(rows[0]);
}

std::vector<v1::User> list_users(store::Sql& sql, const std::string& after, int limit) {
  std::vector<v1::User> users;
  for (const auto row :
       sql.exec(fmt::format("{} where name > $1 order by name limit $2", kSelectUser), after, limit)) {
    users.push_back(read_user(row));
  }
  return users;
}

v1::User add_user(store::Transaction& transaction, const v1::AddUserRequest& request,
                  const audit::Actor& actor) {
  check_name(request.name());
  lock(transaction, store::LockSpace::kUsers);
  if (!transaction.exec("select from lazaret.account where lower(name) = lower($1)", request.name())
           .empty()) {
    throw Refusal(
        Refusal::kAlreadyExists,
        fmt::format("There is a user {} already. `user rotate` gives them a new token.", request.name()));
  }
  v1::User user;
  user.set_name(request.name());
  *user.mutable_roles() = request.roles();
  *user.mutable_definitions() = request.definitions();
  if (request.has_token_expire_time()) *user.mutable_token_expire_time() = request.token_expire_time();
  issue_token(user, actor.name);
  return save(transaction, user, "user_added", actor);
}

v1::User update_user(store::Transaction& transaction, const v1::UpdateUserRequest& request,
                     const audit::Actor& actor) {
  lock(transaction, store::LockSpace::kUsers);
  v1::User user = find_user(transaction, request.name());
  if (!request.etag().empty() && request.etag() != user.etag()) {
    throw Refusal(Refusal::kStaleEtag, "The user has changed since you looked.");
  }
  if (request.has_roles()) *user.mutable_roles() = request.roles().names();
  if (request.has_definitions()) *user.mutable_definitions() = request.definitions().names();
  if (request.has_disabled()) user.set_disabled(request.disabled());
  if (request.has_token_expire_time()) *user.mutable_token_expire_time() = request.token_expire_time();
  return save(transaction, user, "user_updated", actor);
}

v1::User rotate_token(store::Transaction& transaction, const v1::RotateTokenRequest& request,
                      const v1::User& caller) {
  const bool is_admin = has_role(caller, "admin");
  const auto& name = request.name().empty() ? caller.name() : request.name();
  if (name != caller.name() && !is_admin) {
    throw Refusal(Refusal::kNotAllowed, "Only an admin replaces another user's token.");
  }
  lock(transaction, store::LockSpace::kUsers);
  v1::User user = find_user(transaction, name);
  if (is_admin && name != caller.name()) user.clear_token_expire_time();
  if (request.has_token_expire_time() &&
      (is_admin || !user.has_token_expire_time() || request.token_expire_time() < user.token_expire_time())) {
    *user.mutable_token_expire_time() = request.token_expire_time();
  }
  // Whoever made the first token could have made this call too, so replacing one's own does not hide them.
  issue_token(user, name == caller.name() ? caller.token_issuer() : caller.name());
  return save(transaction, user, "token_replaced", actor_of(caller));
}

void create_first_admin(store::Database& database, const std::filesystem::path& token_file) {
  store::Transaction transaction = database.begin();
  lock(transaction, store::LockSpace::kUsers);
  if (transaction.exec("select from lazaret.account limit 1").empty()) {
    install_admin(transaction, token_file, "user_added");
  }
}

void reset_admin(store::Database& database, const std::filesystem::path& token_file) {
  store::Transaction transaction = database.begin();
  lock(transaction, store::LockSpace::kUsers);
  install_admin(transaction, token_file, "admin_reset");
}

std::optional<std::string> open_session(store::Database& database, const std::string& token,
                                        std::chrono::seconds lifetime) {
  store::Transaction transaction = database.begin();
  const auto user = token.starts_with(kSessionPrefix) ? std::nullopt : authenticate(transaction, token);
  if (!user) return std::nullopt;
  auto secret = new_secret(kSessionPrefix);
  transaction.exec("insert into lazaret.session values ($1, $2, clock_timestamp() + $3 * interval '1s')",
                   proof::sha256_hex(secret), proof::sha256_hex(token), lifetime.count());
  audit::append(transaction, actor_of(*user), {"signed_in"});
  transaction.commit();
  return secret;
}

void close_session(store::Sql& sql, const std::string& secret) {
  sql.exec("delete from lazaret.session where sha256 = $1", proof::sha256_hex(secret));
}

void sweep_sessions(store::Sql& sql) {
  sql.exec("delete from lazaret.session where expires_at < clock_timestamp()");
}

}  // namespace lazaret::service
