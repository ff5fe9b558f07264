#include "batch/import/row_writer.h"

#include <algorithm>
#include <set>

#include "batch/import/journals.h"
#include "store/locks.h"

namespace lazaret::imports {
namespace {

using batch::Fate;

template <class Keep>
std::vector<Item*> select(batch::Chunk<Row> chunk, Keep keep) {
  std::vector<Item*> items;
  items.reserve(chunk.size());
  for (Item& item : chunk) {
    if (keep(item)) items.push_back(&item);
  }
  return items;
}

// Marks the journals that are to be written ahead: those in which every row is new.
void mark_new_journals(Items rows, const std::vector<bool>& is_new) {
  for_each_journal(rows, [&](std::size_t start, std::size_t end) {
    bool all_are_new = true;
    for (std::size_t row = start; row < end; ++row) all_are_new &= is_new[row];
    for (std::size_t row = start; row < end; ++row) rows[row]->value.written_ahead = all_are_new;
  });
}

bool has_problem(const Item* item, std::string_view problem_code) {
  return std::ranges::find(item->value.problems, problem_code, &v1::Problem::code) !=
         item->value.problems.end();
}

bool repeats_a_loaded_row(const Item* item) {
  return has_problem(item, code::kPossibleRepeat) ||
         (has_problem(item, code::kDuplicateKey) && item->value.problems[0].shape() == kIdentical);
}

}  // namespace

RowWriter::RowWriter(store::Transaction& transaction, Manifest manifest, std::shared_ptr<const Recipe> recipe,
                     Posting::Kind kind)
    : manifest_(std::move(manifest)),
      recipe_(std::move(recipe)),
      kind_(kind),
      guard_(transaction, manifest_, *recipe_),
      inserter_(*recipe_) {
  // The guard's turn comes before any key's lock, or two imports could each wait for the other.
  const bool would_lock_keys_first = guard_.is_active() && SeenKeys::has_keys(*recipe_);
  if (kind == Posting::kImport && !would_lock_keys_first &&
      recipe_->definition.on_overlap != OnOverlap::kSkip && SeenKeys::suffices_for(*recipe_)) {
    seen_keys_.emplace(*recipe_, StoredInput(transaction, manifest_.text).size());
  }
}

void RowWriter::prepare(batch::Chunk<Row> chunk) {
  if (!recipe_->definition.group_by.empty()) {
    const auto records = select(chunk, is_record);
    if (kind_ == Posting::kImport) number_journals(records);
    if (recipe_->definition.balanced) hold_unbalanced_journals(records, *recipe_);
    if (seen_keys_) hold_journals(records);
  }
  if (!seen_keys_) return;
  const auto rows = select(chunk, [](const Item& item) { return item.fate == Fate::kWrite; });
  mark_new_journals(rows, seen_keys_->add(rows));
}

void RowWriter::write_ahead(store::Transaction& transaction, batch::Chunk<Row> chunk) {
  auto rows = select(chunk, [](const Item& item) { return item.value.written_ahead; });
  for (Item* item : rows) {
    if (item->fate != Fate::kWrite) clear_problems(*item);  // of an attempt that was discarded
  }
  if (guard_.is_active() && !rows.empty()) {
    mark_new_journals(rows, guard_.find_new(transaction, rows));
    std::erase_if(rows, [](const Item* item) { return !item->value.written_ahead; });
  }
  inserter_.insert(transaction, rows, Inserter::Outlook::kUnknown);
  hold_journals(rows);
  remember(transaction, rows);
}

void RowWriter::write(batch::Commit& commit, batch::Chunk<Row> chunk) {
  store::Transaction& transaction = commit.transaction;
  const auto records = select(chunk, is_record);
  const auto unwritten =
      select(chunk, [](const Item& item) { return is_record(item) && !item.value.written_ahead; });
  // What is skipped relies on another manifest's rows, so that manifest must not be reversed meanwhile.
  const bool skips_repeats = kind_ == Posting::kImport && recipe_->definition.on_overlap == OnOverlap::kSkip;
  if (skips_repeats) lock(transaction, store::LockSpace::kRepeats, manifest_.target_id);
  if (!guard_.take_turn(transaction) && unwritten.size() < records.size()) throw batch::WrongGuess();
  guard_.check(transaction, unwritten);
  hold_journals(records);

  auto rows = unwritten;
  std::erase_if(rows, [](const Item* item) { return item->fate != Fate::kWrite; });
  const bool are_suspects = seen_keys_ && !guard_.is_active();
  inserter_.insert(transaction, rows,
                   are_suspects ? Inserter::Outlook::kLikelyRefused : Inserter::Outlook::kUnknown);
  inserter_.probes().compare_duplicates(transaction, records);
  hold_journals(records);
  if (skips_repeats) filter_repeats(transaction, records);
  remember(transaction, rows);

  Posting posting(manifest_.id, kind_, recipe_->layout.totals_row_is_control());
  for (const Item& item : chunk) {
    if (item.fate != Fate::kSkip) posting.add(item.value.entry());
  }
  commit.event.detail["first_line"] = std::to_string(chunk.front().value.line);
  commit.event.detail["last_line"] = std::to_string(chunk.back().value.line);
  posting.post(transaction, commit.event);
}

// Those of `rows` that landed.
void RowWriter::remember(store::Transaction& transaction, Items rows) const {
  if (!guard_.is_active()) return;
  std::vector<const Row*> loaded;
  for (const Item* item : rows) {
    if (item->fate == Fate::kWrite) loaded.push_back(&item->value);
  }
  guard_.remember(transaction, loaded);
}

void RowWriter::hold_journals(Items records) const {
  if (!recipe_->definition.group_by.empty()) hold_broken_journals(records, *recipe_);
}

// A journal is passed over only if all of it is loaded already. If only a part is, a person must look.
void RowWriter::filter_repeats(store::Transaction& transaction, Items records) const {
  // A record that was written off is known to the guard, but it is in no table.
  std::set<std::int64_t> of_written_off;
  for (const auto row :
       transaction.exec(R"(
           select p.line from lazaret.repeat p join lazaret.rejection r on (r.manifest_id, r.line) = (p.of_manifest, p.of_line)
           where p.manifest_id = $1 and p.line >= $2 and r.state <> 'REPROCESSED')",
                        manifest_.id, records.empty() ? INT64_MAX : records[0]->value.line)) {
    of_written_off.insert(row.get<std::int64_t>(0));
  }
  const auto is_loaded = [&](const Item* item) {
    return repeats_a_loaded_row(item) && !of_written_off.contains(item->value.line);
  };

  std::vector<const Row*> by_key;
  for_each_journal(records, [&](std::size_t start, std::size_t end) {
    const auto journal = records.subspan(start, end - start);
    if (!std::ranges::all_of(journal, is_loaded)) return;
    for (Item* item : journal) {
      if (!has_problem(item, code::kPossibleRepeat)) by_key.push_back(&item->value);
      item->fate = Fate::kFilter;
      item->value.mark = ledger::Mark::kRepeat;
    }
  });
  note_skipped_keys(transaction, manifest_.id, by_key);
}

}  // namespace lazaret::imports
