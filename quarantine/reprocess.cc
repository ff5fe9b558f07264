#include "quarantine/reprocess.h"

#include <algorithm>
#include <set>

#include "batch/import/row_writer.h"

namespace lazaret::quarantine {
namespace {

using v1::Rejection;
namespace code = imports::code;
using Journal = std::span<FoundCase>;

constexpr const char* kCandidates =
    "state = 'APPROVED' or journal is not null or (state = 'OPEN' and codes <@ "
    "'{FOREIGN_KEY,TRIGGER_REFUSED}')";

bool has_only(const Case& one, std::string_view problem) {
  return one.standing.problems_size() == 1 && one.has_problem(problem);
}

bool is_held(const Case& one) { return one.state() == Rejection::OPEN && has_only(one, code::kGroupHeld); }

bool wants_loading(const Case& one) {
  const bool may_retry = !one.standing.ever_approved() &&
                         (has_only(one, code::kForeignKey) || has_only(one, code::kTriggerRefused));
  return one.state() == Rejection::APPROVED || (one.state() == Rejection::OPEN && may_retry);
}

// Writing off one of its records mends a journal only where the rest can be shown to balance. Otherwise the
// rest would load as a part of a journal, so each needs an approval of its own.
bool is_ready(Journal journal, bool must_balance, bool was_mended) {
  const bool lost_a_record = std::ranges::count(journal, Rejection::WRITTEN_OFF, &Case::state) > 0;
  const auto goes_along = [&](const Case& one) {
    return one.is_resolved() || wants_loading(one) || (is_held(one) && (must_balance || !lost_a_record));
  };
  return std::ranges::all_of(journal, goes_along) &&
         (lost_a_record || was_mended || std::ranges::any_of(journal, wants_loading));
}

bool is_same_trouble(const Problems& before, const std::vector<v1::Problem>& now) {
  return std::ranges::equal(before, now, [](const auto& one, const auto& other) {
    return one.code() == other.code() && one.message() == other.message();
  });
}

class Reprocessor {
 public:
  explicit Reprocessor(Desk& desk) : desk_(desk) {}

  // Returns how many it has dealt with. Unless these are the last cases, their last journal may go on in the
  // next.
  std::size_t take(Journal cases, bool are_last) {
    for (const Case& one : cases) {
      if (one.state() == Rejection::APPROVED) mended_.insert(one.record.journal_line());
    }
    std::size_t done = 0;
    while (done < cases.size()) {
      const auto imported_in = cases[done].record.journal_line();
      const Journal journal =
          cases.subspan(done, imported_in == 0 ? 1 : length_of_journal(cases.subspan(done)));
      if (imported_in != 0 && !are_last && done + journal.size() == cases.size()) break;
      const bool must_balance = imported_in != 0 && desk_.reader().recipe()->definition.balanced;
      if (is_ready(journal, must_balance, imported_in != 0 && mended_.contains(imported_in))) queue(journal);
      done += journal.size();
    }
    load();
    return done;
  }

 private:
  // A correction may have moved a record to the journal beside it. One that names none stays with all of its
  // own.
  std::size_t length_of_journal(Journal cases) {
    std::string name;
    bool is_adrift = false;
    imports::Item item;
    for (std::size_t index = 0; index < cases.size(); ++index) {
      const Case& one = cases[index];
      const Changes changes = one.state() == Rejection::PROPOSED ? Changes() : one.standing.changes();
      desk_.reader().read(one, changes, CaseReader::version_for(changes), item);
      const bool is_named = !item.value.group.empty() && !item.value.group_is_doubtful;
      const bool came_together =
          index == 0 || one.record.journal_line() == cases[index - 1].record.journal_line();
      if (is_named && !name.empty() && !is_adrift ? item.value.group != name : !came_together) return index;
      is_adrift = !is_named && (is_adrift || item.fate == batch::Fate::kSkip);
      if (is_named) name = item.value.group;
    }
    return cases.size();
  }

  void queue(Journal journal) {
    int version = 0;
    for (const Case& one : journal) {
      version = std::max(version, CaseReader::version_for(one.standing.changes()));
    }
    if (version != version_) load();
    version_ = version;
    for (Case& one : journal) {
      if (one.is_resolved()) continue;
      queued_.push_back(&one);
      journals_.push_back(one.record.journal_line() != 0 ? journal.front().line() : 0);
    }
  }

  void load() {
    if (queued_.empty()) return;
    std::vector<imports::Item> items(queued_.size());
    std::vector<imports::Item> originals(queued_.size());
    for (std::size_t index = 0; index < queued_.size(); ++index) {
      const Case& one = *queued_[index];
      desk_.reader().read(one, one.standing.changes(), version_, items[index]);
      desk_.reader().read(one, {}, version_, originals[index]);
      items[index].value.as_it_came = &originals[index].value;
      items[index].value.journal = journals_[index];
      items[index].value.vouched_for = one.find_change(v1::Change::NOT_A_REPEAT) != nullptr;
    }

    audit::Event event{"reprocessed"};
    batch::Commit commit{desk_.transaction(), event};
    imports::RowWriter writer(desk_.transaction(), desk_.manifest(), desk_.reader().recipe(version_),
                              imports::Posting::kReprocess);
    writer.prepare(items);
    writer.write(commit, items);
    for (std::size_t index = 0; index < queued_.size(); ++index) record_result(*queued_[index], items[index]);
    event.detail["loaded"] =
        std::to_string(std::ranges::count(items, batch::Fate::kWrite, &imports::Item::fate));
    desk_.reviser().save(std::move(event));
    queued_.clear();
    journals_.clear();
  }

  void record_result(Case& one, const imports::Item& item) {
    v1::Revision next = one.standing;
    const auto& problems = item.value.problems;
    if (item.fate == batch::Fate::kWrite) {
      next.set_state(Rejection::REPROCESSED);
      describe_as_read(item.value, desk_.manifest().layout(), next);
      return desk_.reviser().revise(one, std::move(next), "reprocessed", "");
    }
    // A good record that waits for another of its journal keeps its approval.
    const bool is_anothers_fault = problems[0].code() == code::kGroupHeld && problems[0].shape().empty();
    if (one.state() == Rejection::APPROVED ? is_anothers_fault : is_same_trouble(next.problems(), problems)) {
      return;
    }
    next.set_state(Rejection::OPEN);
    next.mutable_problems()->Assign(problems.begin(), problems.end());
    desk_.reviser().revise(one, std::move(next), "refused_again", "");
  }

  Desk& desk_;
  int version_ = 0;
  std::vector<Case*> queued_;
  std::vector<std::int64_t> journals_;  // of each of them
  std::set<std::int64_t> mended_;       // journals, as they were imported, that have an approved correction
};

}  // namespace

void reprocess(Desk& desk) {
  Reprocessor reprocessor(desk);
  CaseQuery query{.manifest = desk.manifest().id, .condition = kCandidates};
  std::vector<FoundCase> pending;
  for_each_page(desk.transaction(), query, [&](std::vector<FoundCase>& page) {
    std::ranges::move(page, std::back_inserter(pending));
    pending.erase(pending.begin(),
                  pending.begin() + static_cast<std::ptrdiff_t>(reprocessor.take(pending, false)));
  });
  reprocessor.take(pending, true);
}

}  // namespace lazaret::quarantine
