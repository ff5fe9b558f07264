#include "quarantine/skip_listener.h"

#include "batch/import/books.h"
#include "quarantine/evidence/case.h"

namespace lazaret::quarantine {
namespace {

v1::RejectedRecord record_of(const imports::Row& row) {
  v1::RejectedRecord record;
  record.set_line(row.line);
  record.set_journal_line(row.journal);
  record.set_key(ledger::key_or_line(row.key, row.line));
  if (row.amount) record.set_amount(row.amount->text());
  if (row.currency_is_readable) record.set_currency(row.currency);
  record.set_raw(row.raw);
  record.set_problems(encode_problems(row.problems));
  return record;
}

}  // namespace

void QuarantineListener::on_skip(batch::Commit& commit, std::span<const imports::Item* const> skipped) {
  store::CopyData rows;
  ledger::Tally tally;
  proof::Sha256 digest;
  for (const imports::Item* item : skipped) {
    const Case one = Case::from(record_of(item->value));
    const v1::RejectedRecord& record = one.record;
    one.add_to(tally);
    add_to_digest(digest, record);
    rows.add_row({manifest_, record.line(),
                  record.journal_line() != 0 ? std::optional(record.journal_line()) : std::nullopt,
                  record.key(), store::unless_empty(record.amount()),
                  record.has_currency() ? std::optional(record.currency()) : std::nullopt,
                  store::Bytes{record.raw()}, store::Bytes{record.problems()}, one.cause(), one.codes(),
                  one.fields()});
  }
  commit.transaction.copy("lazaret.rejection",
                          {"manifest_id", "line", "journal", "key", "amount", "currency", "raw", "problems",
                           "cause", "codes", "fields"},
                          rows);
  imports::add_to_tally(commit.transaction, manifest_, tally);
  commit.event.detail.insert({{"first_rejected_line", std::to_string(skipped.front()->value.line)},
                              {"last_rejected_line", std::to_string(skipped.back()->value.line)},
                              {"rejections_sha256", digest.finish_hex()}});
}

}  // namespace lazaret::quarantine
