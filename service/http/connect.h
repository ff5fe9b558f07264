// The API over HTTP, in the Connect protocol, with JSON or binary Protobuf. It is generic over the service's
// descriptors, and goes through the same Api as gRPC does.
#pragma once

#include <string>

#include "service/api/api.h"
#include "service/http/http_server.h"

namespace lazaret::service {

// A unary call, or one that streams its response. `headers` go on the response.
void serve_call(Api& api, HttpExchange& http, std::string_view name, const std::string& secret,
                HttpHeaders headers);

// A browser cannot stream a call, so this takes a plain body and feeds it to Upload. It answers in JSON.
void serve_upload(Api& api, HttpExchange& http, const std::string& file_name, const std::string& secret,
                  HttpHeaders headers);

void respond_with_failure(HttpExchange& http, const Failure& failure, HttpHeaders headers);

// All of a request's body. Throws a Refusal past the size of a message.
std::string read_body(HttpExchange& http);

}  // namespace lazaret::service
