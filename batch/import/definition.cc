#include "batch/import/definition.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "batch/formats/date.h"
#include "batch/formats/decimal.h"
#include "batch/formats/format_error.h"
#include "batch/formats/limits.h"
#include "batch/formats/text.h"
#include "batch/formats/zone.h"
#include "batch/import/pattern.h"
#include "batch/import/toml_section.h"

namespace lazaret::imports {
namespace {

constexpr std::size_t kMaxDefinitionBytes = 256 << 10;
constexpr std::size_t kMaxSettingBytes = 4096;
constexpr std::ptrdiff_t kMaxDotsInLine = 1000;  // toml++ follows a dotted key by recursion

using Texts = std::vector<std::string>;

const Texts kSpellings = {"date_formats", "decimal_mark", "debit_sign", "negative_mark", "time_zone"};

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      diagonal =
          std::exchange(row[at], std::min({row[at] + 1, row[at - 1] + 1, diagonal + (letter != to[at - 1])}));
    }
  }
  return row.back();
}

std::optional<Source> read_source(TomlSection& section, const std::string& key) {
  const auto* node = section.find(key);
  if (node == nullptr) return std::nullopt;
  if (node->is_integer()) {
    return Source{.number = static_cast<int>(*section.number(key, 1, formats::kMaxColumns))};
  }
  Source source{.headers = *section.texts(key)};
  if (source.headers.empty() || std::ranges::any_of(source.headers, &std::string::empty)) {
    section.refuse(key, "must be a header, a list of headers, or a column's number");
  }
  return source;
}

std::optional<std::string> read_pattern(TomlSection& section, const std::string& key) {
  auto pattern = section.text(key);
  if (pattern && !Pattern(*pattern).error().empty()) {
    section.refuse(key, "is not a regular expression: " + formats::excerpt(Pattern(*pattern).error()));
  }
  return pattern;
}

Spelling read_spelling(TomlSection& section, Spelling spelling) {
  const auto state = [](std::string& setting, const std::string& value) {
    setting = value.empty() ? setting : value;
  };
  state(spelling.decimal_mark, section.choice("decimal_mark", {".", ","}));
  state(spelling.debit_sign, section.choice("debit_sign", {"+", "-"}));
  state(spelling.negative_mark, section.choice("negative_mark", {"CR", "DR"}));
  state(spelling.time_zone, section.text("time_zone").value_or(""));
  spelling.date_formats = section.texts("date_formats").value_or(spelling.date_formats);
  try {
    for (const auto& format : spelling.date_formats) static_cast<void>(formats::DateFormat(format));
    if (!spelling.time_zone.empty()) static_cast<void>(formats::Zone(spelling.time_zone));
  } catch (const formats::FormatError& error) {
    refuse_definition(error.what());
  }
  return spelling;
}

FileRules read_file_rules(TomlSection& section) {
  FileRules file;
  file.encoding = section.text("encoding").value_or(file.encoding);
  if (auto delimiter = section.text("delimiter")) {
    if (*delimiter == "tab" || *delimiter == "\\t") delimiter = "\t";
    if (delimiter->size() != 1 || delimiter->find_first_of("\"\r\n") == 0) {
      section.refuse("delimiter", R"(must be one ASCII character other than a quote, or "tab")");
    }
    file.delimiter = delimiter->front();
  }
  file.sheet = section.text("sheet");
  file.header = section.flag("header");
  file.header_line = section.number("header_line", 1, INT32_MAX).value_or(0);
  if (const auto* widths = section.find("widths")) {
    if (!widths->is_homogeneous(toml::node_type::integer) || !widths->is_array()) {
      section.refuse("widths", "must be a list of numbers");
    }
    for (const auto& width : *widths->as_array()) {
      file.widths.push_back(width.value_or<std::size_t>(0));
      if (file.widths.back() - 1 >= formats::kMaxRecordBytes) {
        section.refuse("widths", "must each be from 1 to a million");
      }
    }
  }
  file.record_length = section.number("record_length", 1, formats::kMaxRecordBytes / 4).value_or(0);
  file.totals_row_is_control = section.choice("totals_row", {"control", "ignore"}) != "ignore";
  if (const auto* ignored = section.find("ignore")) {
    if (!ignored->is_array()) section.refuse("ignore", "must be a list of headers or column numbers");
    for (const auto& column : *ignored->as_array()) {
      file.ignored.push_back({{column.value_or(std::string())}, column.value_or(0)});
    }
  }
  file.spelling = read_spelling(section, {});
  section.finish();
  if (file.record_length > 0 && file.widths.empty()) section.refuse("record_length", "needs `widths`");
  if (file.delimiter && !file.widths.empty()) section.refuse("delimiter", "does not go with `widths`");
  if (file.header_line > 0 && file.header == false) {
    section.refuse("header_line", "does not go with `header = false`");
  }
  return file;
}

