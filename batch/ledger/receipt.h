// A receipt lists what one chunk did with each line that it did not reject. Reports are read from receipts
// and rejections, never from the file again, so history does not change when the parser does.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "batch/formats/decimal.h"
#include "lazaret/v1/evidence.pb.h"

namespace lazaret::ledger {

using formats::Decimal;

enum class Mark : char {
  kAccepted = 'A',
  kFiltered = 'F',
  kRepeat = 'R',  // filtered, as identical to a loaded row
  // The rest are not data.
  kTitle = 'T',
  kBlank = 'B',
  kHeader = 'H',
  kTotals = 'G',
  kSubtotal = 'S',
  kExcluded = 'N',  // by a filter
};

inline bool is_filtered(Mark mark) { return mark == Mark::kFiltered || mark == Mark::kRepeat; }
inline bool is_data(Mark mark) { return mark == Mark::kAccepted || is_filtered(mark); }

// For RecordId.note.
std::string_view note_for(Mark mark);

struct Entry {
  std::int64_t line = 0;
  Mark mark = Mark::kAccepted;
  std::string_view key;  // empty if there is none
  std::optional<Decimal> amount;
  std::string_view currency;
};

// `key`, or "line:N" if it is empty.
std::string key_or_line(std::string_view key, std::int64_t line);

class ReceiptWriter {
 public:
  // In the order of their lines.
  void add(const Entry& entry);

  bool empty() const { return receipt_.marks().empty(); }
  std::string bytes() const { return receipt_.SerializeAsString(); }

 private:
  v1::Receipt receipt_;
  std::int64_t last_line_ = 0;
};

// The views in an entry are valid during the call. Throws std::runtime_error if `bytes` is no receipt.
void read_receipt(std::string_view bytes, const std::function<void(const Entry&)>& visit);

}  // namespace lazaret::ledger
