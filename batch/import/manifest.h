// A manifest: one submitted file, with all that was pinned when it was admitted.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batch/engine/execution.h"
#include "batch/import/input_store.h"
#include "batch/import/recipe.h"
#include "lazaret/v1/manifest.pb.h"

namespace lazaret::imports {

// A manifest shares its id with the job instance that imports it.
using ManifestId = batch::JobId;

constexpr const char* kImportJob = "import";

struct Manifest {
  enum class Standing { kOpen, kSignedOff, kReversalProposed, kReversed };

  ManifestId id{};
  v1::Submission submission;
  InputId input{};
  InputId text{};
  std::int64_t target_id = 0;
  std::optional<std::vector<std::string>> fingerprinted;  // sorted
  Standing standing = Standing::kOpen;
  bool self_approved = false;

  std::int64_t number() const { return batch::number_of(id); }
  const v1::Layout& layout() const { return submission.layout(); }
};

std::string_view name_of(Manifest::Standing standing);

// Throws a Refusal unless `text` is a number.
ManifestId parse_manifest_id(const std::string& text);

[[noreturn]] void refuse_unknown_manifest(const std::string& id);

Manifest load_manifest(store::Sql& sql, ManifestId id);

// In the order of `ids`.
std::vector<Manifest> load_manifests(store::Sql& sql, std::span<const ManifestId> ids);

// Until the transaction ends, nobody else can change its rejections or decide about it.
Manifest lock_manifest(store::Transaction& transaction, ManifestId id);

// The value of manifest.content: what makes two files the same file.
std::string content_of(const v1::Submission& submission);

Definition definition_of(const v1::Submission& submission);

// The database's clock, which all replicas share.
google::protobuf::Timestamp database_time(store::Sql& sql);

// Inspects the target afresh.
Recipe load_recipe(store::Transaction& transaction, const v1::Submission& submission);

}  // namespace lazaret::imports
