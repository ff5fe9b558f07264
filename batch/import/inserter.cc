#include "batch/import/inserter.h"

#include <fmt/format.h>

#include <algorithm>

#include "batch/formats/text.h"

namespace lazaret::imports {
namespace {

using store::Diagnosis;
using store::Transaction;

constexpr std::size_t kFirstWindow = 256;
constexpr std::size_t kMaxWindow = 4096;

// PostgreSQL tracks 64 subtransactions that wrote. Past that, every other session slows down.
constexpr int kMaxKeptSavepoints = 24;

// The journals in which no row is ruled out.
template <class IsOut>
std::vector<Item*> journals_without(Items rows, IsOut is_out) {
  std::vector<Item*> rest;
  rest.reserve(rows.size());
  for_each_journal(rows, [&](std::size_t start, std::size_t end) {
    bool stays = true;
    for (std::size_t row = start; row < end; ++row) stays &= !is_out(row);
    if (stays) rest.insert(rest.end(), &rows[start], &rows[start] + (end - start));
  });
  return rest;
}

}  // namespace

// Walks through rows that are known to hold a refusal, writing the good ones as it goes.
class Inserter::Search {
 public:
  Search(Inserter& inserter, Items rows, bool by_journal)
      : inserter_(inserter), rows_(rows), by_journal_(by_journal) {}

  void run(Transaction& transaction) {
    // Rows ahead of an error's line are written again with no savepoint of their own. If the line was
    // misleading that fails, and the search starts over, this time believing nothing that it has not tried.
    for (std::vector<Item*> rest;;) {
      Transaction written = transaction.begin();
      if (walk(written)) return written.commit();
      inserter_.lines_mislead_ = true;
      rest = journals_without(
          rows_, [&](std::size_t row) { return by_journal_ && rows_[row]->fate == batch::Fate::kSkip; });
      std::erase_if(rest, [](const Item* item) { return item->fate == batch::Fate::kSkip; });
      rows_ = rest;
      is_second_try_ = true;
    }
  }

 private:
  std::size_t unit_end(std::size_t start) const {
    return by_journal_ ? journal_end(rows_, start) : start + 1;
  }

  // The end of the last whole unit that ends at or before `limit`. It may be `start`.
  std::size_t units_up_to(std::size_t start, std::size_t limit) const {
    while (start < rows_.size() && unit_end(start) <= limit) start = unit_end(start);
    return start;
  }

  Items slice(std::size_t begin, std::size_t end) const { return rows_.subspan(begin, end - begin); }

  bool walk(Transaction& written) {
    for (std::size_t start = 0, window = kFirstWindow; start < rows_.size();) {
      const std::size_t end = std::max(unit_end(start), units_up_to(start, start + window));
      std::optional<Diagnosis> refusal;
      if (!try_window(written, slice(start, end), refusal)) return false;
      if (!refusal) {
        start = end;
        window = std::min(window * 2, kMaxWindow);
        continue;
      }
      const bool has_line = refusal->copy_line && *refusal->copy_line <= end - start;
      const std::size_t suspect = has_line ? units_up_to(start, start + *refusal->copy_line - 1) : start;
      if (end != unit_end(start) && (!has_line || inserter_.lines_mislead_)) {
        window = has_line ? std::max<std::size_t>(suspect - start, 1) : (end - start) / 2;
        continue;
      }
      if (suspect > start && inserter_.copy(written, slice(start, suspect))) return false;
      start = unit_end(suspect);
      blame(written, slice(suspect, start), *refusal);
      if (has_line) window = kFirstWindow;
    }
    return true;
  }

  // Leaves the rows written, or sets `refusal`. False if `written` has failed.
  bool try_window(Transaction& written, Items window, std::optional<Diagnosis>& refusal) {
    {
      Transaction trial = written.begin();
      refusal = inserter_.copy(trial, window);
      if (refusal) return true;
      if (kept_savepoints_++ < kMaxKeptSavepoints || is_second_try_) {
        trial.commit();
        return true;
      }
    }
    return !inserter_.copy(written, window);
  }

