#include "batch/import/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "batch/formats/text.h"
#include "batch/import/row_processor.h"
#include "batch/import/sign_marks.h"
#include "batch/import/spelling.h"
#include "batch/import/unused_columns.h"

namespace lazaret::imports {
namespace {

using formats::Record;
using Names = std::vector<std::string>;

[[noreturn]] void refuse(const std::string& why) { throw Refusal(Refusal::kLayoutMismatch, why); }

bool is_fillable(const Column& column) { return !column.generated && !column.is_origin(); }

// The first is where its value is, or its credit.
std::vector<Source> sources_of(const FieldRules& rules) {
  if (rules.credit) return {*rules.credit, *rules.debit};
  std::vector<Source> sources = {rules.from.value_or(Source{{rules.name}})};
  if (rules.sign) sources.push_back(rules.sign->from);
  return sources;
}

bool names_a_field(const Filter& filter, const Target& target) {
  return filter.field.headers.size() == 1 && target.find(filter.field.headers[0]) != nullptr;
}

// Whether the import cannot do without this column, whatever the file's other columns are.
bool is_essential(const Column& column, const FieldRules& rules, const Definition& definition) {
  const auto key = definition.key.value_or(Names());
  if (rules.fallback) return false;
  if (column.name == definition.amount || column.name == definition.currency ||
      column.name == definition.group_by || std::ranges::count(key, column.name) > 0) {
    return true;
  }
  if (column.not_null && !column.has_default) return true;
  return !rules.optional && (rules.from || rules.credit || rules.required);
}

class Mapping {
 public:
  Mapping(formats::ByteSource& text, Recipe& recipe, const Header& header)
      : text_(text), recipe_(recipe), header_(header) {}

  // Fills in the layout's fields and filters. Returns the columns that the file lacks and that would be left
  // NULL, which is safe only if none of its unused columns could be one of them under another name.
  std::vector<const Column*> map() {
    std::vector<const Column*> left_null;
    for (const Column& column : recipe_.target.columns) {
      if (!is_fillable(column)) continue;
      const FieldRules rules = recipe_.definition.rules_for(column.name);
      if (!place(column, rules) && !column.has_default && !rules.optional) left_null.push_back(&column);
    }
    for (const Filter& filter : recipe_.definition.filters) {
      const bool is_field =
          names_a_field(filter, recipe_.target) && recipe_.find_field(filter.field.headers[0]);
      recipe_.layout.add_filter_columns(is_field ? 0 : locate(filter.field));
      if (!is_field && locate(filter.field) == 0) {
        missing_.push_back(filter.field.describe() + " (for a filter)");
      }
    }
    const auto is_in_file = [](const v1::FieldLayout& field) { return field.column() > 0; };
    if (!missing_.empty() || std::ranges::none_of(recipe_.layout.fields(), is_in_file)) refuse_missing();
    return left_null;
  }

 private:
  int locate(const Source& source) const {
    return header_.line > 0 && std::cmp_greater(source.number, header_.names.size()) &&
                   recipe_.layout.sheet().empty()
               ? 0
               : header_.find(source);
  }

  bool place(const Column& column, const FieldRules& rules) {
    std::vector<int> found;
    const auto sources = sources_of(rules);
    found.reserve(sources.size());
    for (const auto& source : sources) found.push_back(locate(source));
    const auto lacking = std::ranges::count(found, 0);
    // Half of a pair is never enough: every amount would have the wrong sign, or be missing.
    if (lacking > 0 &&
        (is_essential(column, rules, recipe_.definition) || std::cmp_less(lacking, found.size()))) {
      for (std::size_t index = 0; index < found.size(); ++index) {
        if (found[index] == 0) {
          missing_.push_back(sources[index].describe() +
                             (rules.from || rules.credit ? fmt::format(" (for {})", column.name) : ""));
        }
      }
    }
    if (lacking > 0 && !rules.fallback) return false;
    auto& placed = *recipe_.layout.add_fields();
    placed.set_name(column.name);
    placed.set_column(found[0]);
    if (rules.credit) placed.set_debit_column(found[1]);
    if (rules.sign) placed.set_sign_column(found[1]);
    return true;
  }

