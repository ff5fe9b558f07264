// The API as a client tool sees it: real gRPC, with requests and responses written as JSON.
#pragma once

#include <string>
#include <vector>

#include "tests/harness/process.h"

namespace lazaret::harness {

struct Reply {
  int code = 0;  // gRPC's
  std::string reason;
  std::string message;
  std::vector<Json> responses;

  const Json& response() const;  // throws unless the call succeeded
};

// One request for most calls, and several for an upload.
Reply rpc(const Environment& user, const std::string& call, const Strings& requests);

// The first response of any method on the server, from the bytes of one request.
std::string raw_rpc(const std::string& address, const std::string& path, const std::string& request);

// From the service's descriptors.
Strings all_calls();

}  // namespace lazaret::harness
