// The evidence pack: a zip of all that one manifest's report rests on, which can be verified with nothing but
// the log's verifier key. docs/auditors.md gives its format.
//
// One audit event, that of the export, vouches for SHA256SUMS, and that for the rest. So no byte can change.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "audit/proof/checkpoint.h"
#include "quarantine/evidence/examination.h"

namespace lazaret::quarantine {

constexpr const char* kExportAction = "evidence_exported";

class PackWriter {
 public:
  // Writes the contents into `folder`, which is empty. `report` is without the unprocessed records.
  PackWriter(std::filesystem::path folder, Dossier& dossier, std::span<const proof::Entry> events,
             const v1::Report& report);

  // For the event of the export, as its detail "contents_sha256".
  const std::string& contents_sha256() const { return contents_sha256_; }

  // `events` are the same again and then that of the export, now each with its leaf. Returns the zip's path.
  std::filesystem::path finish(std::span<const proof::Entry> events, const std::string& checkpoint,
                               std::uint64_t tree_size, const proof::Subtrees& subtrees);

 private:
  std::filesystem::path folder_;
  std::string contents_sha256_;
};

struct VerifiedPack {
  v1::Report report;
  std::size_t events;
};

// Throws proof::Discrepancy, naming the first thing that differs.
VerifiedPack verify_pack(const std::filesystem::path& pack, const proof::VerifierKey& key);

}  // namespace lazaret::quarantine
