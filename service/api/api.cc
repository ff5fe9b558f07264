#include "service/api/api.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "batch/formats/format_error.h"
#include "batch/formats/text.h"
#include "batch/import/spelling.h"
#include "service/api/handlers.h"
#include "service/api/once.h"

namespace lazaret::service {
namespace {

using Handler = std::function<void(Call&)>;
using Roles = std::vector<std::string_view>;

// Percent-encoding can triple it, and gRPC's clients take 8 KiB of metadata.
constexpr std::size_t kMaxMessageBytes = 1800;
constexpr auto kSignInLogInterval = std::chrono::minutes(1);

template <class Request, class Response>
Handler query(Response (*handle)(Call&, store::Transaction&, const Request&)) {
  return [handle](Call& call) {
    const auto request = call.request<Request>();
    const Response response = [&] {
      store::Transaction snapshot = call.backend.database.snapshot();
      return handle(call, snapshot, request);
    }();
    call.exchange.send(response);
  };
}

template <class Request, class Response>
Handler command(Response (*handle)(Call&, store::Transaction&, const Request&)) {
  return [handle](Call& call) {
    const auto request = call.request<Request>();
    if constexpr (requires { request.validate_only(); }) call.is_rehearsal = request.validate_only();
    Response response;
    carry_out_once(call, request.request_id(), request, response,
                   [&](store::Transaction& transaction) { response = handle(call, transaction, request); });
    if constexpr (std::is_same_v<Request, v1::RestartRequest>) call.backend.wake_workers();
    call.exchange.send(response);
  };
}

enum Kind { kReads, kChanges };

struct Rule {
  Roles roles;  // any one of them. An admin holds them all.
  Kind kind;
  Handler handler;
};

v1::Identity who_am_i(Call& call, store::Transaction& snapshot, const v1::WhoAmIRequest& request);

// A call that is not here is refused to everyone.
const std::map<std::string_view, Rule>& rules() {
  namespace h = handlers;
  const Roles everyone = {"importer", "reviewer", "approver", "auditor"};
  // clang-format off
  static const std::map<std::string_view, Rule> kRules = {
      {"Define",            {{"admin"},                kChanges, command(h::define)}},
      {"ListDefinitions",   {everyone,                 kReads,   query(h::list_definitions)}},
      {"Draft",             {{"importer"},             kReads,   h::draft}},
      {"Upload",            {{"importer", "reviewer"}, kChanges, h::upload}},
      {"Import",            {{"importer"},             kChanges, h::import_file}},
      {"WatchManifest",     {everyone,                 kReads,   h::watch_manifest}},
      {"Restart",           {{"importer"},             kChanges, command(h::restart)}},
      {"Stop",              {{"importer"},             kChanges, command(h::stop)}},
      {"Recover",           {{"importer"},             kChanges, command(h::recover)}},
      {"Abandon",           {{"importer"},             kChanges, command(h::abandon)}},
      {"ListManifests",     {everyone,                 kReads,   query(h::list_manifests)}},
      {"GetReport",         {everyone,                 kReads,   query(h::get_report)}},
      {"GetPeriodReport",   {everyone,                 kReads,   query(h::get_period_report)}},
      {"ExportReport",      {everyone,                 kReads,   h::export_report}},
      {"ListIds",           {everyone,                 kReads,   h::list_ids}},
      {"Trace",             {everyone,                 kReads,   query(h::trace)}},
      {"ListRejections",    {everyone,                 kReads,   query(h::list_rejections)}},
      {"GetRejection",      {everyone,                 kReads,   query(h::get_rejection)}},
      {"ListCauses",        {everyone,                 kReads,   query(h::list_causes)}},
      {"GetAgeing",         {everyone,                 kReads,   query(h::get_ageing)}},
      {"Propose",           {{"reviewer"},             kChanges, command(h::propose)}},
      {"SubmitCorrections", {{"reviewer"},             kChanges, command(h::submit_corrections)}},
      {"ExportRejections",  {everyone,                 kReads,   h::export_rejections}},
      {"SubmitSpreadsheet", {{"reviewer"},             kChanges, h::submit_spreadsheet}},
      {"Annotate",          {{"reviewer", "approver"}, kChanges, command(h::annotate)}},
      {"Approve",           {{"approver"},             kChanges, command(h::approve)}},
      {"Decline",           {{"approver"},             kChanges, command(h::decline)}},
      {"Reprocess",         {{"reviewer"},             kChanges, command(h::reprocess)}},
      {"SignOff",           {{"approver"},             kChanges, command(h::sign_off)}},
      {"ProposeReversal",   {{"importer"},             kChanges, command(h::propose_reversal)}},
      {"ApproveReversal",   {{"approver"},             kChanges, command(h::approve_reversal)}},
      {"DeclineReversal",   {{"approver"},             kChanges, command(h::decline_reversal)}},
      {"ListEvents",        {everyone,                 kReads,   h::list_events}},
      {"GetVerifierKey",    {everyone,                 kReads,   h::get_verifier_key}},
      {"GetCheckpoint",     {everyone,                 kReads,   h::get_checkpoint}},
      {"Verify",            {everyone,                 kReads,   h::verify}},
      {"ExportEvidence",    {everyone,                 kReads,   h::export_evidence}},
      {"WhoAmI",            {everyone,                 kReads,   query(who_am_i)}},
      {"ListUsers",         {everyone,                 kReads,   query(h::list_users)}},
      {"AddUser",           {{"admin"},                kChanges, command(h::add_user)}},
      {"UpdateUser",        {{"admin"},                kChanges, command(h::update_user)}},
      {"RotateToken",       {everyone,                 kChanges, command(h::rotate_token)}},
      {"AddWebhook",        {{"admin"},                kChanges, command(h::add_webhook)}},
      {"ListWebhooks",      {{"admin"},                kReads,   query(h::list_webhooks)}},
      {"RemoveWebhook",     {{"admin"},                kChanges, command(h::remove_webhook)}},
      {"RetryWebhook",      {{"admin"},                kChanges, command(h::retry_webhook)}},
      {"ListDeliveries",    {{"admin"},                kReads,   query(h::list_deliveries)}},
  };
  // clang-format on
  return kRules;
}

bool allows(const Rule& rule, const v1::User& user) {
  return std::ranges::any_of(rule.roles, [&](auto role) { return has_role(user, role); });
}

v1::Identity who_am_i(Call& call, store::Transaction& /*snapshot*/, const v1::WhoAmIRequest& /*request*/) {
  v1::Identity identity;
  *identity.mutable_user() = call.caller;
  for (const auto& [name, rule] : rules()) {
    if (allows(rule, call.caller)) identity.add_calls(std::string(name));
  }
  identity.set_single_operator(call.backend.single_operator);
  return identity;
}

Failure::Code code_for(Refusal::Reason reason) {
  switch (reason) {
    case Refusal::kNotFound: return Failure::kNotFound;
    case Refusal::kAlreadyExists: return Failure::kAlreadyExists;
    case Refusal::kUnauthenticated: return Failure::kUnauthenticated;
    case Refusal::kNotAllowed:
    case Refusal::kOwnWork: return Failure::kPermissionDenied;
    case Refusal::kWrongState:
    case Refusal::kTargetChanged:
    case Refusal::kLogInconsistent: return Failure::kFailedPrecondition;
    case Refusal::kStaleEtag: return Failure::kAborted;
    case Refusal::kDamagedData: return Failure::kDataLoss;
    default: return Failure::kInvalidArgument;
  }
}

Failure classify_current_exception() {
  try {
    throw;
  } catch (const imports::AmbiguousLayout& refusal) {
    return {code_for(refusal.reason()), refusal.reason_name(), refusal.what(),
            refusal.question().SerializeAsString()};
  } catch (const Refusal& refusal) {
    return {code_for(refusal.reason()), refusal.reason_name(), refusal.what()};
  } catch (const formats::FormatError& error) {
    return {Failure::kInvalidArgument, "UNREADABLE_FILE", error.what()};
  } catch (const proof::Discrepancy& discrepancy) {
    return {Failure::kFailedPrecondition, "LOG_INCONSISTENT", discrepancy.what()};
  } catch (const CallerGone& gone) {
    return {Failure::kUnavailable, "TRY_AGAIN", gone.what()};
  } catch (const store::DiskFull& error) {
    spdlog::error("a call failed: {}", store::loggable(error));
    return {Failure::kUnavailable, "TRY_AGAIN",
            "The database's disk is full. Nothing is lost: try again when its operator has made room."};
  } catch (const store::TemporaryError& error) {
    spdlog::warn("a call failed: {}", store::loggable(error));
    return {
        Failure::kUnavailable, "TRY_AGAIN",
        fmt::format("The database is busy or cannot be reached ({}). Try again.", store::loggable(error))};
  } catch (const std::exception& error) {
    spdlog::error("a call failed: {}", store::loggable(error));
    return {Failure::kInternal, "INTERNAL",
            fmt::format("The service could not do this, and nothing was changed: {}", error.what())};
  }
}

// The message may quote rows, so only its reason goes in.
void log_refusal(Call& call, const Failure& failure) {
  try {
    call.detail.insert({{"call", std::string(call.name)}, {"error", failure.reason}});
    audit::append(call.backend.database, call.actor(), {"refused", call.subject, call.detail});
  } catch (const std::exception& error) {
    spdlog::error("cannot log a refusal: {}", store::loggable(error));
  }
}

}  // namespace

std::string bearer_token(std::string_view header) {
  constexpr std::string_view kScheme = "Bearer ";
  const bool is_bearer = formats::equals_ignoring_case(header.substr(0, kScheme.size()), kScheme);
  return std::string(is_bearer ? formats::trim(header.substr(kScheme.size())) : "");
}

Failure describe_current_exception() {
  Failure failure = classify_current_exception();
  failure.message = formats::excerpt(failure.message.substr(0, kMaxMessageBytes), kMaxMessageBytes);
  return failure;
}

std::optional<Failure> Api::call(std::string_view name, const std::string& secret, Exchange& exchange) {
  const auto rule = rules().find(name);
  if (rule == rules().end()) {
    return Failure{Failure::kUnimplemented, "INVALID_REQUEST", "There is no such call."};
  }
  Call call{backend_, exchange, name};
  // A stranger must not be able to flood the log.
  const auto level = [&] {
    return rule->second.kind == kChanges && !call.caller.name().empty() ? spdlog::level::info
                                                                        : spdlog::level::debug;
  };
  try {
    // No secret at all is no attempt at one: that is how the console learns that it is not signed in.
    if (secret.empty()) throw Refusal(Refusal::kUnauthenticated, "The call has no token.");
    auto user = authenticate(backend_.database, secret);
    if (!user) refuse_stranger();
    call.caller = std::move(*user);
    if (!allows(rule->second, call.caller)) {
      throw Refusal(Refusal::kNotAllowed,
                    fmt::format("This needs the role {}, which {} does not have.",
                                fmt::join(rule->second.roles, " or "), call.caller.name()));
    }
    rule->second.handler(call);
    spdlog::log(level(), "{} by {}", name, call.caller.name());
    return std::nullopt;
  } catch (const std::exception&) {
    Failure failure = describe_current_exception();
    spdlog::log(level(), "{} by {}: {}", name, call.caller.name(), failure.reason);
    // Trying to approve one's own work is worth knowing of even if it got no further than the preview.
    const bool would_change =
        rule->second.kind == kChanges && (!call.is_rehearsal || failure.code == Failure::kPermissionDenied);
    if (would_change && !call.caller.name().empty() && failure.code != Failure::kUnavailable) {
      log_refusal(call, failure);
    }
    return failure;
  }
}

std::string Api::sign_in(const std::string& token, std::chrono::seconds lifetime) {
  auto secret = open_session(backend_.database, token, lifetime);
  if (!secret) refuse_stranger();
  return std::move(*secret);
}

void Api::refuse_stranger() {
  {
    const std::lock_guard lock(mutex_);
    ++failed_sign_ins_;
  }
  log_failed_sign_ins();
  throw Refusal(Refusal::kUnauthenticated,
                "The token is missing, unknown or expired, or its user is disabled.");
}

void Api::log_failed_sign_ins() {
  std::unique_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (failed_sign_ins_ == 0 || (logged_sign_ins_at_ && now - *logged_sign_ins_at_ < kSignInLogInterval)) {
    return;
  }
  logged_sign_ins_at_ = now;
  const auto count = std::exchange(failed_sign_ins_, 0);
  lock.unlock();
  audit::append(backend_.database, audit::Actor::service(),
                {"sign_in_failed", std::nullopt, {{"count", std::to_string(count)}}});
}

}  // namespace lazaret::service