SignRule read_sign(TomlSection section) {
  const auto from = read_source(section, "from");
  SignRule sign{from.value_or(Source()), section.texts("negative").value_or(Texts()),
                section.texts("positive").value_or(Texts())};
  section.finish();
  if (!from) {
    section.refuse("from", "is missing. For a CR or DR in the amount's own column, set `negative_mark`");
  }
  if (sign.negative.empty() || sign.positive.empty()) {
    section.refuse("negative", "and `positive` must each list their marks");
  }
  return sign;
}

FieldRules read_field(const std::string& name, const toml::node& node, const Spelling& of_file) {
  const auto path = "fields." + formats::excerpt(name);
  TomlSection section(node, path);
  FieldRules field{.name = name, .type = section.text("type").value_or("")};
  field.from = read_source(section, "from");
  field.credit = read_source(section, "credit");
  field.debit = read_source(section, "debit");
  if (const auto* sign = section.find("sign")) field.sign = read_sign({*sign, path + ".sign"});
  field.spelling = read_spelling(section, of_file);
  field.implied_decimals =
      static_cast<int>(section.number("implied_decimals", 0, formats::Decimal::kMaxScale).value_or(0));
  field.required = section.flag("required").value_or(false);
  field.optional = section.flag("optional").value_or(false);
  field.fallback = section.text("default");
  field.min = section.text("min");
  field.max = section.text("max");
  field.pattern = read_pattern(section, "pattern");
  field.one_of = section.texts("one_of").value_or(Texts());
  section.finish();
  if (field.credit.has_value() != field.debit.has_value()) {
    section.refuse("credit", "and `debit` go together");
  }
  if (field.credit && (field.from || field.sign)) {
    section.refuse("credit", "and `debit` take the place of `from` and `sign`");
  }
  return field;
}

std::vector<FieldRules> read_fields(const toml::node& node, const Spelling& of_file) {
  if (!node.is_table()) {
    refuse_definition("`fields` must hold a table for each field, such as [fields.amount].");
  }
  std::vector<std::pair<std::string, const toml::node*>> written;
  for (const auto& [name, rules] : *node.as_table()) written.emplace_back(name.str(), &rules);
  std::ranges::sort(written, [](const auto& a, const auto& b) {
    return a.second->source().begin < b.second->source().begin;
  });
  std::vector<FieldRules> fields;
  fields.reserve(written.size());
  for (const auto& [name, rules] : written) fields.push_back(read_field(name, *rules, of_file));
  return fields;
}

Filter read_filter(TomlSection section) {
  const auto field = read_source(section, "field");
  Filter filter{field.value_or(Source()), section.flag("empty"), section.texts("equals").value_or(Texts()),
                read_pattern(section, "matches"),
                section.choice("as", {"filtered", "not_data"}) == "not_data"};
  section.finish();
  if (!field) section.refuse("field", "is missing");
  if (filter.empty.has_value() + !filter.equals.empty() + filter.matches.has_value() != 1) {
    section.refuse("field", "needs exactly one of `empty`, `equals` and `matches`");
  }
  return filter;
}

// What is set for one file is about that file, so it beats what the definition says of each field too.
void overrule_fields(toml::table& root, const std::string& setting) {
  toml::table alone;
  apply_setting(alone, setting);
  auto* fields = root["fields"].as_table();
  for (const auto& spelling : kSpellings) {
    if (fields == nullptr || !alone["file"][spelling]) continue;
    for (auto&& [name, rules] : *fields) {
      if (rules.is_table()) rules.as_table()->erase(spelling);
    }
  }
}

toml::table parse_toml(std::string_view text, std::span<const std::string> settings) {
  if (text.size() > kMaxDefinitionBytes) refuse_definition("A definition may be at most 256 KiB.");
  std::ptrdiff_t dots = 0;
  for (const char c : text) {
    dots = c == '\n' ? 0 : dots + (c == '.');
    if (dots > kMaxDotsInLine) {
      refuse_definition("A line of a definition may have at most 1,000 points in it.");
    }
  }
  try {
    toml::table root = toml::parse(text);
    for (const auto& setting : settings) {
      if (setting.size() > kMaxSettingBytes) refuse_definition("A setting may be at most 4 KiB.");
      overrule_fields(root, setting);
    }
    for (const auto& setting : settings) apply_setting(root, setting);
    return root;
  } catch (const toml::parse_error& error) {
    refuse_definition(fmt::format("Line {} of the definition is not TOML: {}.", error.source().begin.line,
                                  formats::excerpt(error.description())));
  }
}

}  // namespace

