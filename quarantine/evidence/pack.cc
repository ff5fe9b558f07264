#include "quarantine/evidence/pack.h"

#include <fmt/format.h>
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/delimited_message_util.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "quarantine/evidence/zip_archive.h"

namespace lazaret::quarantine {
namespace {

namespace protobuf = google::protobuf;
using proof::Discrepancy;
using proof::Entry;

// The first kSummed are listed in SHA256SUMS.
const std::vector<std::string> kMembers = {"file",       "definition.toml", "submission.pb", "receipts.pb",
                                           "cases.pb",   "papers.pb",       "report.json",   "events",
                                           "SHA256SUMS", "export",          "proofs",        "checkpoint"};
constexpr std::size_t kSummed = 8;
constexpr std::size_t kMaxSmallMember = 1 << 30;

// Writes one member, and digests it on the way.
class MemberWriter {
 public:
  explicit MemberWriter(const std::filesystem::path& path) : file_(path, std::ios::binary) {
    file_.exceptions(std::ios::failbit | std::ios::badbit);
  }

  void add(std::string_view bytes) {
    digest_.add(bytes);
    file_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  }
  void add(const protobuf::MessageLite& message) {
    std::ostringstream delimited;
    protobuf::util::SerializeDelimitedToOstream(message, &delimited);
    add(delimited.view());
  }
  std::string close() {
    file_.close();
    return digest_.finish_hex();
  }

 private:
  std::ofstream file_;
  proof::Sha256 digest_;
};

std::string write_member(const std::filesystem::path& path, std::string_view bytes) {
  MemberWriter member(path);
  member.add(bytes);
  return member.close();
}

std::string proof_line(std::int64_t leaf, std::span<const proof::Hash> hashes) {
  std::string line = std::to_string(leaf);
  for (const auto& hash : hashes) line += ' ' + proof::to_base64(proof::bytes_of(hash));
  return line + '\n';
}

class PackedDossier final : public Dossier {
 public:
  explicit PackedDossier(const std::filesystem::path& pack) : zip_(pack) {}

  void stream(const std::string& name, const formats::ByteSink& sink) const { zip_.stream(name, sink); }
  std::string read(const std::string& name) const {
    std::string content;
    stream(name, [&](std::string_view bytes) {
      if (content.append(bytes).size() > kMaxSmallMember) throw Discrepancy(name + " is far too large.");
    });
    return content;
  }
  std::vector<std::string> names() const { return zip_.names(); }

  std::string submission() override { return read("submission.pb"); }
  void read_file(const formats::ByteSink& sink) override { stream("file", sink); }
  void for_each_receipt(const std::function<void(const v1::StoredReceipt&)>& visit) override {
    for_each("receipts.pb", visit);
  }
  void for_each_case(const std::function<void(const v1::StoredCase&)>& visit) override {
    for_each("cases.pb", visit);
  }
  void for_each_paper(const std::function<void(const v1::StoredPaper&)>& visit) override {
    for_each("papers.pb", visit);
  }

 private:
  template <class Message>
  void for_each(const std::string& name, const std::function<void(const Message&)>& visit) const {
    const auto member = zip_.open(name);
    bool at_end = false;
    for (Message message; protobuf::util::ParseDelimitedFromZeroCopyStream(&message, member.get(), &at_end);
         message.Clear()) {
      visit(message);
    }
    if (!at_end) throw Discrepancy(name + " is damaged.");
  }

