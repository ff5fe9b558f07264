// lazaretd's settings, wherever they came from, and the files of its data folder.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "protos/wire.h"
#include "service/http/socket.h"

namespace lazaret::service {

constexpr const char* kDefaultHttpAddress = "127.0.0.1:7471";

constexpr const char* kClusterFolder = "postgres";
constexpr const char* kSigningKeyFile = "signing.key";
constexpr const char* kCheckpointFile = "checkpoint";
constexpr const char* kRestorePrefix = "restoring-";  // of the folder in which a restore does its work

struct Options {
  std::filesystem::path data = wire::default_data_folder();
  std::string database;                // empty for the embedded cluster
  std::filesystem::path postgres_bin;  // empty for the newest installed
  std::string listen = wire::kDefaultAddress;
  std::string http;  // empty for the default, or "off"
  std::vector<std::string> http_hosts;
  int session_seconds = 8 * 3600;
  TlsFiles tls;
  bool behind_tls_proxy = false;
  int lease_seconds = 10;
  bool auto_recover = true;
  int workers = 4;
  std::filesystem::path signing_key;  // empty for the default
  std::string webhook_ca;
  bool single_operator = false;
  std::filesystem::path metrics_token_file;  // empty for the default
  std::string log_format = "text";
  std::string log_level = "info";

  // Whether callers reach it by TLS.
  bool is_secure() const { return !tls.certificate.empty() || behind_tls_proxy; }

  std::filesystem::path key_file() const {
    return signing_key.empty() ? data / kSigningKeyFile : signing_key;
  }
};

}  // namespace lazaret::service
