#include "quarantine/ids.h"

#include "batch/engine/job_repository.h"
#include "batch/import/books.h"
#include "batch/import/file_reader.h"

namespace lazaret::quarantine {
namespace {

using Set = v1::ListIdsRequest;
using v1::Rejection;

constexpr std::size_t kPageBytes = 512 << 10;

void for_each_imported(store::Sql& sql, ManifestId manifest,
                       const std::function<void(const ledger::Entry&)>& visit) {
  imports::for_each_receipt(sql, manifest, [&](const v1::StoredReceipt& receipt) {
    if (!receipt.is_reprocess()) ledger::read_receipt(receipt.body(), visit);
  });
}

// Hands out the cases of a query in order, as far as they are asked for.
class CaseCursor {
 public:
  CaseCursor(store::Sql& sql, CaseQuery query) : sql_(sql), query_(std::move(query)) {}

  template <class Visit>
  void take_before(std::int64_t line, Visit visit) {
    while (!is_done_) {
      for (; next_ < page_.size() && page_[next_].line() < line; ++next_) visit(entry_of(page_[next_]));
      if (next_ < page_.size()) return;
      page_ = next_cases(sql_, query_);
      next_ = 0;
      is_done_ = page_.empty();
    }
  }

 private:
  store::Sql& sql_;
  CaseQuery query_;
  std::vector<FoundCase> page_;
  std::size_t next_ = 0;
  bool is_done_ = false;
};

}  // namespace

void describe(const ledger::Entry& entry, const v1::Layout& layout, v1::RecordId& id) {
  id.set_line(entry.line);
  id.set_key(ledger::key_or_line(entry.key, entry.line));
  if (entry.amount) entry.amount->append_to(*id.mutable_amount(), layout.amount_scale());
  if (!entry.currency.empty()) id.set_currency(entry.currency.data(), entry.currency.size());
  if (entry.mark != ledger::Mark::kAccepted) id.set_note(std::string(note_for(entry.mark)));
}

ledger::Entry entry_of(const Case& one) {
  if (one.state() == Rejection::REPROCESSED) {
    return {one.line(), ledger::Mark::kAccepted, one.standing.key(),
            formats::Decimal::parse(one.standing.amount()), one.standing.currency()};
  }
  return {one.line(), ledger::Mark::kAccepted, one.record.key(), formats::Decimal::parse(one.record.amount()),
          one.record.currency()};
}

Set::Set set_of(ledger::Mark mark) {
  return mark == ledger::Mark::kAccepted ? Set::ACCEPTED : is_filtered(mark) ? Set::FILTERED : Set::NOT_DATA;
}

void for_each_unprocessed(store::Sql& sql, const Manifest& manifest,
                          const std::function<void(const ledger::Entry&)>& visit) {
  batch::Progress progress;
  imports::Recipe recipe;
  {
    store::Transaction transaction = sql.begin();
    progress = batch::JobRepository(transaction).instance(manifest.id).progress;
    if (progress.step > 0) return;
    recipe = imports::load_recipe(transaction, manifest.submission);
  }
  imports::scan(sql, manifest.id, manifest.text, recipe, progress.checkpoint, [&](const imports::Item& item) {
    ledger::Entry entry = item.value.entry();
    entry.mark = ledger::Mark::kAccepted;
    if (item.fate != batch::Fate::kIgnore) visit(entry);
  });
}

void list_ids(store::Sql& sql, const Manifest& manifest, Set::Set set,
              const std::function<void(const v1::ListIdsResponse&)>& visit) {
  if (set == Set::SET_UNSPECIFIED || !Set::Set_IsValid(set)) {
    throw Refusal(Refusal::kInvalidRequest, "Say which records to list.");
  }
  v1::ListIdsResponse page;
  std::size_t bytes = 0;
  const auto add = [&](const ledger::Entry& entry) {
    describe(entry, manifest.layout(), *page.add_ids());
    bytes += sizeof(entry) + entry.key.size() + entry.currency.size();
    if (bytes < kPageBytes) return;
    visit(page);
    page.Clear();
    bytes = 0;
  };

  CaseCursor cases(sql, {.manifest = manifest.id,
                         .condition = set == Set::ACCEPTED   ? "state = 'REPROCESSED'"
                                      : set == Set::REJECTED ? "state <> 'REPROCESSED'"
                                                             : "false"});
  if (set == Set::UNPROCESSED) {
    for_each_unprocessed(sql, manifest, add);
  } else if (set != Set::REJECTED) {
    for_each_imported(sql, manifest.id, [&](const ledger::Entry& entry) {
      if (set_of(entry.mark) != set) return;
      cases.take_before(entry.line, add);
      add(entry);
    });
  }
  cases.take_before(INT64_MAX, add);
  if (!page.ids().empty()) visit(page);
}

}  // namespace lazaret::quarantine