  [[noreturn]] void refuse_missing() const {
    if (header_.line > 0) {
      refuse(fmt::format("The file has no column {}. Its header, on line {}, has: {}",
                         missing_.empty() ? "that the table has" : fmt::to_string(fmt::join(missing_, ", ")),
                         header_.line,
                         formats::excerpt(fmt::to_string(fmt::join(header_.names, ", ")), 600)));
    }
    Names sought;
    for (const auto& source : wanted_headers(recipe_.definition, recipe_.target)) {
      sought.push_back(source.describe());
    }
    refuse(fmt::format("No header was found: no line near the top has a column {}. {}",
                       formats::excerpt(fmt::to_string(fmt::join(sought, ", ")), 600),
                       describe_first_line(text_, header_.dialect)));
  }

  formats::ByteSource& text_;
  Recipe& recipe_;
  const Header& header_;
  Names missing_;
};

void choose_roles(Recipe& recipe) {
  const Definition& definition = recipe.definition;
  v1::Layout& layout = recipe.layout;
  Names supplied;
  for (const auto& field : layout.fields()) supplied.push_back(field.name());
  for (auto& name : choose_key(definition, recipe.target, supplied)) layout.add_key(std::move(name));
  layout.set_amount(choose_amount(definition, recipe.target, supplied));
  if (const auto currency = definition.currency.value_or("currency"); recipe.find_field(currency)) {
    layout.set_currency(currency);
  }
  if (const auto amount = recipe.find_field(layout.amount())) {
    layout.set_amount_scale(recipe.column_of(*amount).scale.value_or(2));
  }
}

bool are_credits_negative(const Recipe& recipe) {
  const auto amount = recipe.find_field(recipe.layout.amount());
  if (!amount) return false;
  const auto sign = recipe.definition.rules_for(recipe.layout.amount()).sign;
  const auto says_credit = [](const std::string& mark) {
    return side_marked_by(mark) == formats::Side::kCredit;
  };
  return recipe.layout.fields(static_cast<int>(*amount)).negative_mark() == "CR" ||
         (sign && std::ranges::any_of(sign->negative, says_credit));
}

int last_column_used(const v1::Layout& layout) {
  int last = 0;
  for (const auto& field : layout.fields()) {
    last = std::max({last, field.column(), field.debit_column(), field.sign_column()});
  }
  return last;
}

// A record may lack the header's unnamed columns at the end. It may have more cells than the header only if
// most records do, and with nothing in them: that is a separator at the end of each line.
void settle_width(formats::ByteSource& text, Recipe& recipe, const Header& header) {
  v1::Layout& layout = recipe.layout;
  std::map<int, std::int64_t> records_by_width;
  auto named = header.names;
  while (!named.empty() && named.back().empty()) named.pop_back();
  std::int64_t records = 0;
  std::int64_t with_unnamed_values = 0;
  const auto reader = formats::open_reader(text, header.dialect, header.data);
  Record record;
  for (std::int64_t count = 0; count < kSampleRecords / 10 && reader->next(record); ++count) {
    const auto width = static_cast<int>(record.cells.size());
    const auto extras = std::span(record.cells).subspan(std::min(record.cells.size(), header.names.size()));
    const auto is_empty = [](const formats::Cell& cell) { return formats::trim(cell.text).empty(); };
    if (is_blank(record)) continue;
    ++records;
    with_unnamed_values += !std::ranges::all_of(
        std::span(record.cells).subspan(std::min(record.cells.size(), named.size())), is_empty);
    if (header.line == 0 || std::ranges::all_of(extras, is_empty)) ++records_by_width[width];
  }
  const auto commonest =
      std::ranges::max_element(records_by_width, {}, [](const auto& entry) { return entry.second; });
  const int usual = commonest != records_by_width.end() ? commonest->first : 0;

  layout.set_min_cells(
      std::max({static_cast<int>(named.size()), last_column_used(layout), header.line == 0 ? usual : 0}));
  layout.set_max_cells(std::max({layout.min_cells(), static_cast<int>(header.names.size()), usual}));
  // Unnamed columns at the end that are mostly empty are only separators, and a value there has been pushed
  // along.
  if (layout.sheet().empty() && with_unnamed_values * 2 <= records) {
    const int kept = std::max(
        layout.min_cells(), layout.filter_columns().empty() ? 0 : std::ranges::max(layout.filter_columns()));
    while (layout.headers_size() > kept) layout.mutable_headers()->RemoveLast();
  }
  if (!header.dialect.widths.empty()) layout.set_max_cells(static_cast<int>(header.dialect.widths.size()));
  if (header.line == 0 && layout.sheet().empty() &&
      std::max(usual, static_cast<int>(header.dialect.widths.size())) < last_column_used(layout)) {
    refuse(fmt::format("The definition reads column {}, but the file's records have {}. {}",
                       last_column_used(layout), usual, describe_first_line(text, header.dialect)));
  }
}

// Two files joined end to end, or one that was sorted with its header, would have their columns mixed up.
void refuse_other_header(const Record& record, const v1::Layout& layout) {
  const auto is_a_header = [&](const formats::Cell& cell) {
    return std::ranges::count(layout.headers(), formats::trim(cell.text)) > 0;
  };
  if (layout.headers_size() > 1 && record.cells.size() > 1 &&
      std::ranges::all_of(record.cells, is_a_header) &&
      std::cmp_greater_equal(record.cells.size(), layout.min_cells())) {
    refuse(fmt::format(
        "Line {} is the header again, with its columns in another order. Send the two parts as two files.",
        record.line));
  }
}

void survey(formats::ByteSource& text, Recipe& recipe, UnusedColumns unused) {
  std::vector<SpellingSurvey> spellings;
  spellings.reserve(recipe.layout.fields().size());
  for (int field = 0; field < recipe.layout.fields_size(); ++field) spellings.emplace_back(recipe, field);
  const RowProcessor processor(recipe, 0);
  const auto reader =
      formats::open_reader(text, recipe.dialect(), {recipe.layout.data_offset(), recipe.layout.data_line()});
  std::int64_t count = 0;
  const auto wants_more = [&] {
    return count < kSampleRecords || std::ranges::any_of(spellings, &SpellingSurvey::wants_more);
  };
  for (Record record; wants_more() && reader->next(record);) {
    if (is_blank(record) || processor.repeats_header(record)) continue;
    if (count < kSampleRecords) refuse_other_header(record, recipe.layout);
    const Filter* filter = processor.matching_filter(record);
    if ((filter != nullptr && filter->not_data) || processor.is_misaligned(record)) continue;
    for (auto& spelling : spellings) {
      if (count < kSampleRecords || spelling.wants_more()) spelling.observe(record);
    }
    if (count++ < kSampleRecords) unused.observe(record);
  }
  unused.conclude();
  for (int field = 0; field < recipe.layout.fields_size(); ++field) {
    spellings[field].conclude(*recipe.layout.mutable_fields(field));
  }
}

template <class Visit>
void for_each_above_header(formats::ByteSource& text, const Recipe& recipe, Visit visit) {
  formats::Dialect dialect = recipe.dialect();
  dialect.columns = 0;  // as when the header was found
  const auto reader = formats::open_reader(text, dialect);
  for (Record record; reader->position().offset < recipe.layout.data_offset() && reader->next(record);) {
    if (record.line != recipe.layout.header_line()) visit(record);
  }
}

// What is above the header is not loaded, so nothing there may be a record.
void refuse_records_above_header(formats::ByteSource& text, const Recipe& recipe) {
  if (recipe.definition.file.header_line > 0 || recipe.layout.amount().empty()) return;
  RowProcessor processor(recipe, 0);
  Item item;
  for_each_above_header(text, recipe, [&](const Record& record) {
    processor.process(record, item);
    std::size_t typed = 0;
    for (std::size_t field = 0; field < item.value.ends.size(); ++field) {
      const bool is_telling =
          recipe.column_of(field).kind != Column::kText || recipe.column_of(field).not_null;
      typed += is_telling && !item.value.is_null(field);
    }
    if (item.fate != batch::Fate::kWrite || !item.value.amount || typed < 2) return;
    refuse(fmt::format(
        "Line {0} looks like a record, but the header is below it, on line {1}. Move the header to the top. "
        "If the lines above it are not data, say so: --set file.header_line={1}",
        record.line, recipe.layout.header_line()));
  });
}

}  // namespace

std::vector<Source> wanted_headers(const Definition& definition, const Target& target) {
  std::vector<Source> wanted;
  for (const Column& column : target.columns) {
    if (is_fillable(column)) {
      std::ranges::move(sources_of(definition.rules_for(column.name)), std::back_inserter(wanted));
    }
  }
  for (const Filter& filter : definition.filters) {
    if (!names_a_field(filter, target)) wanted.push_back(filter.field);
  }
  std::erase_if(wanted, [](const Source& source) { return source.number > 0; });
  return wanted;
}

formats::Dialect opening_dialect(formats::ByteSource& text, const FileRules& rules,
                                 const v1::Layout& layout) {
  if (!layout.sheet().empty()) return {.sheet = true};
  return {.encoding = formats::resolve_encoding(rules.encoding, text),
          .widths = rules.widths,
          .record_length = rules.record_length};
}

void settle_layout(formats::ByteSource& text, Recipe& recipe) {
  v1::Layout& layout = recipe.layout;
  if (!layout.sheet().empty() && !recipe.definition.file.widths.empty()) {
    refuse("This is a workbook, but the definition is for fixed-width text.");
  }
  FileRules rules = recipe.definition.file;
  const auto wanted = wanted_headers(recipe.definition, recipe.target);
  // With every column given by number, nothing says what a header would look like.
  const auto by_number = [](const FieldRules& field) { return sources_of(field)[0].number > 0; };
  if (!rules.header && rules.header_line == 0 && wanted.empty() &&
      std::ranges::any_of(recipe.definition.fields, by_number)) {
    rules.header = false;
  }
  const Header header = find_header(text, opening_dialect(text, rules, layout), rules, wanted);

  layout.set_encoding(header.dialect.encoding);
  if (layout.sheet().empty() && rules.widths.empty()) layout.set_delimiter({header.dialect.delimiter});
  layout.set_header_line(header.line);
  for (const auto& name : header.names) layout.add_headers(formats::excerpt(name));
  layout.set_data_offset(header.data.offset);
  layout.set_data_line(header.data.line);

  const auto left_null = Mapping(text, recipe, header).map();
  choose_roles(recipe);
  settle_width(text, recipe, header);
  std::vector<int> ignored;
  ignored.reserve(rules.ignored.size());
  for (const auto& source : rules.ignored) ignored.push_back(header.find(source));
  survey(text, recipe, UnusedColumns(recipe, left_null, ignored));
  layout.set_credits_are_negative(are_credits_negative(recipe));
  layout.set_totals_row_is_control(rules.totals_row_is_control);
  refuse_records_above_header(text, recipe);
}

std::vector<ledger::Entry> read_preamble(formats::ByteSource& text, const Recipe& recipe) {
  std::vector<ledger::Entry> entries;
  for_each_above_header(text, recipe, [&](const Record& record) {
    entries.push_back({record.line, is_blank(record) ? ledger::Mark::kBlank : ledger::Mark::kTitle});
  });
  return entries;
}

}  // namespace lazaret::imports
