#include "quarantine/review.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "batch/import/repeat_guard.h"
#include "quarantine/decisions.h"
#include "store/locks.h"

namespace lazaret::quarantine {
namespace {

using v1::Rejection;
namespace code = imports::code;

v1::Effect unless_empty(v1::Effect effect, std::string_view what) {
  if (effect.records() == 0) throw Refusal(Refusal::kNotFound, fmt::format("No {} matches.", what));
  return effect;
}

// A record that is written off for a fault of its own must be known when it is sent again.
void remember_write_offs(Desk& desk, std::span<const FoundCase> cases) {
  // A repeat is written off on the strength of another manifest's rows, which must not be reversed meanwhile.
  const auto is_repeat = [](const Case& one) {
    return one.has_problem(code::kPossibleRepeat) || one.has_problem(code::kDuplicateKey);
  };
  if (std::ranges::any_of(cases, is_repeat)) {
    lock(desk.transaction(), store::LockSpace::kRepeats, desk.manifest().target_id);
  }
  if (!desk.manifest().fingerprinted) return;
  std::deque<imports::Item> items;
  std::vector<const imports::Row*> rows;
  for (const Case& one : cases) {
    if (one.state() != Rejection::WRITTEN_OFF || is_repeat(one) || one.has_problem(code::kGroupHeld)) {
      continue;
    }
    desk.reader().read(one, {}, 0, items.emplace_back());
    rows.push_back(&items.back().value);
  }
  if (rows.empty()) return;
  const imports::RepeatGuard guard(desk.transaction(), desk.manifest(), *desk.reader().recipe());
  guard.take_turn(desk.transaction());
  guard.remember(desk.transaction(), rows);
}

}  // namespace

v1::Effect approve(Desk& desk, const v1::DecideRequest& request) {
  if (!request.validate_only() && request.etag().empty()) {
    throw Refusal(
        Refusal::kInvalidRequest,
        "An approval needs the etag of what the approver was shown. Call with validate_only first.");
  }
  if (!request.reason().empty()) require_reason(request.reason(), "An approval");
  Action action{"approved", request.reason(), {Rejection::PROPOSED}, {Rejection::PROPOSED}, request.etag()};
  action.decide = [&](const Case& one) {
    v1::Revision next = one.standing;
    next.set_self_approved(std::ranges::count(next.proposers(), desk.clerk().actor.name) > 0);
    if (next.self_approved() && !desk.clerk().may_approve_own_work) {
      throw Refusal(Refusal::kOwnWork,
                    fmt::format("You proposed line {}, or a part of it, so a second person must approve it.",
                                one.line()));
    }
    next.set_state(one.find_change(v1::Change::WRITE_OFF) != nullptr ? Rejection::WRITTEN_OFF
                                                                     : Rejection::APPROVED);
    next.set_ever_approved(true);
    return next;
  };
  action.before_saving = [&](std::span<const FoundCase> cases, audit::Event& event) {
    remember_write_offs(desk, cases);
    event.detail["written_off"] =
        std::to_string(std::ranges::count(cases, Rejection::WRITTEN_OFF, &Case::state));
    if (std::ranges::any_of(cases, [](const Case& one) { return one.standing.self_approved(); })) {
      event.detail["self_approved"] = "true";
      mark_self_approved(desk.transaction(), desk.manifest().id);
    }
  };
  return unless_empty(desk.act(request.selection(), action, !request.validate_only()), "proposal");
}

v1::Effect decline(Desk& desk, const v1::DecideRequest& request) {
  if (!request.validate_only()) require_reason(request.reason(), "Declining");
  Action action{"declined",
                request.reason(),
                {Rejection::PROPOSED},
                {Rejection::PROPOSED, Rejection::APPROVED},
                request.etag()};
  action.decide = [](const Case& one) {
    v1::Revision next = one.standing;
    next.set_state(Rejection::OPEN);
    next.clear_changes();
    next.clear_proposers();
    next.clear_reason();
    describe_as_it_came(one.record, next);
    return next;
  };
  return unless_empty(desk.act(request.selection(), action, !request.validate_only()), "proposal");
}

v1::Effect annotate(Desk& desk, const v1::AnnotateRequest& request) {
  if (!request.has_assignee()) require_reason(request.comment(), "A comment");
  auto any_state = kUnresolved;
  any_state.insert(any_state.end(), {Rejection::REPROCESSED, Rejection::WRITTEN_OFF});
  Action action{request.has_assignee() ? "assigned" : "commented", request.comment(), kUnresolved, any_state};
  action.decide = [&](const Case& one) {
    v1::Revision next = one.standing;
    if (request.has_assignee()) next.set_assignee(request.assignee());
    return next;
  };
  action.before_saving = [&](auto, audit::Event& event) {
    if (request.has_assignee()) event.detail["assignee"] = request.assignee();
  };
  return unless_empty(desk.act(request.selection(), action, true), "rejection");
}

}  // namespace lazaret::quarantine
