#include "batch/ledger/tally.h"

#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>

namespace lazaret::ledger {
namespace {

using enum Bucket;

constexpr std::array<std::string_view, 10> kNames = {"accepted",  "filtered",    "open",        "proposed",
                                                     "approved",  "written_off", "reprocessed", "unprocessed",
                                                     "corrected", "not_data"};

}  // namespace

std::string_view name_of(Bucket bucket) { return kNames.at(static_cast<std::size_t>(bucket)); }

Bucket bucket_named(std::string_view name) {
  const auto* found = std::ranges::find(kNames, name);
  if (found == kNames.end()) throw std::invalid_argument("no such bucket");
  return static_cast<Bucket>(found - kNames.begin());
}

void Sum::add(const std::optional<Decimal>& amount, int times) {
  records += times;
  if (!amount) {
    unknown += times;
    return;
  }
  (amount->sign() < 0 ? negative : positive) += times < 0 ? -*amount : *amount;
}

Sum& Sum::operator+=(const Sum& other) {
  records += other.records;
  unknown += other.unknown;
  positive += other.positive;
  negative += other.negative;
  return *this;
}

Sum& Tally::at(Bucket bucket, std::string_view currency, std::string_view cause) {
  const auto found = sums_.find(std::tuple(bucket, currency, cause));
  return found != sums_.end() ? found->second : sums_[{bucket, std::string(currency), std::string(cause)}];
}

void Tally::add(const Entry& entry) {
  if (is_data(entry.mark)) {
    at(entry.mark == Mark::kAccepted ? kAccepted : kFiltered, entry.currency).add(entry.amount);
  } else {
    ++at(kNotData, "").records;
  }
}

Sum Tally::sum(std::initializer_list<Bucket> buckets, std::optional<std::string_view> currency) const {
  Sum total;
  for (const Bucket bucket : buckets) {
    for (auto at = sums_.lower_bound(std::tuple(bucket, currency.value_or(""), std::string_view()));
         at != sums_.end() && std::get<0>(at->first) == bucket &&
         (!currency || std::get<1>(at->first) == *currency);
         ++at) {
      total += at->second;
    }
  }
  return total;
}

Sum Tally::received(std::optional<std::string_view> currency) const {
  return sum({kAccepted, kFiltered, kOpen, kProposed, kApproved, kWrittenOff, kReprocessed, kUnprocessed},
             currency);
}

v1::Counts Tally::counts() const {
  v1::Counts counts;
  counts.set_records(received().records);
  counts.set_accepted(sum({kAccepted, kCorrected}).records);
  counts.set_rejected(sum({kOpen, kProposed, kApproved, kWrittenOff}).records);
  counts.set_filtered(sum({kFiltered}).records);
  counts.set_unprocessed(sum({kUnprocessed}).records);
  counts.set_not_data(sum({kNotData}).records);
  counts.set_corrected(sum({kCorrected}).records);
  counts.set_written_off(sum({kWrittenOff}).records);
  counts.set_open(sum({kOpen}).records);
  counts.set_proposed(sum({kProposed}).records);
  counts.set_approved(sum({kApproved}).records);
  return counts;
}

void Tally::add_totals(google::protobuf::RepeatedPtrField<v1::Total>& totals, int scale) const {
  std::set<std::string_view> currencies;
  for (const auto& [key, part] : sums_) {
    if (std::get<0>(key) != kNotData && part.records != 0) currencies.insert(std::get<1>(key));
  }
  for (const auto currency : currencies) {
    const auto net = [&](std::initializer_list<Bucket> buckets) { return sum(buckets, currency).net(); };
    v1::Total& total = *totals.Add();
    total.set_currency(std::string(currency));
    total.set_received(received(currency).net().text(scale));
    total.set_accepted(net({kAccepted, kCorrected}).text(scale));
    total.set_rejected(net({kOpen, kProposed, kApproved, kWrittenOff}).text(scale));
    total.set_filtered(net({kFiltered}).text(scale));
    total.set_unprocessed(net({kUnprocessed}).text(scale));
    total.set_open(net({kOpen, kProposed, kApproved}).text(scale));
    total.set_written_off(net({kWrittenOff}).text(scale));
    total.set_corrections((net({kCorrected}) - net({kReprocessed})).text(scale));
    total.set_unknown_amounts(received(currency).unknown);
  }
}

}  // namespace lazaret::ledger
