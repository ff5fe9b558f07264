// A definition: the TOML recipe that says how a kind of file loads into a table. This is only what it states.
// Types come from the table, and whatever it leaves open is settled from the file.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "store/refusal.h"

namespace lazaret::imports {

// A column of the file: by any of these headers, or else by its number from 1.
struct Source {
  std::vector<std::string> headers;
  int number = 0;

  std::string describe() const;
};

// A column that says whether the amount beside it is negative.
struct SignRule {
  Source from;
  std::vector<std::string> negative;
  std::vector<std::string> positive;
};

// How values are spelled. [file] states it for all fields, and a field can state its own. Empty is unstated.
struct Spelling {
  std::string decimal_mark;
  std::vector<std::string> date_formats;
  std::string time_zone;
  std::string debit_sign;     // "+" or "-"
  std::string negative_mark;  // "CR" or "DR"
};

struct FieldRules {
  std::string name;
  std::string type;  // only for creating the table

  std::optional<Source> from;
  std::optional<Source> credit;  // with `debit`
  std::optional<Source> debit;
  std::optional<SignRule> sign;
  Spelling spelling;
  int implied_decimals = 0;

  bool required = false;
  bool optional = false;                // the file may lack the column
  std::optional<std::string> fallback;  // `default`
  std::optional<std::string> min;
  std::optional<std::string> max;
  std::optional<std::string> pattern;
  std::vector<std::string> one_of;
};

// Exactly one of `empty`, `equals` and `matches` is set.
struct Filter {
  Source field;  // a field of the target, or else a column of the file
  std::optional<bool> empty;
  std::vector<std::string> equals;
  std::optional<std::string> matches;
  bool not_data = false;
};

struct FileRules {
  std::string encoding = "utf-8";
  std::optional<char> delimiter;
  std::optional<std::string> sheet;
  std::optional<bool> header;
  std::int64_t header_line = 0;
  std::vector<std::size_t> widths;
  std::size_t record_length = 0;
  bool totals_row_is_control = true;
  std::vector<Source> ignored;  // columns that are known not to matter
  Spelling spelling;
};

// max(count, percent of the records read), or no limit.
struct SkipLimit {
  std::optional<std::int64_t> count = 1000;
  int percent = 20;

  // From a count, a share such as "20%", or "none". Throws a Refusal.
  static SkipLimit parse(std::string_view text);
};

enum class OnOverlap { kQuarantine, kSkip, kLoad };

struct Definition {
  std::string name;
  std::string table;
  std::optional<std::vector<std::string>> key;
  std::optional<std::string> amount;    // empty for none
  std::optional<std::string> currency;  // empty for none
  std::size_t chunk_size = 10'000;
  SkipLimit skip_limit;
  int retry_limit = 3;
  OnOverlap on_overlap = OnOverlap::kQuarantine;
  std::string group_by;
  bool balanced = false;
  FileRules file;
  std::vector<FieldRules> fields;  // in the order written
  std::vector<Filter> filters;

  // For any column of the target, whether or not the definition mentions it.
  FieldRules rules_for(const std::string& column) const;
};

// Each of `settings` is KEY=VALUE, and overrides the text. Throws a Refusal that names what is wrong and
// where.
Definition parse_definition(std::string_view toml, std::span<const std::string> settings = {});

// Throws a Refusal unless an importer may override `setting` for one file.
void check_overridable(const std::string& setting);

// Whether the text itself states the key of a KEY=VALUE setting.
bool states_setting(std::string_view toml, const std::string& setting);

// The definition of a table that has none.
std::string bare_definition(const std::string& table);

// `text` as a TOML string, and as a key.
std::string toml_string(const std::string& text);
std::string toml_key(const std::string& text);

[[noreturn]] inline void refuse_definition(const std::string& why) {
  throw Refusal(Refusal::kInvalidDefinition, why);
}

// ` Did you mean "x"?` for the nearest of `known`.
std::string suggest_nearest(std::string_view wrong, std::span<const std::string> known);

}  // namespace lazaret::imports
