#include "quarantine/desk.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "batch/engine/job_repository.h"
#include "batch/formats/text.h"
#include "quarantine/decisions.h"
#include "quarantine/listing.h"

namespace lazaret::quarantine {
namespace {

using formats::Decimal;

constexpr int kMaxExamples = 20;
constexpr std::size_t kMaxExampleBytes = 16 << 10;
constexpr std::size_t kMaxReasonBytes = 2000;

class Sums {
 public:
  void add(const std::string& currency, const std::string& amount, bool subtract = false) {
    if (const auto value = Decimal::parse(amount)) sums_[currency] += subtract ? -*value : *value;
  }
  void write(google::protobuf::RepeatedPtrField<v1::Money>& out, int scale) const {
    for (const auto& [currency, sum] : sums_) {
      v1::Money& money = *out.Add();
      money.set_currency(currency);
      money.set_amount(sum.text(scale));
    }
  }

 private:
  std::map<std::string, Decimal> sums_;
};

class EffectTotals {
 public:
  void add(const Case& after) {
    ++records_;
    received_.add(after.record.currency(), after.record.amount());
    if (after.find_change(v1::Change::WRITE_OFF) != nullptr) {
      ++write_offs_;
      return written_off_.add(after.record.currency(), after.record.amount());
    }
    change_.add(after.standing.currency(), after.standing.amount());
    change_.add(after.record.currency(), after.record.amount(), true);
  }

  void write(v1::Effect& effect, int scale) const {
    effect.set_records(records_);
    effect.set_write_offs(write_offs_);
    received_.write(*effect.mutable_amounts(), scale);
    change_.write(*effect.mutable_change(), scale);
    written_off_.write(*effect.mutable_written_off(), scale);
  }

 private:
  std::int64_t records_ = 0;
  std::int64_t write_offs_ = 0;
  Sums received_;
  Sums change_;
  Sums written_off_;
};

CaseQuery query_for(ManifestId manifest, const v1::Selection& selection, const Action& action) {
  if (selection.all() == !selection.filter().lines().empty()) {
    throw Refusal(Refusal::kInvalidRequest, "Select records by their lines, or all of them.");
  }
  CaseQuery query{manifest, {}, selection.filter()};
  if (selection.all() && query.filter.states().empty()) {
    query.filter.mutable_states()->Add(action.states_for_all.begin(), action.states_for_all.end());
  }
  return query;
}

}  // namespace

void require_state(const Case& one, const std::vector<State>& states, std::string_view action) {
  if (std::ranges::count(states, one.state()) > 0) return;
  throw Refusal(Refusal::kWrongState, fmt::format("Line {} is {}, so it cannot be {}.", one.line(),
                                                  v1::Rejection::State_Name(one.state()), action));
}

void refuse_stale(std::string_view what) {
  throw Refusal(Refusal::kStaleEtag,
                fmt::format("{} changed since you looked. Look again, and then decide.", what));
}

void require_reason(const std::string& reason, std::string_view action) {
  if (formats::trim(reason).empty()) {
    throw Refusal(Refusal::kInvalidRequest, fmt::format("{} needs a reason.", action));
  }
  if (reason.size() > kMaxReasonBytes) {
    throw Refusal(Refusal::kInvalidRequest, "A reason or a comment may be at most 2,000 bytes.");
  }
}

Desk::Desk(store::Transaction& transaction, ManifestId manifest, Clerk clerk)
    : transaction_(transaction),
      manifest_(imports::lock_manifest(transaction, manifest)),
      clerk_(std::move(clerk)),
      reader_(transaction, manifest_),
      reviser_(transaction, manifest, clerk_.actor) {
  const auto refuse = [&](std::string_view why) {
    throw Refusal(Refusal::kWrongState, fmt::format("Manifest {} {}.", manifest_.number(), why));
  };
  if (manifest_.standing == Manifest::Standing::kReversed) {
    refuse("was reversed, so nothing more can be done with it");
  }
  if (manifest_.standing != Manifest::Standing::kOpen && load_decisions(transaction, manifest).sign_off) {
    refuse("is signed off, and frozen");
  }
  if (const auto status = batch::JobRepository(transaction).instance(manifest).status;
      status != batch::Status::kCompleted) {
    refuse(fmt::format("is {}. This needs its import to be COMPLETED", name_of(status)));
  }
}

v1::Effect Desk::act(const v1::Selection& selection, const Action& action, bool save) {
  CaseQuery query = query_for(manifest_.id, selection, action);
  std::set<std::int64_t> unseen(query.filter.lines().begin(), query.filter.lines().end());
  const bool is_one_line = unseen.size() == 1;
  v1::Effect effect;
  EffectTotals totals;
  Etag etag(manifest_.id);
  std::vector<FoundCase> examples;

  for_each_page(transaction_, query, [&](std::vector<FoundCase>& cases) {
    std::vector<FoundCase> revised;
    for (FoundCase& one : cases) {
      if (!reader_.matches(one, query.filter.where())) continue;
      unseen.erase(one.line());
      if (is_one_line && !action.etag.empty() && action.etag != Etag(manifest_.id).add(one).finish()) {
        refuse_stale(fmt::format("Line {} has", one.line()));
      }
      require_state(one, action.states_for_lines, action.name);
      auto next = action.decide(one);
      effect.set_left_out(effect.left_out() + (next ? 0 : 1));
      if (!next) continue;
      etag.add(one);
      reviser_.revise(one, std::move(*next), action.name, action.note);
      totals.add(one);
      if (examples.size() < kMaxExamples && one.record.raw().size() < kMaxExampleBytes) {
        examples.push_back(one);
      }
      revised.push_back(std::move(one));
    }
    audit::Event event{action.name};
    if (!action.note.empty()) event.detail["reason"] = action.note;
    if (save) action.before_saving(revised, event);
    save ? reviser_.save(std::move(event)) : reviser_.discard();
  });

  if (!unseen.empty()) {
    throw Refusal(Refusal::kNotFound,
                  fmt::format("Line {} of manifest {} is not a rejection, or not one that matches.",
                              *unseen.begin(), manifest_.number()));
  }
  effect.set_etag(etag.finish());
  if (!action.etag.empty() && action.etag != effect.etag()) refuse_stale("The selected records have");
  totals.write(effect, manifest_.layout().amount_scale());
  for (auto& example : Presenter(transaction_, manifest_, reader_).present(examples, true)) {
    *effect.add_examples() = std::move(example);
  }
  return effect;
}

}  // namespace lazaret::quarantine
