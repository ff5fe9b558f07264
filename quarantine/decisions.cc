#include "quarantine/decisions.h"

#include <fmt/format.h>

#include "batch/engine/job_repository.h"

namespace lazaret::quarantine {
namespace {

template <class Message>
Message parse_stored(const std::string& bytes) {
  Message message;
  if (!message.ParseFromString(bytes)) throw Refusal(Refusal::kDamagedData, "A stored decision is damaged.");
  return message;
}

}  // namespace

Decisions load_decisions(store::Sql& sql, ManifestId manifest) {
  return load_decisions(sql, {&manifest, 1})[manifest];
}

std::map<ManifestId, Decisions> load_decisions(store::Sql& sql, std::span<const ManifestId> manifests) {
  std::map<ManifestId, Decisions> found;
  for (const auto row : sql.exec(R"(
           select action, body, manifest_id from lazaret.decision
           where manifest_id = any ($1) order by event_id)",
                                 batch::numbers_of(manifests))) {
    Decisions& decisions = found[row.get<ManifestId>(2)];
    const auto action = row.text(0);
    auto& slot = action == "signed_off" ? decisions.sign_off
                 : action == "reversed" ? decisions.reversal
                                        : decisions.reversal_proposal;
    slot = action == "reversal_declined" ? std::nullopt
                                         : std::optional(parse_stored<v1::Decision>(row.bytes(1)));
  }
  return found;
}

Manifest::Standing standing_of(bool is_signed_off, bool is_reversal_proposed, bool is_reversed) {
  using enum Manifest::Standing;
  return is_reversed            ? kReversed
         : is_reversal_proposed ? kReversalProposed
         : is_signed_off        ? kSignedOff
                                : kOpen;
}

void record_decision(store::Transaction& transaction, const audit::Actor& actor, audit::Event event,
                     const std::string& reason, bool self_approved, const v1::Report* report) {
  const ManifestId manifest{event.subject.value()};
  v1::Decision decision;
  decision.set_actor(actor.name);
  decision.set_token_issuer(actor.token_issuer);
  *decision.mutable_time() = imports::database_time(transaction);
  decision.set_reason(reason);
  decision.set_self_approved(self_approved);
  std::optional<store::Bytes> report_bytes;
  if (report != nullptr) {
    report_bytes = {report->SerializeAsString()};
    decision.set_report_sha256(event.detail["report_sha256"] = proof::sha256_hex(report_bytes->value));
  }
  store::Bytes body{decision.SerializeAsString()};
  event.detail["paper_sha256"] = proof::sha256_hex(body.value);
  if (!reason.empty()) event.detail["reason"] = reason;
  if (self_approved) event.detail["self_approved"] = "true";
  if (self_approved) mark_self_approved(transaction, manifest);
  transaction.exec("insert into lazaret.decision values ($1, $2, $3, $4, $5)", manifest,
                   audit::append(transaction, actor, event), event.action, std::move(body), report_bytes);

  const Decisions now = load_decisions(transaction, manifest);
  transaction.exec("update lazaret.manifest set standing = $2 where id = $1", manifest,
                   name_of(standing_of(now.sign_off.has_value(), now.reversal_proposal.has_value(),
                                       now.reversal.has_value())));
}

v1::Report load_signed_report(store::Sql& sql, ManifestId manifest) {
  const auto rows = sql.exec(
      "select report, body from lazaret.decision where manifest_id = $1 and action = 'signed_off'", manifest);
  if (rows.empty()) {
    throw Refusal(Refusal::kNotFound,
                  fmt::format("Manifest {} has not been signed off.", batch::number_of(manifest)));
  }
  auto report = parse_stored<v1::Report>(rows[0].bytes(0));
  *report.mutable_sign_off() = parse_stored<v1::Decision>(rows[0].bytes(1));
  return report;
}

void mark_self_approved(store::Transaction& transaction, ManifestId manifest) {
  transaction.exec("update lazaret.manifest set self_approved = true where id = $1", manifest);
}

}  // namespace lazaret::quarantine
