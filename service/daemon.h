// lazaretd's commands: the server itself, and what an operator does from the server's own machine.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "protos/wire.h"
#include "service/http/socket.h"

namespace lazaret::service {

constexpr const char* kDefaultHttpAddress = "127.0.0.1:7471";

struct Options {
  std::filesystem::path data = wire::default_data_folder();
  std::string database;  // empty for the embedded cluster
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
  bool single_operator = false;
  std::string log_level = "info";
};

// Each returns the exit status, or throws what the operator must be told.

// Until SIGTERM or SIGINT. Running imports then commit their chunk, and go on at the next start.
int serve(const Options& options);

// psql on the embedded database, which is started for the while if it is not running.
int run_sql(const Options& options, const std::vector<std::string>& arguments);

// As the owner of an external database: migrates it, and lets `service_role` run the service.
int set_up_database(const Options& options, const std::string& service_role);

int replace_admin_token(const Options& options);

}  // namespace lazaret::service
