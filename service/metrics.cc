#include "service/metrics.h"

#include <fmt/format.h>
#include <prometheus/text_serializer.h>
#include <spdlog/spdlog.h>

#include "audit/proof/digest.h"
#include "batch/formats/text.h"

namespace lazaret::service {
namespace {

namespace fs = std::filesystem;
using prometheus::MetricFamily;
using prometheus::MetricType;

constexpr std::size_t kLeastTokenBytes = 16;

// Each row of `sql` is one series: its labels, and then its value.
struct Query {
  const char* name;
  MetricType type;
  const char* help;
  std::vector<const char*> labels;
  const char* sql;
};

// A query's unused parts are not run.
constexpr const char* kViews = R"(
    with sums as not materialized (
      select definition, submitted_at, bucket, cause, records, standing <> 'reversed' and status <> 'ABANDONED' as is_live
      from lazaret.tally join lazaret.manifest m on m.id = manifest_id join lazaret.job_instance j using (id)),
    unresolved as not materialized (
      select * from sums where bucket in ('open', 'proposed', 'approved') and records > 0 and is_live),
    signed as (select coalesce(max(tree_size), 0) as leaves from lazaret.audit_checkpoint))";

const std::vector<Query>& queries() {
  // clang-format off
  static const std::vector<Query> kQueries = {
      {"lazaret_rows_total", MetricType::Counter,
       "Records that imports have read, by what the import did with them.", {"definition", "result"},
       R"(select definition, result, coalesce(sum(records) filter (where bucket = any (buckets)), 0)
          from (select definition, bucket, sum(records) as records from sums group by 1, 2) summed,
               (values ('accepted', '{accepted}'::text[]), ('filtered', '{filtered}'),
                       ('rejected', '{open,proposed,approved,written_off,reprocessed}')) results (result, buckets)
          group by 1, 2)"},
      {"lazaret_rejections", MetricType::Gauge,
       "Rejections of manifests that are neither reversed nor abandoned, by their state.", {"definition", "state"},
       R"(select definition, upper(bucket), sum(records) from sums
          where bucket in ('open', 'proposed', 'approved', 'written_off', 'reprocessed') and is_live
          group by definition, bucket)"},
      {"lazaret_open_exceptions", MetricType::Gauge,
       "Rejections that are OPEN, PROPOSED or APPROVED, by the code of their cause.", {"definition", "code"},
       "select definition, split_part(cause, ':', 1), sum(records) from unresolved group by 1, 2"},
      {"lazaret_oldest_open_exception_age_seconds", MetricType::Gauge,
       "Time since the oldest file that still has an open exception was submitted.", {"definition"},
       "select definition, extract(epoch from now() - min(submitted_at)) from unresolved group by 1"},
      {"lazaret_imports", MetricType::Gauge,
       "Manifests that are not reversed, by the status of their import.", {"definition", "status"},
       R"(select definition, status, count(*) from lazaret.manifest join lazaret.job_instance using (id)
          where standing <> 'reversed' group by 1, 2)"},
      {"lazaret_oldest_queued_import_age_seconds", MetricType::Gauge,
       "How long the oldest import that no worker has claimed has waited.", {},
       R"(select coalesce(extract(epoch from now() - min(created_at)), 0) from lazaret.job_execution
          where ended_at is null and status = 'STARTING')"},
      {"lazaret_expired_leases", MetricType::Gauge,
       "Imports whose worker has stopped answering, and that nobody has taken over yet.", {},
       "select count(*) from lazaret.lease where expires_at < now()"},
      {"lazaret_lease_takeovers_total", MetricType::Counter,
       "Executions that failed because their worker was lost and then fenced.", {},
       "select count(*) from lazaret.job_execution where failure like 'WorkerLost:%'"},
      {"lazaret_unsigned_events", MetricType::Gauge,
       "Audit events that no signed checkpoint covers yet.", {},
       R"(select (select count(*) from lazaret.audit_pending)
                 + (select count(*) from lazaret.audit_leaf where leaf >= (table signed)))"},
      {"lazaret_sealer_lag_seconds", MetricType::Gauge,
       "The age of the oldest audit event that no signed checkpoint covers.", {},
       R"(select coalesce(extract(epoch from now() - min(time)), 0) from lazaret.audit_event
          where id in ((select min(event_id) from lazaret.audit_pending),
                       (select event_id from lazaret.audit_leaf where leaf = (table signed))))"},
      {"lazaret_webhook_deliveries", MetricType::Gauge,
       "Webhook deliveries that are PENDING, or that FAILED for good.", {"state"},
       "select state, count(*) from lazaret.delivery where state <> 'DELIVERED' group by 1"},
  };
  // clang-format on
  return kQueries;
}

MetricFamily gauge(const char* name, const char* help, double value) {
  return {name, help, MetricType::Gauge, {{.gauge = {value}}}};
}

MetricFamily measure(store::Transaction& snapshot, const Query& query) {
  MetricFamily family{query.name, query.help, query.type};
  for (const auto row : snapshot.exec(fmt::format("{} {}", kViews, query.sql))) {
    auto& series = family.metric.emplace_back();
    int column = 0;
    for (const char* label : query.labels) series.label.push_back({label, row.get<std::string>(column++)});
    series.counter.value = series.gauge.value = std::stod(row.get<std::string>(column));
  }
  return family;
}

// Empty if they cannot be had.
std::vector<MetricFamily> measure_work(store::Database& database) {
  try {
    store::Transaction snapshot = database.snapshot();
    snapshot.exec("set local statement_timeout = '5s'; set local max_parallel_workers_per_gather = 0");
    std::vector<MetricFamily> families;
    for (const Query& query : queries()) families.push_back(measure(snapshot, query));
    return families;
  } catch (const store::DatabaseError& error) {
    spdlog::warn("cannot read the metrics from the database: {}", store::loggable(error));
    return {};
  }
}

std::string read_token(const Options& options) {
  const auto file =
      options.metrics_token_file.empty() ? options.data / "metrics.token" : options.metrics_token_file;
  if (!fs::exists(file)) {
    store::write_private_file(file, "lzm_" + proof::to_hex(proof::random_bytes(24)) + '\n');
  }
  std::string token(formats::trim(store::read_file(file).value()));
  if (token.size() >= kLeastTokenBytes) return token;
  throw std::runtime_error(
      fmt::format("the token in {} must have at least {} characters", file.string(), kLeastTokenBytes));
}

}  // namespace

Metrics::Metrics(const Options& options, const std::string& database_url, const Health& health)
    : data_(options.data), token_(read_token(options)), health_(health), database_(database_url, 1) {}

std::string Metrics::scrape() {
  const Health::State state = health_.state();
  auto families = state == Health::kSilent || state == Health::kUnreachable ? std::vector<MetricFamily>()
                                                                            : measure_work(database_);
  families.push_back(gauge("lazaret_database_scraped", "1 if this scrape has the database's figures.",
                           families.empty() ? 0 : 1));
  families.push_back(gauge("lazaret_ready", "1 if /readyz says so.", state == Health::kReady ? 1 : 0));
  std::error_code error;
  if (const auto space = fs::space(data_, error); !error) {
    families.push_back(gauge("lazaret_data_folder_free_bytes", "Room left on the data folder's disk.",
                             static_cast<double>(space.available)));
  }
  families.push_back(gauge("lazaret_build_info", "Always 1.", 1));
  families.back().metric[0].label = {{"version", LAZARET_VERSION}};
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace lazaret::service
