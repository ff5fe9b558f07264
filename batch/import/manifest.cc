#include "batch/import/manifest.h"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "batch/engine/job_repository.h"
#include "batch/formats/text.h"

namespace lazaret::imports {
namespace {

constexpr std::array<std::string_view, 4> kStandings = {"open", "signed_off", "reversal_proposed",
                                                        "reversed"};

constexpr const char* kSelect = R"(
    select id, submission, input_id, text_id, target_id, fingerprinted, standing, self_approved
    from lazaret.manifest)";

Manifest read_manifest(const store::Row& row) {
  const auto [id, submission, input, text, target, fingerprinted, standing] =
      row.as<ManifestId, store::Bytes, InputId, InputId, std::int64_t,
             std::optional<std::vector<std::string>>, std::string_view>();
  Manifest manifest{
      id,
      {},
      input,
      text,
      target,
      fingerprinted,
      static_cast<Manifest::Standing>(std::ranges::find(kStandings, standing) - kStandings.begin()),
      row.get<bool>(7)};
  if (!manifest.submission.ParseFromString(submission.value)) {
    throw Refusal(Refusal::kDamagedData,
                  fmt::format("The stored record of manifest {} is damaged.", manifest.number()));
  }
  return manifest;
}

Manifest read_only_manifest(const store::Result& rows, ManifestId id) {
  if (rows.empty()) refuse_unknown_manifest(std::to_string(batch::number_of(id)));
  return read_manifest(rows[0]);
}

}  // namespace

std::string_view name_of(Manifest::Standing standing) {
  return kStandings.at(static_cast<std::size_t>(standing));
}

ManifestId parse_manifest_id(const std::string& text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) refuse_unknown_manifest(text);
  return ManifestId{number};
}

void refuse_unknown_manifest(const std::string& id) {
  throw Refusal(
      Refusal::kNotFound,
      fmt::format(R"(There is no manifest "{}". `lazaret manifests` lists them.)", formats::excerpt(id, 40)));
}

Manifest load_manifest(store::Sql& sql, ManifestId id) {
  return read_only_manifest(sql.exec(fmt::format("{} where id = $1", kSelect), id), id);
}

std::vector<Manifest> load_manifests(store::Sql& sql, std::span<const ManifestId> ids) {
  std::vector<Manifest> manifests;
  for (const auto row :
       sql.exec(fmt::format("{} where id = any ($1) order by array_position($1, id)", kSelect),
                batch::numbers_of(ids))) {
    manifests.push_back(read_manifest(row));
  }
  return manifests;
}

Manifest lock_manifest(store::Transaction& transaction, ManifestId id) {
  return read_only_manifest(transaction.exec(fmt::format("{} where id = $1 for no key update", kSelect), id),
                            id);
}

std::string content_of(const v1::Submission& submission) {
  return submission.content_sha256() + submission.layout().sheet();
}

Definition definition_of(const v1::Submission& submission) {
  const std::vector<std::string> settings(submission.settings().begin(), submission.settings().end());
  return parse_definition(submission.definition_toml(), settings);
}

google::protobuf::Timestamp database_time(store::Sql& sql) {
  return google::protobuf::util::TimeUtil::MicrosecondsToTimestamp(
      sql.exec("select extract(epoch from clock_timestamp()) * 1e6").value<std::int64_t>());
}

Recipe load_recipe(store::Transaction& transaction, const v1::Submission& submission) {
  Recipe recipe{definition_of(submission), submission.layout(), inspect(transaction, submission.table())};
  // Without its index, the key would no longer keep a duplicate out.
  Definition pinned = recipe.definition;
  pinned.key.emplace(recipe.layout.key().begin(), recipe.layout.key().end());
  pinned.amount = recipe.layout.amount();
  try {
    check_fit(pinned, recipe.target);
  } catch (const Refusal& refusal) {
    throw Refusal(Refusal::kTargetChanged,
                  fmt::format("The table has changed since the file was admitted. {}", refusal.what()));
  }
  return recipe;
}

}  // namespace lazaret::imports