  // Finds every bad row of a journal that was refused. If no row is bad alone, they all are together.
  void blame(Transaction& written, Items journal, const Diagnosis& refusal) {
    if (journal.size() > 1) {
      Transaction discarded = written.begin();
      Search(inserter_, journal, false).run(discarded);
      if (std::ranges::any_of(journal, [](const Item* item) { return item->fate == batch::Fate::kSkip; })) {
        return;
      }
    }
    for (Item* item : journal) inserter_.reject_as_database_says(*item, refusal);
  }

  Inserter& inserter_;
  Items rows_;
  const bool by_journal_;
  int kept_savepoints_ = 0;
  bool is_second_try_ = false;
};

void Inserter::insert(Transaction& transaction, Items rows, Outlook outlook) {
  if (rows.empty()) return;
  std::vector<Objection> objections;
  const auto apply_objections = [&](bool provisional_too) {
    std::size_t depth = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto [constraint, is_provisional] = objections[row];
      if (constraint == nullptr) continue;
      depth = std::max(depth, probes_.depth_of(*constraint));
      if (provisional_too || !is_provisional) probes_.reject_for(*rows[row], *constraint);
    }
    if (outlook == Outlook::kUnknown) probe_depth_ = depth;
  };

  for (std::size_t depth = outlook == Outlook::kLikelyRefused ? probes_.size() : probe_depth_.load();;
       depth = probes_.size()) {
    objections = probes_.run(transaction, rows, depth);
    Transaction attempt = transaction.begin();
    if (!copy(attempt, journals_without(
                           rows, [&](std::size_t row) { return objections[row].constraint != nullptr; }))) {
      attempt.commit();
      return apply_objections(true);
    }
    if (depth == probes_.size()) break;
  }

  // Some row that the probes took to land does not, so who duplicates whom is open again.
  apply_objections(false);
  if (outlook == Outlook::kUnknown) probe_depth_ = probes_.size();
  const auto rest =
      journals_without(rows, [&](std::size_t row) { return rows[row]->fate == batch::Fate::kSkip; });
  Search(*this, rest, true).run(transaction);
}

std::optional<Diagnosis> Inserter::copy(Transaction& transaction, Items rows) const {
  if (rows.empty()) return std::nullopt;
  std::vector<std::string_view> lines;
  lines.reserve(rows.size());
  for (const Item* item : rows) lines.emplace_back(item->value.copy);
  const bool may_drop_rows = recipe_.target.has_before_triggers;
  const auto before = may_drop_rows ? count_inserted(transaction) : 0;
  try {
    transaction.copy(recipe_.target.name, columns_, lines);
  } catch (const store::RowError& error) {
    return error.diagnosis();
  }
  if (may_drop_rows && std::cmp_less(count_inserted(transaction) - before, rows.size())) {
    return Diagnosis{.sqlstate = "P0001", .message = "a trigger dropped the row without an error"};
  }
  return std::nullopt;
}

// libpqxx discards COPY's own count. This one is exact within a transaction.
std::int64_t Inserter::count_inserted(Transaction& transaction) const {
  const char* query =
      recipe_.target.is_partitioned
          ? "select sum(pg_stat_get_xact_tuples_inserted(relid)) from pg_partition_tree($1::oid::regclass)"
          : "select pg_stat_get_xact_tuples_inserted($1)";
  return transaction.exec(query, recipe_.target.oid).value<std::int64_t>();
}

void Inserter::reject_as_database_says(Item& item, const Diagnosis& diagnosis) const {
  const auto& state = diagnosis.sqlstate;
  const auto kind = state == "23505"   ? Constraint::kUnique
                    : state == "23503" ? Constraint::kForeignKey
                                       : Constraint::kCheck;
  for (const Constraint& constraint : recipe_.target.constraints) {
    if (constraint.name == diagnosis.constraint && constraint.kind == kind && !constraint.columns.empty()) {
      return probes_.reject_for(item, constraint);
    }
  }
  const char* problem = state == "P0001"          ? code::kTriggerRefused
                        : state == "23505"        ? code::kDuplicateKey
                        : state == "23503"        ? code::kForeignKey
                        : state == "23502"        ? code::kRequired
                        : state.starts_with("23") ? code::kCheckFailed
                                                  : code::kInvalidValue;
  reject(item, {.code = problem,
                .message = "the database refused it: " + formats::excerpt(diagnosis.message, 400),
                .field = diagnosis.column,
                .shape = state == "23505" ? kDiffers : diagnosis.constraint});
}

}  // namespace lazaret::imports
