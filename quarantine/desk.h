// What every action on a manifest's cases has in common. It locks the manifest, checks that it is open for
// work, and applies the action to a selection: to all of it or, if anything throws, to none.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "quarantine/case_reader.h"

namespace lazaret::quarantine {

struct Clerk {
  audit::Actor actor;
  bool may_approve_own_work = false;  // --single-operator
};

struct Action {
  std::string name;  // of its revisions and events: proposed, approved...
  std::string note;
  std::vector<State> states_for_all;    // that a selection of `all` takes, unless its filter names some
  std::vector<State> states_for_lines;  // that it can apply to at all
  std::string etag;                     // if not empty, what the selection must be

  // The case's next standing, or none to pass it over. Throws a Refusal to refuse the whole action.
  std::function<std::optional<v1::Revision>(const Case&)> decide;

  // Called with each batch of revised cases, before it is saved with this event.
  std::function<void(std::span<const FoundCase>, audit::Event&)> before_saving = [](auto, auto&) {};
};

// With validate_only, the caller does the same and then rolls back.
class Desk {
 public:
  // Throws a Refusal unless the manifest is COMPLETED, and neither signed off nor reversed.
  Desk(store::Transaction& transaction, ManifestId manifest, Clerk clerk);

  store::Transaction& transaction() const { return transaction_; }
  const Manifest& manifest() const { return manifest_; }
  const Clerk& clerk() const { return clerk_; }
  CaseReader& reader() { return reader_; }
  Reviser& reviser() { return reviser_; }

  // Nothing is stored unless `save` is set.
  v1::Effect act(const v1::Selection& selection, const Action& action, bool save);

 private:
  store::Transaction& transaction_;
  const Manifest manifest_;
  const Clerk clerk_;
  CaseReader reader_;
  Reviser reviser_;
};

// Throws a Refusal (kWrongState) unless the case is in one of `states`.
void require_state(const Case& one, const std::vector<State>& states, std::string_view action);

[[noreturn]] void refuse_stale(std::string_view what);

// Throws a Refusal if `reason` is blank or very long.
void require_reason(const std::string& reason, std::string_view action);

}  // namespace lazaret::quarantine
