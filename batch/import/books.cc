#include "batch/import/books.h"

#include <fmt/format.h>

#include <set>

#include "audit/proof/digest.h"
#include "batch/engine/job_repository.h"
#include "store/compression.h"

namespace lazaret::imports {
namespace {

constexpr std::size_t kReceiptBytesAtOnce = 1 << 20;

ledger::Decimal decimal_at(const store::Row& row, int column) {
  const auto value = ledger::Decimal::parse(row.text(column));
  if (!value) throw Refusal(Refusal::kDamagedData, "A stored sum is damaged.");
  return *value;
}

}  // namespace

void Posting::add(const ledger::Entry& entry) {
  receipt_.add(entry);
  if (kind_ == kImport) tally_.add(entry);
  if (entry.mark == ledger::Mark::kTotals && entry.amount && totals_rows_are_controls_) {
    stated_totals_.push_back({entry.line, std::string(entry.currency), *entry.amount});
  }
}

void Posting::post(store::Transaction& transaction, audit::Event& event) const {
  if (receipt_.empty()) return;
  const auto bytes = receipt_.bytes();
  const auto stored = transaction.exec(R"(
      insert into lazaret.receipt
      select $1, coalesce(max(number), 0) + 1, $2, $3 from lazaret.receipt where manifest_id = $1 returning number)",
                                       manifest_, kind_ == kReprocess, store::Bytes{store::compress(bytes)});
  event.detail["receipt"] = stored[0].text(0);
  event.detail["receipt_sha256"] = proof::sha256_hex(bytes);
  add_to_tally(transaction, manifest_, tally_);

  store::CopyData totals;
  for (const auto& total : stated_totals_) {
    totals.add_row({manifest_, total.line, total.currency, total.amount.text()});
  }
  transaction.copy("lazaret.stated_total", {"manifest_id", "line", "currency", "amount"}, totals);
}

void add_to_tally(store::Transaction& transaction, ManifestId manifest, const ledger::Tally& change) {
  if (change.sums().empty()) return;
  std::array<store::Array, 7> columns;
  for (const auto& [key, sum] : change.sums()) {
    columns[0].add(name_of(std::get<0>(key)));
    columns[1].add(std::get<1>(key));
    columns[2].add(std::get<2>(key));
    columns[3].add(sum.records);
    columns[4].add(sum.unknown);
    columns[5].add(sum.positive.text());
    columns[6].add(sum.negative.text());
  }
  const auto currencies = transaction.exec(R"(
      with added as (
        insert into lazaret.tally as t
        select $1, * from unnest($2::text[], $3::text[], $4::text[], $5::bigint[], $6::bigint[], $7::numeric[], $8::numeric[])
        on conflict (manifest_id, bucket, currency, cause) do update
        set records = t.records + excluded.records, unknown = t.unknown + excluded.unknown,
            positive = t.positive + excluded.positive, negative = t.negative + excluded.negative
        returning currency)
      select count(*) from (select currency from added union
                            select currency from lazaret.tally where manifest_id = $1 and bucket = 'accepted') all_of_them)",
                                           manifest, columns[0], columns[1], columns[2], columns[3],
                                           columns[4], columns[5], columns[6]);
  if (currencies.value<std::int64_t>() > kMaxCurrencies) {
    throw Refusal(
        Refusal::kLayoutMismatch,
        fmt::format(
            R"(The file has more than {} currencies. Check the definition's `currency`, or set it to "".)",
            kMaxCurrencies));
  }
}

ledger::Tally load_tally(store::Sql& sql, ManifestId manifest, bool by_cause) {
  return load_tallies(sql, {&manifest, 1}, by_cause)[manifest];
}

std::map<ManifestId, ledger::Tally> load_tallies(store::Sql& sql, std::span<const ManifestId> manifests,
                                                 bool by_cause) {
  std::map<ManifestId, ledger::Tally> tallies;
  for (const auto row : sql.exec(R"(
           select manifest_id, bucket, currency, case when $2 then cause else '' end,
                  sum(records), sum(unknown), sum(positive), sum(negative)
           from lazaret.tally where manifest_id = any ($1) group by 1, 2, 3, 4)",
                                 batch::numbers_of(manifests), by_cause)) {
    const ledger::Sum sum{row.get<std::int64_t>(4), row.get<std::int64_t>(5), decimal_at(row, 6),
                          decimal_at(row, 7)};
    if (sum == ledger::Sum()) continue;
    tallies[row.get<ManifestId>(0)].at(ledger::bucket_named(row.text(1)), row.text(2), row.text(3)) = sum;
  }
  return tallies;
}

StatedTotals load_stated_totals(store::Sql& sql, ManifestId manifest) {
  return load_stated_totals(sql, {&manifest, 1})[manifest];
}

std::map<ManifestId, StatedTotals> load_stated_totals(store::Sql& sql,
                                                      std::span<const ManifestId> manifests) {
  std::map<ManifestId, StatedTotals> totals;
  for (const auto row : sql.exec(R"(
           select manifest_id, line, currency, amount from lazaret.stated_total
           where manifest_id = any ($1) order by 1, 2)",
                                 batch::numbers_of(manifests))) {
    totals[row.get<ManifestId>(0)].push_back(
        {row.get<std::int64_t>(1), row.get<std::string>(2), decimal_at(row, 3)});
  }
  return totals;
}

void for_each_receipt(store::Sql& sql, ManifestId manifest,
                      const std::function<void(const v1::StoredReceipt&)>& visit) {
  for (int after = 0, limit = 2;;) {
    const auto rows = sql.exec(R"(
        select number, reprocess, data from lazaret.receipt
        where manifest_id = $1 and number > $2 order by number limit $3)",
                               manifest, after, limit);
    std::size_t bytes = 0;
    for (const auto row : rows) {
      after = row.get<int>(0);
      bytes += row.text(2).size();
      v1::StoredReceipt receipt;
      receipt.set_number(after);
      receipt.set_is_reprocess(row.get<bool>(1));
      receipt.set_body(store::decompress(row.bytes(2)));
      visit(receipt);
    }
    if (std::cmp_less(rows.size(), limit)) return;
    if (bytes < kReceiptBytesAtOnce) limit = std::min(limit * 2, 1024);
  }
}

}  // namespace lazaret::imports
