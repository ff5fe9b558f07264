#include "batch/import/import_step.h"

#include "batch/engine/chunk_step.h"
#include "batch/import/file_reader.h"
#include "batch/import/row_writer.h"

namespace lazaret::imports {
namespace {

std::unique_ptr<batch::SkipPolicy> policy_for(const SkipLimit& limit) {
  if (!limit.count) return std::make_unique<batch::AlwaysSkipPolicy>();
  return std::make_unique<batch::LimitSkipPolicy>(*limit.count, limit.percent);
}

}  // namespace

std::unique_ptr<batch::Step> make_import_step(store::Sql& sql, const batch::Claim& claim,
                                              std::unique_ptr<batch::SkipListener<Row>> skip_listener) {
  store::Transaction transaction = sql.begin();
  const Manifest manifest = load_manifest(transaction, claim.job);
  const auto recipe = std::make_shared<const Recipe>(load_recipe(transaction, manifest.submission));
  const Definition& definition = recipe->definition;

  using Step = batch::ChunkStep<formats::Record, Row>;
  Step::Parts parts{std::make_unique<FileReader>(sql, manifest.text, recipe),
                    std::make_unique<FileProcessor>(sql, manifest.id, recipe),
                    std::make_unique<RowWriter>(transaction, manifest, recipe, Posting::kImport),
                    std::move(skip_listener)};
  batch::ChunkOptions options{
      .size = definition.chunk_size,
      .skip_policy =
          policy_for(claim.parameters.empty() ? definition.skip_limit : SkipLimit::parse(claim.parameters)),
      .retry = {.limit = definition.retry_limit}};
  return std::make_unique<Step>("import", std::move(parts), std::move(options));
}

}  // namespace lazaret::imports
