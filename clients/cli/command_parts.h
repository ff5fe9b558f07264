// What the commands have in common.
#pragma once

#include <string>
#include <utility>

#include "clients/cli/commands.h"
#include "clients/cli/stop.h"
#include "clients/cli/terminal.h"
#include "clients/cli/views.h"
#include "clients/cpp/client.h"

namespace lazaret::cli {

template <class Response>
void output(const Arguments& arguments, const Response& response) {
  arguments.json ? print_json(response) : show(response);
}

// What the user is told of any failure, and the status that goes with it.
Stop stop_for(const std::exception& failure);

// For the commands that exit by a manifest's state.
ExitStatus status_of(const v1::Report& report);

// One of the calls that act on a whole manifest.
v1::Report act_on_manifest(Client& client, const std::string& call, const Arguments& arguments,
                           const std::string& etag = "");

// The same, and then prints the report.
int act_and_report(Client& client, const std::string& call, const Arguments& arguments,
                   const std::string& etag = "");

// An ISO date or timestamp, in UTC unless it has an offset. With `is_end`, a date alone means the end of that
// day.
google::protobuf::Timestamp parse_time(const std::string& text, bool is_end);

template <class Filter>
void set_period(Filter& filter, const Arguments& arguments) {
  if (!arguments.from.empty()) *filter.mutable_from() = parse_time(arguments.from, false);
  if (!arguments.to.empty()) *filter.mutable_to() = parse_time(arguments.to, true);
}

// As the API spells it: not-data is NOT_DATA.
std::string enum_name(std::string text);

// FIELD and VALUE from the FIELD=VALUE of an option.
std::pair<std::string, std::string> split_assignment(const std::string& text, const char* option);

}  // namespace lazaret::cli
