// A record on its way into the table. It owns its bytes, and its buffers are reused for the next.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "batch/engine/item.h"
#include "batch/ledger/receipt.h"
#include "lazaret/v1/rejection.pb.h"

namespace lazaret::imports {

// The codes of v1::Problem.
namespace code {
constexpr const char* kMalformedRecord = "MALFORMED_RECORD";
constexpr const char* kInvalidEncoding = "INVALID_ENCODING";
constexpr const char* kRequired = "REQUIRED";
constexpr const char* kInvalidAmount = "INVALID_AMOUNT";
constexpr const char* kInvalidDate = "INVALID_DATE";
constexpr const char* kInvalidValue = "INVALID_VALUE";
constexpr const char* kTooLong = "TOO_LONG";
constexpr const char* kLostDigits = "LOST_DIGITS";
constexpr const char* kRuleBroken = "RULE_BROKEN";
constexpr const char* kPossibleTotal = "POSSIBLE_TOTAL";
constexpr const char* kDuplicateKey = "DUPLICATE_KEY";
constexpr const char* kPossibleRepeat = "POSSIBLE_REPEAT";
constexpr const char* kForeignKey = "FOREIGN_KEY";
constexpr const char* kCheckFailed = "CHECK_FAILED";
constexpr const char* kTriggerRefused = "TRIGGER_REFUSED";
constexpr const char* kGroupHeld = "GROUP_HELD";
}  // namespace code

// The shapes of a DUPLICATE_KEY.
constexpr const char* kIdentical = "identical";
constexpr const char* kDiffers = "differs";

struct Row {
  // In `copy`, what comes before the text of a value that could not be read. No escape in COPY's format is
  // this.
  static constexpr std::string_view kUnreadable = "\\!";

  std::int64_t line = 0;
  std::int64_t journal = 0;  // with `group_by`, the first line of the journal that it is in
  ledger::Mark mark = ledger::Mark::kAccepted;  // unless it is skipped
  bool written_ahead = false;
  std::string raw;

  // One line of COPY's text format: each field of the layout, then the origin. `ends` is where each field
  // ends.
  std::string copy;
  std::vector<std::uint32_t> ends;

  std::string key;  // empty if there is none, or it is unreadable
  std::optional<formats::Decimal> amount;
  std::string currency;
  bool currency_is_readable = true;

  std::vector<v1::Problem> problems;

  // With `group_by`: that field's text, and whether a damaged record may have put other text in its place.
  std::string group;
  bool group_is_doubtful = false;

  // When it is reprocessed.
  const Row* as_it_came = nullptr;
  bool vouched_for = false;

  // Still escaped.
  std::string_view escaped(std::size_t field) const {
    const std::size_t begin = field == 0 ? 0 : ends[field - 1] + 1;
    return std::string_view(copy).substr(begin, ends[field] - begin);
  }
  bool is_readable(std::size_t field) const { return !escaped(field).starts_with(kUnreadable); }
  bool is_null(std::size_t field) const { return escaped(field) == store::kCopyNull; }

  // As the table gets it. Empty for NULL, and as the file has it if it is unreadable.
  std::string value(std::size_t field) const;

  ledger::Entry entry() const { return {line, mark, key, amount, currency}; }
};

using Item = batch::Item<Row>;
using Items = std::span<Item* const>;

// Neither filtered, nor a line that is not data.
inline bool is_record(const Item& item) {
  return item.fate == batch::Fate::kWrite || item.fate == batch::Fate::kSkip;
}

// `message` follows "line N, label: ", or without a label "line N: ".
struct Finding {
  const char* code;
  std::string message;
  std::string field;
  std::string label;  // the field as the file calls it
  std::string value;
  std::string shape;
};

// Adds a problem to the item, and marks it as skipped.
v1::Problem& reject(Item& item, Finding finding);

// Makes it an item to write again.
void clear_problems(Item& item);

// The pattern of a value's characters, such as 9//9/9, which values with one cause tend to share.
std::string shape_of(std::string_view value);

// A composite key's parts are joined by bars, and a bar or a backslash inside a part has a backslash before
// it.
void append_key_part(std::string& key, std::string_view part);
std::vector<std::string> split_key(std::string_view key, std::size_t parts);

// Where the journal that begins at `start` ends. Without `group_by`, each record is a journal of its own.
std::size_t journal_end(Items items, std::size_t start);

// Gives `visit` the indexes at which each journal starts and ends.
void for_each_journal(Items items, auto visit) {
  for (std::size_t start = 0, end = 0; start < items.size(); start = end) {
    end = journal_end(items, start);
    visit(start, end);
  }
}

}  // namespace lazaret::imports
