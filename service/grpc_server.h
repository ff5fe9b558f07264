// The API over gRPC, with health and reflection. It is generic over the service's descriptors, and the only
// part of the service that includes gRPC.
#pragma once

#include <memory>
#include <string>

#include "service/api/api.h"
#include "service/http/socket.h"

namespace lazaret::service {

class GrpcServer {
 public:
  // Calls at once. Past that, a call is refused with RESOURCE_EXHAUSTED.
  static constexpr int kMaxThreads = 256;

  // Throws std::runtime_error if it cannot listen.
  GrpcServer(Api& api, const std::string& address, const TlsFiles& tls);

  // Gives calls a moment to finish, and then cancels them.
  ~GrpcServer();

  int port() const { return port_; }

  // What the health service says of the server and of Lazaret's service. "liveness" is always SERVING.
  void set_ready(bool is_ready);

 private:
  class Parts;
  int port_ = 0;
  std::unique_ptr<Parts> parts_;
};

}  // namespace lazaret::service
