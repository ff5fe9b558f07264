#include "clients/cli/command_parts.h"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>
#include <grpc/support/log.h>

#include <cmath>

#include "batch/formats/date.h"

namespace lazaret::cli {

int run(Command* command, const Arguments& arguments) {
  try {
    google::protobuf::SetLogHandler(nullptr);
    gpr_set_log_function([](gpr_log_func_args*) {});  // whatever matters comes back in a status
    // Never destroyed: closing a channel tidily takes longer than most commands do.
    static auto& client = *new Client();
    if (arguments.timeout_seconds > 0) {
      client.set_deadline(std::chrono::system_clock::now() +
                          std::chrono::milliseconds(std::llround(arguments.timeout_seconds * 1000)));
    }
    const int status = command(client, arguments);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw Stop(kFailed, "The output could not be written.");
    }
    return status;
  } catch (const std::exception& error) {
    const Stop stop = stop_for(error);
    tell(fmt::format("lazaret: {}", stop.what()));
    return stop.status();
  }
}

Stop stop_for(const std::exception& failure) {
  if (const auto* stop = dynamic_cast<const Stop*>(&failure)) return *stop;
  if (dynamic_cast<const client::TimedOut*>(&failure) != nullptr) {
    return {kTryAgain, "The time allowed by --timeout has passed. What the server has begun goes on."};
  }
  if (dynamic_cast<const client::Unavailable*>(&failure) != nullptr) return {kTryAgain, failure.what()};
  return {dynamic_cast<const client::Refused*>(&failure) != nullptr ? kRefused : kFailed, failure.what()};
}

ExitStatus status_of(const v1::Report& report) {
  if (report.outcome() == v1::Report::INCOMPLETE) return kFailed;
  return report.outcome() == v1::Report::EXCEPTIONS_OPEN || report.outcome() == v1::Report::CONTROL_MISMATCH
             ? kExceptionsOpen
             : kDone;
}

v1::Report act_on_manifest(Client& client, const std::string& call, const Arguments& arguments,
                           const std::string& etag) {
  v1::ManifestRequest request;
  request.set_manifest_id(arguments.manifest);
  request.set_reason(arguments.reason);
  request.set_etag(etag);
  const auto report = client.call<v1::Report>(call, request);
  return report.uncounted().empty() ? report : client.report(report.manifest_id());
}

int act_and_report(Client& client, const std::string& call, const Arguments& arguments,
                   const std::string& etag) {
  output(arguments, act_on_manifest(client, call, arguments, etag));
  return kDone;
}

google::protobuf::Timestamp parse_time(const std::string& text, bool is_end) {
  const auto moment = formats::read_moment(text, formats::DateOrder::kNone);
  if (!moment) {
    throw Stop(
        kRefused,
        fmt::format(R"("{}" is not a date such as 2026-01-31, or a time such as 2026-01-31T09:30:00Z.)",
                    text));
  }
  const auto day = moment->date() + std::chrono::days(is_end && text.find(':') == std::string::npos ? 1 : 0);
  const auto time = day.time_since_epoch() + std::chrono::microseconds(moment->microseconds) -
                    std::chrono::seconds(moment->offset_seconds.value_or(0));
  return google::protobuf::util::TimeUtil::MicrosecondsToTimestamp(time.count());
}

std::string enum_name(std::string text) {
  for (char& c : text) c = c == '-' ? '_' : static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return text;
}

std::pair<std::string, std::string> split_assignment(const std::string& text, const char* option) {
  const auto equals = text.find('=');
  if (equals == std::string::npos) {
    throw Stop(kRefused, fmt::format(R"({} takes FIELD=VALUE, not "{}".)", option, text));
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

}  // namespace lazaret::cli
