// Counts and exact sums of a manifest's records, by what became of them. Every figure in a report is one of
// these sums, or follows from them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "batch/ledger/receipt.h"
#include "lazaret/v1/manifest.pb.h"

namespace lazaret::ledger {

// Each record is in one bucket, with its amount as received. A reprocessed one is in kCorrected as well.
enum class Bucket {
  kAccepted,  // by the import itself
  kFiltered,
  kOpen,
  kProposed,
  kApproved,
  kWrittenOff,
  kReprocessed,  // what was unreadable is filled in from the correction
  kUnprocessed,
  // These are apart from the records as received.
  kCorrected,  // the reprocessed records as they were loaded
  kNotData,
};

std::string_view name_of(Bucket bucket);
Bucket bucket_named(std::string_view name);

struct Sum {
  std::int64_t records = 0;
  std::int64_t unknown = 0;  // records with no readable amount
  Decimal positive;
  Decimal negative;

  Decimal net() const { return positive + negative; }

  // With `times` = -1, takes a record out again.
  void add(const std::optional<Decimal>& amount, int times = 1);
  Sum& operator+=(const Sum& other);
  bool operator==(const Sum&) const = default;
};

class Tally {
 public:
  // The bucket, the currency, and for what is unresolved its cause.
  using Sums = std::map<std::tuple<Bucket, std::string, std::string>, Sum, std::less<>>;

  Sum& at(Bucket bucket, std::string_view currency, std::string_view cause = "");
  void add(const Entry& entry);

  const Sums& sums() const { return sums_; }

  // Over all currencies, unless one is given.
  Sum sum(std::initializer_list<Bucket> buckets, std::optional<std::string_view> currency = {}) const;
  Sum received(std::optional<std::string_view> currency = {}) const;

  v1::Counts counts() const;

  // One for each currency, with at least `scale` decimals.
  void add_totals(google::protobuf::RepeatedPtrField<v1::Total>& totals, int scale) const;

 private:
  Sums sums_;
};

}  // namespace lazaret::ledger