  ZipReader zip_;
};

std::vector<Entry> parse_entries(const std::string& text) {
  std::vector<Entry> entries;
  std::string written_again;
  std::istringstream lines(text);
  for (std::string id; std::getline(lines, id);) {
    Entry& entry = entries.emplace_back(Entry{.id = std::atoll(id.c_str())});
    for (auto* field : {&entry.time, &entry.actor, &entry.token_issuer, &entry.action, &entry.manifest_id,
                        &entry.detail_json}) {
      std::getline(lines, *field);
    }
    written_again += entry.leaf_data();
    protobuf::Struct detail;
    if (!protobuf::util::JsonStringToMessage(entry.detail_json, &detail).ok()) {
      throw Discrepancy("An event is damaged.");
    }
    for (const auto& [name, value] : detail.fields()) entry.detail[name] = value.string_value();
  }
  if (written_again != text) throw Discrepancy("An event is damaged.");
  return entries;
}

void check_inclusion(std::span<const Entry> events, const std::string& proofs, const proof::TreeHead& tree) {
  std::istringstream lines(proofs);
  std::string written_again;
  for (const Entry& event : events) {
    std::string line;
    std::getline(lines, line);
    std::istringstream words(line);
    std::int64_t leaf = -1;
    words >> leaf;
    std::vector<proof::Hash> hashes;
    for (std::string word; words >> word;) {
      hashes.push_back(proof::hash_from(proof::from_base64(word).value_or("")).value_or(proof::Hash()));
    }
    if (!proof::verify_inclusion(leaf, proof::leaf_hash(event.leaf_data()), hashes, tree)) {
      throw Discrepancy(fmt::format("Event {} is not in the log that the checkpoint covers.", event.id));
    }
    written_again += proof_line(leaf, hashes);
  }
  if (written_again != proofs) throw Discrepancy("The proofs were changed.");
}

void check_sums(const PackedDossier& pack, const Entry& export_event) {
  const auto sums = pack.read("SHA256SUMS");
  if (export_event.action != kExportAction || export_event["contents_sha256"] != proof::sha256_hex(sums)) {
    throw Discrepancy("SHA256SUMS is not the list that was exported.");
  }
  for (const auto& name : std::span(kMembers).first(kSummed)) {
    proof::Sha256 digest;
    pack.stream(name, [&](std::string_view bytes) { digest.add(bytes); });
    if (sums.find(fmt::format("{}  {}\n", digest.finish_hex(), name)) == std::string::npos) {
      throw Discrepancy(name + " was changed.");
    }
  }
}

VerifiedPack verify(PackedDossier& pack, const proof::VerifierKey& key) {
  if (!std::ranges::is_permutation(pack.names(), kMembers)) {
    throw Discrepancy("Files were added to the pack, or taken out of it.");
  }
  auto events = parse_entries(pack.read("events"));
  const auto exported = parse_entries(pack.read("export"));
  if (exported.size() != 1) throw Discrepancy("The event of the export is damaged.");
  events.push_back(exported[0]);
  check_inclusion(events, pack.read("proofs"), key.open(pack.read("checkpoint")));
  check_sums(pack, exported[0]);

  const Findings findings = examine(pack, events);
  v1::Report report;
  if (!protobuf::util::JsonStringToMessage(pack.read("report.json"), &report).ok()) {
    throw Discrepancy("report.json is no report.");
  }
  v1::Report recomputed = report;
  recomputed.set_manifest_id(exported[0].manifest_id);
  *recomputed.mutable_submission() = findings.submission;
  recomputed.set_status(findings.status);
  reconcile(recomputed, findings.tally, findings.stated_totals);
  if (recomputed.SerializeAsString() != report.SerializeAsString() ||
      report.has_reversal() != findings.is_reversed || report.has_sign_off() != findings.is_signed_off ||
      pack.read("definition.toml") != findings.submission.definition_toml()) {
    throw Discrepancy("The report is not what the evidence adds up to.");
  }
  return {report, events.size()};
}

}  // namespace

PackWriter::PackWriter(std::filesystem::path folder, Dossier& dossier, std::span<const Entry> events,
                       const v1::Report& report)
    : folder_(std::move(folder)) {
  std::string sums;
  const auto write = [&](const std::string& name, const auto& fill) {
    MemberWriter member(folder_ / name);
    fill([&](const auto& part) { member.add(part); });
    sums += fmt::format("{}  {}\n", member.close(), name);
  };
  protobuf::util::JsonPrintOptions options;
  options.add_whitespace = options.always_print_primitive_fields = options.preserve_proto_field_names = true;
  std::string report_json;
  if (!protobuf::util::MessageToJsonString(report, &report_json, options).ok()) {
    throw std::logic_error("a report has no JSON");
  }

  write("file", [&](const auto& add) { dossier.read_file(add); });
  write("definition.toml", [&](const auto& add) { add(report.submission().definition_toml()); });
  write("submission.pb", [&](const auto& add) { add(dossier.submission()); });
  write("receipts.pb", [&](const auto& add) { dossier.for_each_receipt(add); });
  write("cases.pb", [&](const auto& add) { dossier.for_each_case(add); });
  write("papers.pb", [&](const auto& add) { dossier.for_each_paper(add); });
  write("report.json", [&](const auto& add) { add(report_json); });
  write("events", [&](const auto& add) { std::ranges::for_each(events, add, &Entry::leaf_data); });
  contents_sha256_ = write_member(folder_ / "SHA256SUMS", sums);
}

std::filesystem::path PackWriter::finish(std::span<const Entry> events, const std::string& checkpoint,
                                         std::uint64_t tree_size, const proof::Subtrees& subtrees) {
  std::string proofs;
  for (const Entry& event : events) {
    proofs += proof_line(event.leaf, proof::prove_inclusion(event.leaf, tree_size, subtrees));
  }
  write_member(folder_ / "export", events.back().leaf_data());
  write_member(folder_ / "proofs", proofs);
  write_member(folder_ / "checkpoint", checkpoint);
  write_zip(folder_ / "pack.zip", folder_, kMembers);
  return folder_ / "pack.zip";
}

VerifiedPack verify_pack(const std::filesystem::path& pack, const proof::VerifierKey& key) {
  try {
    PackedDossier dossier(pack);
    return verify(dossier, key);
  } catch (const Discrepancy&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw Discrepancy(fmt::format("The pack cannot be read: {}.", error.what()));
  }
}

}  // namespace lazaret::quarantine
