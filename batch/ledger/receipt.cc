#include "batch/ledger/receipt.h"

#include <stdexcept>

namespace lazaret::ledger {
namespace {

[[noreturn]] void fail() { throw std::runtime_error("a stored receipt is damaged"); }

std::string_view take_value(std::string_view& column) {
  const auto end = column.find('\0');
  if (end == std::string_view::npos) fail();
  const auto value = column.substr(0, end);
  column.remove_prefix(end + 1);
  return value;
}

}  // namespace

std::string_view note_for(Mark mark) {
  switch (mark) {
    case Mark::kAccepted: return "";
    case Mark::kRepeat: return "repeat";
    case Mark::kTitle: return "title";
    case Mark::kBlank: return "blank";
    case Mark::kHeader: return "header";
    case Mark::kTotals: return "totals";
    case Mark::kSubtotal: return "subtotal";
    case Mark::kFiltered:
    case Mark::kExcluded: return "filter";
  }
  fail();
}

std::string key_or_line(std::string_view key, std::int64_t line) {
  return key.empty() ? "line:" + std::to_string(line) : std::string(key);
}

void ReceiptWriter::add(const Entry& entry) {
  receipt_.add_line_steps(entry.line - std::exchange(last_line_, entry.line));
  receipt_.mutable_marks()->push_back(static_cast<char>(entry.mark));
  receipt_.mutable_keys()->append(entry.key).push_back('\0');
  if (entry.amount) entry.amount->append_to(*receipt_.mutable_amounts(), 0);
  receipt_.mutable_amounts()->push_back('\0');
  receipt_.mutable_currencies()->append(entry.currency).push_back('\0');
}

void read_receipt(std::string_view bytes, const std::function<void(const Entry&)>& visit) {
  v1::Receipt receipt;
  if (!receipt.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ||
      std::cmp_not_equal(receipt.line_steps_size(), receipt.marks().size())) {
    fail();
  }
  std::string_view keys = receipt.keys();
  std::string_view amounts = receipt.amounts();
  std::string_view currencies = receipt.currencies();
  Entry entry;
  for (int index = 0; index < receipt.line_steps_size(); ++index) {
    entry.line += receipt.line_steps(index);
    entry.mark = static_cast<Mark>(receipt.marks()[index]);
    entry.key = take_value(keys);
    entry.amount = Decimal::parse(take_value(amounts));
    entry.currency = take_value(currencies);
    visit(entry);
  }
}

}  // namespace lazaret::ledger
