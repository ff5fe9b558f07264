#include "quarantine/proposals.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "batch/formats/limits.h"
#include "batch/formats/text.h"

namespace lazaret::quarantine {
namespace {

using v1::Change;
using v1::Rejection;

constexpr int kMaxCorrectionsAtOnce = 10'000;
constexpr std::size_t kMaxCorrectionBytes = 256 << 10;

const std::vector<State> kCorrectable = {Rejection::OPEN, Rejection::PROPOSED, Rejection::APPROVED,
                                         Rejection::WRITTEN_OFF};

class InvalidCorrection : public Refusal {
 public:
  InvalidCorrection(const std::string& why, std::vector<v1::Problem> problems)
      : Refusal(kInvalidCorrection, why), problems_(std::move(problems)) {}
  const std::vector<v1::Problem>& problems() const { return problems_; }

 private:
  std::vector<v1::Problem> problems_;
};

bool has_kind(const Changes& changes, Change::Kind kind) {
  return std::ranges::count(changes, kind, &Change::kind) > 0;
}

// Checks what can be checked without a record, and puts each change in the form in which it is stored.
Changes prepare(Desk& desk, Changes changes) {
  if (has_kind(changes, Change::WRITE_OFF) && changes.size() > 1) {
    throw Refusal(Refusal::kInvalidRequest, "A write-off goes with no other change.");
  }
  const int version =
      has_kind(changes, Change::REREAD) ? desk.reader().pin_newest_definition(desk.clerk().actor) : 0;
  for (Change& change : changes) {
    if (change.kind() == Change::KIND_UNSPECIFIED || !Change::Kind_IsValid(change.kind())) {
      throw Refusal(Refusal::kInvalidRequest, "A change needs a kind.");
    }
    if (change.value().find('\0') != std::string::npos) {
      throw Refusal(Refusal::kInvalidCorrection, "A value may not hold a NUL character.");
    }
    const bool is_of_a_field = change.kind() == Change::SET || change.kind() == Change::FORMAT;
    change.set_field(is_of_a_field ? desk.reader().field_named(change.field(), version) : "");
    if (!is_of_a_field && change.kind() != Change::REPLACE) {
      change.set_value(change.kind() == Change::REREAD ? std::to_string(version) : "");
    }
    change.clear_proposers();
    change.add_proposers(desk.clerk().actor.name);
  }
  return changes;
}

// A change replaces an earlier one of the same thing. If it only repeats it, the earlier proposer's survives
// too.
void merge(Changes& changes, const Changes& additions) {
  for (Change addition : additions) {
    for (auto earlier = changes.begin(); earlier != changes.end();) {
      const bool is_same_thing = addition.field().empty() ? earlier->kind() == addition.kind()
                                                          : earlier->field() == addition.field();
      if (is_same_thing && earlier->kind() == addition.kind() && earlier->value() == addition.value()) {
        for (const auto& name : earlier->proposers()) {
          if (std::ranges::count(addition.proposers(), name) == 0) addition.add_proposers(name);
        }
      }
      const bool is_wiped = addition.kind() == Change::REPLACE && earlier->kind() == Change::SET &&
                            std::ranges::count(additions, earlier->field(), &Change::field) == 0;
      earlier = is_same_thing || is_wiped ? changes.erase(earlier) : earlier + 1;
    }
    *changes.Add() = std::move(addition);
  }
}

v1::Revision next_standing(Desk& desk, const Case& one, const Changes& additions, const std::string& reason) {
  const bool is_write_off = has_kind(additions, Change::WRITE_OFF);
  v1::Revision next = one.standing;
  if (is_write_off || one.find_change(Change::WRITE_OFF) != nullptr) next.clear_changes();
  merge(*next.mutable_changes(), additions);
  if (next.ByteSizeLong() > kMaxCorrectionBytes) {
    throw Refusal(Refusal::kInvalidCorrection, "A record's changes may be at most 256 KiB.");
  }
  next.set_state(Rejection::PROPOSED);
  next.set_reason(reason);

  std::set<std::string> proposers = {desk.clerk().actor.name};
  for (const Change& change : next.changes()) {
    proposers.insert(change.proposers().begin(), change.proposers().end());
  }
  // Proposing a record as it stands is a proposal too, and it survives until something is changed.
  if (additions.empty() && one.state() == Rejection::PROPOSED) {
    proposers.insert(one.standing.proposers().begin(), one.standing.proposers().end());
  }
  next.mutable_proposers()->Assign(proposers.begin(), proposers.end());

  // Undoing a write-off need not mend the record at the same time.
  if (is_write_off || (one.state() == Rejection::WRITTEN_OFF && additions.empty())) {
    describe_as_it_came(one.record, next);
    return next;
  }
  imports::Item item;
  desk.reader().read(one, next.changes(), CaseReader::version_for(next.changes()), item);
  if (item.fate == batch::Fate::kSkip) {
    std::string why = "The record would still be rejected, so nothing was proposed:";
    for (const auto& problem : item.value.problems) why += "\n  " + problem.message();
    throw InvalidCorrection(why, std::move(item.value.problems));
  }
  describe_as_read(item.value, desk.manifest().layout(), next);
  return next;
}

void propose_one(Desk& desk, Case* one, const v1::SubmitCorrectionsRequest::Correction& correction,
                 const std::string& reason, v1::SubmitCorrectionsResponse::Result& result) {
  const auto etag = [&] { return Etag(desk.manifest().id).add(*one).finish(); };
  try {
    if (one == nullptr) {
      throw Refusal(Refusal::kNotFound, fmt::format("Line {} is not a rejection.", correction.line()));
    }
    if (!correction.etag().empty() && correction.etag() != etag()) {
      refuse_stale(fmt::format("Line {} has", one->line()));
    }
    require_reason(reason, "A correction");
    const Changes changes = prepare(desk, correction.changes());
    require_state(*one, has_kind(changes, Change::WRITE_OFF) ? kUnresolved : kCorrectable, "proposed");
    desk.reviser().revise(*one, next_standing(desk, *one, changes, reason), "proposed", reason);
    result.set_proposed(true);
  } catch (const Refusal& refusal) {
    result.set_error_reason(refusal.reason_name());
    result.set_message(formats::excerpt(refusal.what(), 300));
    if (const auto* invalid = dynamic_cast<const InvalidCorrection*>(&refusal)) {
      *result.add_problems() = invalid->problems()[0];
    }
  }
  if (one != nullptr) result.set_etag(etag());
}

}  // namespace

v1::Effect propose(Desk& desk, const v1::ProposeRequest& request) {
  const Changes changes = prepare(desk, request.changes());
  const bool is_write_off = has_kind(changes, Change::WRITE_OFF);
  if (!request.validate_only()) {
    require_reason(request.reason(), is_write_off ? "A write-off" : "A correction");
  }
  v1::Selection selection = request.selection();
  const bool is_bulk = selection.all();
  if (is_bulk && has_kind(changes, Change::NOT_A_REPEAT) && selection.filter().code().empty()) {
    selection.mutable_filter()->set_code(imports::code::kPossibleRepeat);
  }

  // In bulk, nobody's pending work is undone in passing: a write-off takes only what is open, and a
  // correction leaves alone what is to be written off.
  Action action{"proposed", request.reason(), is_write_off ? std::vector{Rejection::OPEN} : kUnresolved,
                is_write_off ? kUnresolved : kCorrectable, request.etag()};
  action.decide = [&](const Case& one) -> std::optional<v1::Revision> {
    const bool differs = one.has_problem(imports::code::kDuplicateKey) &&
                         one.standing.problems(0).shape() == imports::kDiffers;
    if (is_bulk && (is_write_off ? differs && selection.filter().cause().empty()
                                 : one.find_change(Change::WRITE_OFF) != nullptr)) {
      return std::nullopt;
    }
    return next_standing(desk, one, changes, request.reason());
  };
  action.before_saving = [&](auto, audit::Event& event) {
    event.detail["kind"] = is_write_off ? "write-off" : "correction";
  };
  v1::Effect effect = desk.act(selection, action, !request.validate_only());
  if (effect.records() > 0) return effect;
  throw Refusal(Refusal::kNotFound,
                is_write_off && effect.left_out() > 0
                    ? "All that match are duplicates that differ from the row in the table, and may be "
                      "payments of their own. To write them off, name their cause (--cause) or their lines."
                    : "No rejection matches that is in a state for this.");
}

void submit_corrections(Desk& desk, const v1::SubmitCorrectionsRequest& request,
                        v1::SubmitCorrectionsResponse& response) {
  if (request.corrections_size() > kMaxCorrectionsAtOnce) {
    throw Refusal(Refusal::kInvalidRequest,
                  fmt::format("One call takes at most {} corrections.", kMaxCorrectionsAtOnce));
  }
  std::map<std::int64_t,
           std::pair<const v1::SubmitCorrectionsRequest::Correction*, v1::SubmitCorrectionsResponse::Result*>>
      by_line;
  CaseQuery query{desk.manifest().id};
  for (const auto& correction : request.corrections()) {
    auto& result = *response.add_results();
    result.set_line(correction.line());
    query.filter.add_lines(correction.line());
    if (by_line.try_emplace(correction.line(), &correction, &result).second) continue;
    result.set_error_reason("INVALID_REQUEST");
    result.set_message(
        fmt::format("Line {} is given more than once. Only the first counts.", correction.line()));
  }

  const auto settle = [&](std::int64_t line, Case* one) {
    const auto [correction, result] = by_line.extract(line).mapped();
    propose_one(desk, one, *correction,
                correction->reason().empty() ? request.reason() : correction->reason(), *result);
  };
  while (!by_line.empty()) {
    auto cases = next_cases(desk.transaction(), query);
    if (cases.empty()) break;
    for (Case& one : cases) settle(one.line(), &one);
    request.validate_only()
        ? desk.reviser().discard()
        : desk.reviser().save({"proposed", {}, {{"kind", "correction"}, {"reason", request.reason()}}});
  }
  while (!by_line.empty()) settle(by_line.begin()->first, nullptr);
}

}  // namespace lazaret::quarantine
