#include "service/tools.h"

#include <spdlog/spdlog.h>

#include "service/api/accounts.h"
#include "service/site.h"
#include "store/migrations.h"

namespace lazaret::service {

int run_sql(const Options& options, const std::vector<std::string>& arguments) {
  if (!options.database.empty()) {
    throw std::runtime_error("`sql` is for the embedded database: use psql itself for another");
  }
  Site site(options, Site::kTool);
  store::leave_interrupts_to_children();
  return site.cluster()->run_psql(arguments);
}

void set_up_database(const Options& options, const std::string& service_role) {
  if (options.database.empty()) {
    throw std::runtime_error("`setup` needs --database, as the role that will own the schema");
  }
  store::Database as_owner(options.database, 1);
  store::migrate(as_owner);
  store::grant_service_role(as_owner, service_role);
  spdlog::info(
      "the schema is ready: start lazaretd as the role {}, and grant it SELECT, INSERT and DELETE on each "
      "target",
      service_role);
}

void replace_admin_token(const Options& options) {
  require_database(options);
  const Site site(options, Site::kTool);
  store::Database database(site.url(), 1);
  if (store::compare_schema(database) != store::Schema::kCurrent) {
    throw std::runtime_error(
        "the database's schema is not that of this lazaretd: use the version that last served it");
  }
  reset_admin(database, options.data / wire::kAdminTokenFile);
}

}  // namespace lazaret::service
