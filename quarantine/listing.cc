#include "quarantine/listing.h"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>

#include "batch/formats/encoding.h"
#include "batch/formats/text.h"
#include "batch/import/probes.h"

namespace lazaret::quarantine {
namespace {

// A rejection with a very long record must still fit in a message, and its bytes are in `raw`.
constexpr std::size_t kMaxFieldCharacters = 32'000;

void add_value(google::protobuf::RepeatedPtrField<v1::FieldValue>& values, const std::string& field,
               std::string_view value) {
  auto& added = *values.Add();
  added.set_field(field);
  added.set_value(formats::excerpt(value, kMaxFieldCharacters));
}

// With the manifest's number of decimals. Empty stays empty.
std::string show_amount(const std::string& amount, const v1::Layout& layout) {
  const auto value = formats::Decimal::parse(amount);
  return value ? value->text(layout.amount_scale()) : "";
}

v1::Rejection to_rejection(const FoundCase& one, const v1::Layout& layout, formats::Decoder& decoder) {
  v1::Rejection rejection;
  rejection.set_manifest_id(std::to_string(batch::number_of(one.manifest)));
  rejection.set_line(one.line());
  rejection.set_key(one.record.key());
  rejection.set_state(one.state());
  rejection.set_raw(one.record.raw());
  rejection.set_text(formats::excerpt(decoder.decode(one.record.raw()), kMaxFieldCharacters));
  *rejection.mutable_problems() = one.standing.problems();
  rejection.set_amount(show_amount(one.record.amount(), layout));
  rejection.set_currency(one.record.currency());
  rejection.set_etag(Etag(one.manifest).add(one).finish());
  rejection.set_cause(one.cause());
  rejection.set_journal_line(one.record.journal_line());
  *rejection.mutable_create_time() =
      google::protobuf::util::TimeUtil::MicrosecondsToTimestamp(one.created_at);
  if (one.standing.version() > 0) *rejection.mutable_latest() = one.standing;
  return rejection;
}

}  // namespace

std::vector<v1::Rejection> Presenter::present(std::span<const FoundCase> cases, bool with_fields) {
  std::vector<v1::Rejection> rejections;
  formats::Decoder decoder(manifest_.layout().encoding());
  for (const auto& one : cases) rejections.push_back(to_rejection(one, manifest_.layout(), decoder));
  try {
    for (std::size_t index = 0; with_fields && index < cases.size(); ++index) {
      add_fields(cases[index], rejections[index]);
    }
    add_collisions(cases, rejections);
  } catch (const Refusal& refusal) {
    if (refusal.reason() != Refusal::kInvalidTarget && refusal.reason() != Refusal::kTargetChanged) throw;
  }
  return rejections;
}

void Presenter::add_fields(const Case& one, v1::Rejection& rejection) {
  const auto texts = reader_.texts(one);
  for (int field = 0; field < manifest_.layout().fields_size(); ++field) {
    add_value(*rejection.mutable_fields(), manifest_.layout().fields(field).name(), texts[field]);
  }
  const int version = CaseReader::version_for(one.standing.changes());
  imports::Item item;
  reader_.read(one, one.standing.changes(), version, item);
  const auto& fields = reader_.recipe(version)->layout.fields();
  for (int field = 0; field < fields.size(); ++field) {
    add_value(*rejection.mutable_corrected_fields(), fields[field].name(), item.value.value(field));
  }
}

void Presenter::add_collisions(std::span<const FoundCase> cases, std::vector<v1::Rejection>& rejections) {
  std::map<std::size_t, imports::Item> duplicates;
  std::vector<imports::Item*> items;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const Case& one = cases[index];
    if (one.standing.problems(0).code() != imports::code::kDuplicateKey ||
        one.state() == v1::Rejection::REPROCESSED) {
      continue;
    }
    // While a new correction is pending, the problem is still that of the record as it came.
    const bool was_tried =
        one.state() == v1::Rejection::OPEN && CaseReader::version_for(one.standing.changes()) == 0;
    imports::Item& item = duplicates[index];
    reader_.read(one, was_tried ? one.standing.changes() : Changes(), 0, item);
    if (item.fate == batch::Fate::kWrite) items.push_back(&item);
    item.value.problems = {one.standing.problems(0)};
  }
  if (items.empty()) return;
  imports::Probes(*reader_.recipe()).show_collisions(transaction_, items);
  for (auto& [index, item] : duplicates) {
    *rejections[index].mutable_problems(0) = std::move(item.value.problems[0]);
  }
}

bool list_rejections(store::Transaction& transaction, CaseQuery& query, bool with_fields,
                     v1::ListRejectionsResponse& response) {
  // Fields are in no index, so such a page is whatever matches among a bounded number of cases.
  constexpr int kCasesSearchedByField = 2000;
  const int page_size = query.limit;
  if (!query.filter.where().empty()) query.limit = std::max(page_size, kCasesSearchedByField);
  auto cases = next_cases(transaction, query);
  for (auto begin = cases.begin(), end = begin; begin != cases.end(); begin = end) {
    end = std::find_if(begin, cases.end(),
                       [&](const FoundCase& one) { return one.manifest != begin->manifest; });
    const Manifest manifest = imports::load_manifest(transaction, begin->manifest);
    CaseReader reader(transaction, manifest);
    const auto room = static_cast<std::size_t>(page_size - response.rejections_size());
    std::vector<FoundCase> matching;
    for (auto one = begin; one != end && matching.size() < room; ++one) {
      std::tie(query.after_manifest, query.after_line) = std::pair(one->manifest, one->line());
      if (reader.matches(*one, query.filter.where())) matching.push_back(std::move(*one));
    }
    for (auto& rejection : Presenter(transaction, manifest, reader).present(matching, with_fields)) {
      *response.add_rejections() = std::move(rejection);
    }
    if (matching.size() == room) break;
  }
  CaseQuery rest = query;
  rest.limit = 1;
  return !cases.empty() && !next_cases(transaction, rest).empty();
}

v1::Rejection get_rejection(store::Transaction& transaction, const Manifest& manifest, std::int64_t line) {
  CaseQuery query{manifest.id};
  query.filter.add_lines(line);
  const auto cases = next_cases(transaction, query);
  if (cases.empty()) {
    throw Refusal(Refusal::kNotFound,
                  fmt::format("Line {} of manifest {} was not rejected.", line, manifest.number()));
  }
  CaseReader reader(transaction, manifest);
  v1::Rejection rejection = Presenter(transaction, manifest, reader).present(cases, true)[0];
  auto histories = load_histories(transaction, manifest.id, line, line);
  for (const auto& step : histories[line]) {
    *rejection.add_history() = Case::from(cases[0].record, step.body()).standing;
  }
  return rejection;
}

}  // namespace lazaret::quarantine
