// Where the server is, and who is calling.
#pragma once

#include <string>

namespace lazaret::client {

struct Settings {
  // LAZARET_SERVER, LAZARET_TOKEN, LAZARET_CA, LAZARET_CERT and LAZARET_KEY.
  static Settings from_environment();

  // HOST:PORT. If empty, the address in the local server's default data folder, or else 127.0.0.1:7470.
  std::string server;

  // If empty, that folder's admin token, which is sent only to that folder's server.
  std::string token;

  // Paths of PEM files. TLS is always used beyond loopback, and on loopback if there is a `ca`. The server is
  // verified against `ca`, or else against the system's authorities.
  std::string ca;
  std::string certificate;
  std::string key;
};

}  // namespace lazaret::client
