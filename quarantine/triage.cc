#include "quarantine/triage.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "batch/formats/amount.h"

namespace lazaret::quarantine {
namespace {

using v1::Rejection;

constexpr int kExamplesPerCause = 3;
constexpr int kRecordsToJudgeFixBy = 200;
constexpr std::array<std::int64_t, 5> kBandStarts = {0, 8, 31, 61, 91};

// Of a `manifest_id`. Needs $1, the scope. Few manifests are reversed or abandoned, so those are the ones
// listed.
constexpr const char* kIsLive = R"(
    manifest_id not in (select id from lazaret.manifest where standing = 'reversed' union all
                        select id from lazaret.job_instance where status = 'ABANDONED')
    and ($1::text[] = '{}' or manifest_id in (select id from lazaret.manifest where definition = any ($1))))";

// From `column` on, a row has a currency, its records, those of them with no amount, and their sum.
template <class Message>
void add_currency(const store::Row& row, int column, Message& message) {
  const auto records = row.get<std::int64_t>(column + 1);
  const auto unknown = row.get<std::int64_t>(column + 2);
  message.set_records(message.records() + records);
  message.set_unknown_amounts(message.unknown_amounts() + unknown);
  if (records == unknown) return;
  v1::Money& money = *message.add_amounts();
  money.set_currency(row.get<std::string>(column));
  money.set_amount(formats::Decimal::parse(row.text(column + 3)).value().text(2));
}

std::vector<std::string> candidate_formats(const v1::Cause& cause, const v1::FieldLayout& field) {
  if (cause.code() == imports::code::kInvalidAmount) return {field.decimal_mark() == "," ? "." : ","};
  std::vector<std::string> formats = {"excel", "%d%m%Y", "%m%d%Y"};
  // The shape has the separators: 9//9/9 for 08//01/2019.
  const auto& shape = cause.shape();
  const auto second = shape.find('9', 1);
  const auto third = second == std::string::npos ? second : shape.find('9', second + 1);
  if (!shape.starts_with('9') || third == std::string::npos || shape.find_first_of("a%") < third) {
    return formats;
  }
  for (const std::string_view order : {"dmY", "mdY", "Ymd", "dmy", "mdy"}) {
    formats.push_back(fmt::format("%{}{}%{}{}%{}", order[0], shape.substr(1, second - 1), order[1],
                                  shape.substr(second + 1, third - second - 1), order[2]));
  }
  return formats;
}

// 10.005 has too many decimals. That it would be ten thousand and five under the other mark is no fix.
bool reads_both_ways(const Case& one) {
  const auto& value = one.standing.problems(0).value();
  return read_amount(value, formats::DecimalMark::kPoint) && read_amount(value, formats::DecimalMark::kComma);
}

std::int64_t count_mended(CaseReader& reader, std::span<const FoundCase> cases, const v1::Change& change) {
  Changes changes;
  *changes.Add() = change;
  imports::Item item;
  return std::ranges::count_if(cases, [&](const Case& one) {
    reader.read(one, changes, 0, item);
    return item.fate == batch::Fate::kWrite;
  });
}

void suggest_fix(store::Transaction& transaction, const Manifest& manifest, CaseReader& reader,
                 v1::Cause& cause) {
  if (cause.code() != imports::code::kInvalidDate && cause.code() != imports::code::kInvalidAmount) return;
  const auto field = reader.recipe()->find_field(cause.field());
  CaseQuery query{.manifest = manifest.id, .limit = kRecordsToJudgeFixBy};
  query.filter.set_cause(cause.id());
  query.filter.add_states(Rejection::OPEN);
  const auto cases = next_cases(transaction, query);
  if (!field ||
      (cause.code() == imports::code::kInvalidAmount && std::ranges::any_of(cases, reads_both_ways))) {
    return;
  }

  std::multimap<std::int64_t, v1::Change, std::greater<>> by_merit;
  for (const auto& format : candidate_formats(cause, manifest.layout().fields(static_cast<int>(*field)))) {
    v1::Change change;
    change.set_kind(v1::Change::FORMAT);
    change.set_field(cause.field());
    change.set_value(format);
    by_merit.emplace(count_mended(reader, cases, change), change);
  }
  const auto mended = by_merit.begin()->first;
  const v1::Change& best = by_merit.begin()->second;
  if (mended == 0 || by_merit.count(mended) > 1) return;
  query.limit = CaseQuery().limit;
  std::int64_t total = mended;
  for_each_page(transaction, query, [&](const auto& page) { total += count_mended(reader, page, best); });
  *cause.mutable_suggestion() = best;
  cause.set_suggestion_mends(total);
}

}  // namespace

