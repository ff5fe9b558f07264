// What an operator does from the server's own machine. Each throws what the operator must be told.
#pragma once

#include <string>
#include <vector>

#include "service/options.h"

namespace lazaret::service {

// psql on the embedded database, which is started for the while if it is not running. Returns its exit
// status.
int run_sql(const Options& options, const std::vector<std::string>& arguments);

// As the owner of an external database: migrates it, and lets `service_role` run the service.
void set_up_database(const Options& options, const std::string& service_role);

void replace_admin_token(const Options& options);

}  // namespace lazaret::service