std::string Source::describe() const {
  return number > 0 ? fmt::format("column {}", number)
                    : fmt::format(R"("{}")", fmt::join(headers, R"(" or ")"));
}

SkipLimit SkipLimit::parse(std::string_view text) {
  const re2::StringPiece piece(text.data(), text.size());
  SkipLimit limit;
  std::int64_t count = 0;
  if (text == "none") return {std::nullopt, 0};
  if (RE2::FullMatch(piece, R"((\d+))", &count)) return {count, 0};
  if (RE2::FullMatch(piece, R"((\d+) ?%)", &limit.percent) && limit.percent <= 100) return limit;
  refuse_definition(R"(`skip_limit` must be a count, a whole share such as "20%", or "none".)");
}

FieldRules Definition::rules_for(const std::string& column) const {
  const auto found = std::ranges::find(fields, column, &FieldRules::name);
  return found != fields.end() ? *found : FieldRules{.name = column, .spelling = file.spelling};
}

Definition parse_definition(std::string_view toml, std::span<const std::string> settings) {
  const toml::table root = parse_toml(toml, settings);
  if (root.empty()) refuse_definition("The definition is empty. It needs at least `name` and `table`.");
  TomlSection section(root, "");
  Definition definition{.name = section.text("name").value_or(""),
                        .table = section.text("table").value_or("")};
  definition.key = section.texts("key");
  definition.amount = section.text("amount");
  definition.currency = section.text("currency");
  definition.chunk_size = section.number("chunk_size", 1, INT32_MAX).value_or(definition.chunk_size);
  if (const auto limit = section.text("skip_limit")) definition.skip_limit = SkipLimit::parse(*limit);
  definition.retry_limit =
      static_cast<int>(section.number("retry_limit", 0, 100).value_or(definition.retry_limit));
  const auto on_overlap = section.choice("on_overlap", {"quarantine", "skip", "load"});
  definition.on_overlap = on_overlap == "skip"   ? OnOverlap::kSkip
                          : on_overlap == "load" ? OnOverlap::kLoad
                                                 : OnOverlap::kQuarantine;
  definition.group_by = section.text("group_by").value_or("");
  definition.balanced = section.flag("balanced").value_or(false);
  const toml::table nothing;
  const auto* stated = section.find("file");
  TomlSection file(stated != nullptr ? *stated : nothing, "file");
  definition.file = read_file_rules(file);
  if (const auto* fields = section.find("fields")) {
    definition.fields = read_fields(*fields, definition.file.spelling);
  }
  if (const auto* filters = section.find("filters")) {
    if (!filters->is_array()) section.refuse("filters", "must be written as [[filters]]");
    for (const auto& filter : *filters->as_array()) {
      definition.filters.push_back(read_filter({filter, "filters"}));
    }
  }
  section.finish(&file);
  if (definition.name.empty()) section.refuse("name", "is missing");
  if (definition.table.empty()) section.refuse("table", "is missing");
  if (definition.balanced && definition.group_by.empty()) section.refuse("balanced", "needs `group_by`");
  return definition;
}

void check_overridable(const std::string& setting) {
  static_cast<void>(parse_definition(bare_definition("any"), {&setting, 1}));  // a typo is the likelier fault
  const auto path = setting_path(setting);

  if (path[0] == "file" || path[0] == "chunk_size" || path[0] == "skip_limit") return;
  if (path[0] == "fields" && path.size() == 3 && std::ranges::count(kSpellings, path[2]) > 0) return;
  refuse_definition(fmt::format(
      "`{}` cannot be changed for one file: that takes a new version of the definition. What can is file.*, "
      "chunk_size, skip_limit and a field's {}.",
      formats::excerpt(setting.substr(0, setting.find('='))), fmt::join(kSpellings, ", ")));
}

bool states_setting(std::string_view toml, const std::string& setting) {
  const toml::table root = parse_toml(toml, {});
  toml::node_view<const toml::node> node(root);
  for (const auto& key : setting_path(setting)) node = node[key];
  return static_cast<bool>(node);
}

std::string bare_definition(const std::string& table) {
  return fmt::format("name = {0}\ntable = {0}\n", toml_string(table));
}

std::string toml_string(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string toml_key(const std::string& text) {
  return RE2::FullMatch(text, R"([\w-]+)") ? text : toml_string(text);
}

std::string suggest_nearest(std::string_view wrong, std::span<const std::string> known) {
  if (known.empty()) return "";
  const auto distance = [&](const std::string& name) { return edit_distance(wrong.substr(0, 100), name); };
  return fmt::format(" Did you mean `{}`?", *std::ranges::min_element(known, {}, distance));
}

}  // namespace lazaret::imports