std::vector<v1::Cause> list_causes(store::Sql& sql, std::optional<ManifestId> manifest, const Scope& scope,
                                   int limit) {
  const auto rows = sql.exec(fmt::format(R"(
      with sums as (
        select cause, currency, min(manifest_id) as manifest_id, sum(records) filter (where bucket = 'open') as open,
               sum(records) as records, sum(unknown) as unknown, sum(positive) + sum(negative) as net
        from lazaret.tally
        where bucket in ('open', 'proposed', 'approved') and records > 0 and (manifest_id = $2 or ($2 is null and {}))
        group by 1, 2),
      largest as (
        select cause, sum(records) as size, min(manifest_id) as first_manifest from sums group by 1 order by 2 desc, 1 limit $3)
      select cause, first_manifest, open, currency, records, unknown, net
      from largest join sums using (cause) order by size desc, cause, currency)",
                                         kIsLive),
                             scope, manifest, limit);
  std::vector<v1::Cause> causes;
  for (const auto row : rows) {
    if (causes.empty() || causes.back().id() != row.text(0)) {
      v1::Cause& cause = causes.emplace_back();
      cause.set_id(row.get<std::string>(0));
      CaseQuery query{.manifest = row.get<ManifestId>(1), .limit = kExamplesPerCause};
      query.filter.set_cause(cause.id());
      query.filter.mutable_states()->Add(kUnresolved.begin(), kUnresolved.end());
      for (const Case& example : next_cases(sql, query)) {
        const v1::Problem& problem = example.standing.problems(0);
        cause.set_code(problem.code());
        cause.set_field(problem.field());
        cause.set_shape(problem.shape());
        cause.add_examples(problem.message());
      }
    }
    causes.back().set_open(causes.back().open() + row.get<std::int64_t>(2));
    add_currency(row, 3, causes.back());
  }
  return causes;
}

void suggest_fixes(store::Transaction& transaction, const Manifest& manifest, std::span<v1::Cause> causes) {
  CaseReader reader(transaction, manifest);
  for (auto& cause : causes) suggest_fix(transaction, manifest, reader, cause);
}

v1::Ageing measure_ageing(store::Sql& sql, const Scope& scope) {
  v1::Ageing ageing;
  for (std::size_t index = 0; index < kBandStarts.size(); ++index) {
    auto& band = *ageing.add_bands();
    band.set_from_days(static_cast<int>(kBandStarts[index]));
    band.set_to_days(index + 1 < kBandStarts.size() ? static_cast<int>(kBandStarts[index + 1]) - 1 : 0);
  }
  for (const auto row : sql.exec(fmt::format(R"(
           select greatest(width_bucket(extract(day from now() - submitted_at)::bigint, $2::bigint[]) - 1, 0),
                  currency, sum(records), sum(unknown), sum(positive + negative)
           from lazaret.tally join lazaret.manifest m on m.id = manifest_id
           where bucket in ('open', 'proposed', 'approved') and records > 0 and {} group by 1, 2 order by 1, 2)",
                                             kIsLive),
                                 scope, kBandStarts)) {
    add_currency(row, 1, *ageing.mutable_bands(row.get<int>(0)));
  }
  return ageing;
}

}  // namespace lazaret::quarantine
