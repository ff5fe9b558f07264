#include "batch/import/draft.h"

#include <fmt/format.h>

#include <algorithm>

#include "batch/import/layout.h"
#include "batch/import/sample.h"
#include "batch/import/spelling.h"
#include "batch/import/totals_row.h"
#include "batch/import/unpacking.h"

namespace lazaret::imports {
namespace {

// Shares of the records, in percent.
constexpr int kNearlyAll = 90;
constexpr int kMost = 51;

using Field = Sample::Field;

// Fit for a comment, which ends at a line break.
std::string one_line(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return text;
}

std::string toml_list(const std::vector<std::string>& texts) {
  std::vector<std::string> quoted;
  std::ranges::transform(texts, std::back_inserter(quoted), toml_string);
  return fmt::format("[{}]", fmt::join(quoted, ", "));
}

class Drafter {
 public:
  Drafter(formats::ByteSource& text, const v1::DraftRequest& request, const FileRules& rules,
          v1::Layout layout)
      : text_(text),
        request_(request),
        opening_layout_(std::move(layout)),
        sample_(text, rules, opening_layout_) {}

  // The draft is settled against the sample as any definition would be, and then written out with what was
  // found.
  std::string write() const {
    Recipe recipe{.layout = opening_layout_};
    for (const auto& field : sample_.fields) recipe.target.columns.push_back(field.column);
    const std::vector<std::string> settings(request_.settings().begin(), request_.settings().end());
    recipe.definition = parse_definition(render(nullptr), settings);
    settle_layout(text_, recipe);
    return render(&recipe);
  }

 private:
  std::string source_of(const ColumnProfile& profile) const;
  std::string render_sources(const Field& field) const;
  std::string render_fields(const Recipe* recipe) const;
  std::string render_spelling(const Field& field, const Recipe& recipe) const;
  std::string render_key() const;
  std::string render_amount() const;
  std::string render_balance_filter() const;
  std::string render_undated_filter() const;
  std::string render_file(const Recipe* recipe) const;
  std::string render(const Recipe* recipe) const;

