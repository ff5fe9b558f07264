#include "quarantine/evidence/case.h"

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/delimited_message_util.h>

#include <algorithm>
#include <stdexcept>

namespace lazaret::quarantine {
namespace {

using formats::Decimal;
using ledger::Bucket;
namespace protobuf = google::protobuf;

bool decode_problems(const std::string& bytes, Problems& problems) {
  protobuf::io::ArrayInputStream stream(bytes.data(), static_cast<int>(bytes.size()));
  bool at_end = false;
  while (protobuf::util::ParseDelimitedFromZeroCopyStream(problems.Add(), &stream, &at_end)) {
  }
  problems.RemoveLast();
  return at_end;
}

}  // namespace

Case Case::from(v1::RejectedRecord record, std::optional<std::string_view> latest) {
  Case result{std::move(record), {}};
  v1::Revision& standing = result.standing;
  const bool is_whole = latest ? standing.ParseFromArray(latest->data(), static_cast<int>(latest->size()))
                               : decode_problems(result.record.problems(), *standing.mutable_problems());
  if (!is_whole || standing.problems().empty()) {
    throw std::runtime_error("the stored rejection of line " + std::to_string(result.line()) + " is damaged");
  }
  if (!latest) {
    standing.set_state(v1::Rejection::OPEN);
    describe_as_it_came(result.record, standing);
  }
  return result;
}

bool Case::has_problem(std::string_view code) const {
  return std::ranges::find(standing.problems(), code, &v1::Problem::code) != standing.problems().end();
}

const v1::Change* Case::find_change(v1::Change::Kind kind) const {
  const auto found = std::ranges::find(standing.changes(), kind, &v1::Change::kind);
  return found != standing.changes().end() ? &*found : nullptr;
}

std::string Case::cause() const {
  const v1::Problem& first = standing.problems(0);
  std::string id = first.code() + ':' + first.field() + ':' + first.shape();
  while (id.ends_with(':') && first.shape().empty()) id.pop_back();
  return id;
}

std::vector<std::string> Case::codes() const {
  std::vector<std::string> codes;
  for (const auto& problem : standing.problems()) codes.push_back(problem.code());
  return codes;
}

std::vector<std::string> Case::fields() const {
  std::vector<std::string> fields;
  for (const auto& problem : standing.problems()) fields.push_back(problem.field());
  return fields;
}

void Case::add_to(ledger::Tally& tally, int times) const {
  const auto received = Decimal::parse(record.amount());
  switch (state()) {
    case v1::Rejection::REPROCESSED: {
      const auto loaded = Decimal::parse(standing.amount());
      tally.at(Bucket::kReprocessed, record.has_currency() ? record.currency() : standing.currency())
          .add(received ? received : loaded, times);
      return tally.at(Bucket::kCorrected, standing.currency()).add(loaded, times);
    }
    case v1::Rejection::WRITTEN_OFF:
      return tally.at(Bucket::kWrittenOff, record.currency()).add(received, times);
    case v1::Rejection::APPROVED:
      return tally.at(Bucket::kApproved, record.currency(), cause()).add(received, times);
    case v1::Rejection::PROPOSED:
      return tally.at(Bucket::kProposed, record.currency(), cause()).add(received, times);
    default: return tally.at(Bucket::kOpen, record.currency(), cause()).add(received, times);
  }
}

void describe_as_it_came(const v1::RejectedRecord& record, v1::Revision& revision) {
  revision.set_key(record.key());
  revision.set_amount(record.amount());
  revision.set_currency(record.currency());
}

std::string encode_problems(std::span<const v1::Problem> problems) {
  std::string bytes;
  {
    protobuf::io::StringOutputStream stream(&bytes);
    for (const auto& problem : problems) protobuf::util::SerializeDelimitedToZeroCopyStream(problem, &stream);
  }
  return bytes;
}

void add_to_digest(proof::Sha256& digest, const v1::RejectedRecord& record) {
  digest.add_field(record.line())
      .add_field(record.journal_line())
      .add_field(record.key())
      .add_field(record.amount());
  digest.add_field(record.has_currency() ? 1 : 0)
      .add_field(record.currency())
      .add_field(record.raw())
      .add_field(record.problems());
}

void add_to_digest(proof::Sha256& digest, std::int64_t line, std::string_view revision_body) {
  digest.add_field(line).add_field(revision_body);
}

}  // namespace lazaret::quarantine