  formats::ByteSource& text_;
  const v1::DraftRequest& request_;
  const v1::Layout opening_layout_;
  const Sample sample_;
};

std::string Drafter::source_of(const ColumnProfile& profile) const {
  const auto& header = profile.header();
  const bool is_distinct = !header.empty() && std::ranges::count(sample_.header.names, header) == 1;
  return is_distinct ? toml_string(header) : std::to_string(&profile - sample_.columns.data() + 1);
}

std::string Drafter::render_sources(const Field& field) const {
  if (field.debit != nullptr) {
    return fmt::format("credit = {}\ndebit = {}\n", source_of(*field.from), source_of(*field.debit));
  }
  std::string text = fmt::format("from = {}\n", source_of(*field.from));
  if (field.sign != nullptr) {
    text += fmt::format(
        "# CHECK: this makes debits negative, as on a bank statement. For a ledger, swap the two lists.\n"
        "sign = {{ from = {}, negative = {}, positive = {} }}\n",
        source_of(*field.sign), toml_list(field.sign->marks_for(formats::Side::kDebit)),
        toml_list(field.sign->marks_for(formats::Side::kCredit)));
  } else if (field.column.name == sample_.amount && !field.from->is_filled(kNearlyAll)) {
    text +=
        "# CHECK: it is often empty. If money in and money out have a column each, name those as\n"
        "# `credit` and `debit`, in place of `from`.\n";
  }
  return text;
}

std::string Drafter::render_fields(const Recipe* recipe) const {
  std::string text;
  bool has_a_date = false;
  for (const Field& field : sample_.fields) {
    const auto& example = field.from->example();
    text += fmt::format("\n[fields.{}]{}\n{}type = \"{}\"\n", toml_key(field.column.name),
                        example.empty() ? "" : "  # such as " + one_line(example), render_sources(field),
                        field.column.type);
    // A line with no date is seldom a payment, so one date is required even where some lines lack it.
    const bool is_required_date =
        field.column.is_time() && field.from->is_filled(has_a_date ? kNearlyAll : kMost);
    has_a_date |= is_required_date;
    if (is_required_date || field.column.name == sample_.amount) text += "required = true\n";
    if (recipe != nullptr) text += render_spelling(field, *recipe);
  }
  return text;
}

std::string Drafter::render_spelling(const Field& field, const Recipe& recipe) const {
  const auto& placed = recipe.layout.fields(static_cast<int>(*recipe.find_field(field.column.name)));
  const Spelling stated = recipe.definition.rules_for(field.column.name).spelling;
  std::string text;
  const auto state = [&](std::string_view setting, const std::string& value) {
    if (!value.empty()) text += fmt::format("{} = {}\n", setting, toml_string(value));
  };
  if (field.column.is_number()) {
    state("decimal_mark", placed.decimal_mark());
    state("negative_mark", placed.debit_column() > 0 ? "" : placed.negative_mark());
    state("debit_sign", stated.debit_sign);  // otherwise each file shows its own
  }
  if (!field.column.is_time()) return text;
  state("time_zone", stated.time_zone);
  auto formats = stated.date_formats;
  if (formats.empty() && placed.date_order() != v1::FieldLayout::DATE_ORDER_UNSPECIFIED) {
    // A stated format is all that is read, so those that could not be mistaken for it are stated too.
    auto twin = date_pattern_for(placed.example(), placed.date_order());
    formats = {twin, "%Y-%m-%d", "%d-%b-%Y", "%d-%b-%y"};
    char& year = twin[twin.find_first_of("yY")];
    year = year == 'y' ? 'Y' : 'y';
    if (twin != formats[1]) formats.insert(formats.begin() + 1, twin);
    if (field.from->has_day_numbers()) formats.emplace_back("excel");
  }
  return formats.empty() ? text : text + fmt::format("date_formats = {}\n", toml_list(formats));
}

std::string Drafter::render_key() const {
  if (!sample_.key.empty()) {
    return fmt::format("key = [{}]  # unique in the sample\n", toml_string(sample_.key));
  }
  if (sample_.likely_key.empty()) {
    return "# No column looks like a unique id, so repeats are caught by comparing whole rows.\n";
  }
  return fmt::format(
      "# With no key, repeats are caught by comparing whole rows. Set this one if it never comes twice:\n"
      "# key = [{}]\n",
      toml_string(sample_.likely_key));
}

std::string Drafter::render_amount() const {
  std::vector<std::string> others;
  for (const Field& field : sample_.fields) {
    if (field.could_be_amount() && field.column.name != sample_.amount) others.push_back(field.column.name);
  }
  return fmt::format("amount = {}  # the field that totals add up{}{}\n", toml_string(sample_.amount),
                     others.empty() ? "" : ". CHECK: or is it ", fmt::join(others, ", or "));
}

// In a ledger an opening balance is an entry like any other. Only a running balance shows that this is a
// statement.
std::string Drafter::render_balance_filter() const {
  const auto labelled = std::ranges::find_if(sample_.columns, &ColumnProfile::holds_balance_labels);
  if (labelled == sample_.columns.end()) return "";
  return fmt::format(
      "\n# CHECK: this leaves out lines that give a balance, which on a statement are no payments.\n"
      "{0}[[filters]]\n{0}field = {1}\n{0}matches = {2}\n",
      std::ranges::any_of(sample_.columns, &ColumnProfile::is_a_balance) ? "" : "# ", source_of(*labelled),
      toml_string(kBalanceLabel));
}

// One or two such lines are more likely totals, or mistakes.
std::string Drafter::render_undated_filter() const {
  const auto date =
      std::ranges::find_if(sample_.fields, [](const Field& field) { return field.column.is_time(); });
  if (date == sample_.fields.end() || sample_.records - date->from->values() <= 2) return "";
  return fmt::format(
      "\n# CHECK: {} lines of the sample have no date. If they are subtotals or notes, leave them out:\n"
      "# [[filters]]\n# field = {}\n# empty = true\n# as = \"not_data\"\n",
      sample_.records - date->from->values(), toml_string(date->column.name));
}

std::string Drafter::render_file(const Recipe* recipe) const {
  std::string text = "\n[file]\n";
  if (sample_.header.line == 0) text += "header = false\n";
  if (recipe == nullptr) return text;
  const FileRules& rules = recipe->definition.file;
  const v1::Layout& layout = recipe->layout;
  if (rules.header_line > 0) text += fmt::format("header_line = {}\n", rules.header_line);
  if (rules.header == true) text += "header = true\n";
  if (!rules.totals_row_is_control) text += "totals_row = \"ignore\"\n";
  if (!layout.sheet().empty()) {
    return text + fmt::format("{}sheet = {}\n", rules.sheet ? "" : "# ", toml_string(layout.sheet()));
  }
  text += fmt::format("encoding = {}\n", toml_string(rules.encoding));
  if (rules.widths.empty()) return text + fmt::format("delimiter = {}\n", toml_string(layout.delimiter()));
  text += fmt::format("widths = [{}]\n", fmt::join(rules.widths, ", "));
  return rules.record_length > 0 ? text + fmt::format("record_length = {}\n", rules.record_length) : text;
}

std::string Drafter::render(const Recipe* recipe) const {
  const auto table = to_identifier(request_.name());
  std::string text = fmt::format(
      "# Drafted from a sample. Check the types and the amount before you create the table from it.\n"
      "# The table also gets {} and {}, which say where each row came from.\n"
      "name = {}\ntable = {}\n",
      kManifestColumn, kLineColumn, toml_string(request_.name()),
      toml_string(recipe != nullptr ? recipe->definition.table : "public." + table));
  text += render_key();
  text += render_amount();
  if (!sample_.currency.empty()) text += fmt::format("currency = {}\n", toml_string(sample_.currency));
  return text + render_file(recipe) + render_fields(recipe) + render_balance_filter() +
         render_undated_filter();
}

}  // namespace

std::string draft(store::Database& database, const v1::DraftRequest& request, const Input& upload,
                  const std::string& owner) {
  if (to_identifier(request.name()).empty()) {
    throw Refusal(Refusal::kInvalidRequest, "A draft needs a name with a letter or a digit in it.");
  }
  const std::vector<std::string> settings(request.settings().begin(), request.settings().end());
  for (const auto& setting : settings) {
    if (!setting.starts_with("table=")) check_overridable(setting);
  }
  const FileRules rules = parse_definition(bare_definition("sample"), settings).file;
  const Unpacked unpacked(database, owner, upload, rules, {});
  StoredInput text(database, unpacked.text().id);
  return Drafter(text, request, rules, unpacked.layout()).write();
}

}  // namespace lazaret::imports
