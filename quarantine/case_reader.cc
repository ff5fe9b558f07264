#include "quarantine/case_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "batch/formats/text.h"
#include "batch/import/definition_store.h"
#include "batch/import/layout.h"

namespace lazaret::quarantine {
namespace {

[[noreturn]] void refuse(const std::string& why) { throw Refusal(Refusal::kInvalidCorrection, why); }

}  // namespace

void describe_as_read(const imports::Row& row, const v1::Layout& layout, v1::Revision& revision) {
  revision.set_key(ledger::key_or_line(row.key, row.line));
  revision.set_amount(row.amount ? row.amount->text(layout.amount_scale()) : "");
  revision.set_currency(row.currency);
}

int CaseReader::version_for(const Changes& changes) {
  const auto reread = std::ranges::find(changes, v1::Change::REREAD, &v1::Change::kind);
  return reread != changes.end() ? std::stoi(reread->value()) : 0;
}

CaseReader::Reading& CaseReader::reading(int version) {
  if (const auto known = readings_.find(version); known != readings_.end()) return known->second;
  v1::Submission submission = manifest_.submission;
  if (version != 0) {
    const auto pinned =
        transaction_.exec("select submission from lazaret.rereading where manifest_id = $1 and version = $2",
                          manifest_.id, version);
    if (!submission.ParseFromString(pinned[0].bytes(0))) {
      throw Refusal(Refusal::kDamagedData, "A stored layout is damaged.");
    }
  }
  auto recipe = std::make_shared<const imports::Recipe>(imports::load_recipe(transaction_, submission));
  return readings_[version] = {recipe, std::make_unique<imports::RowProcessor>(*recipe, manifest_.number()),
                               recipe->dialect()};
}

int CaseReader::pin_newest_definition(const audit::Actor& actor) {
  v1::Submission submission = manifest_.submission;
  if (submission.definition().empty()) {
    refuse("This file was imported without a definition, so there is no newer one to reread it with.");
  }
  const v1::Definition newest = imports::newest_definition(transaction_, submission.definition());
  if (!transaction_
           .exec("select from lazaret.rereading where manifest_id = $1 and version = $2", manifest_.id,
                 newest.version())
           .empty()) {
    return newest.version();
  }
  submission.set_definition_version(newest.version());
  submission.set_definition_toml(newest.toml());
  submission.clear_settings();
  for (const auto& setting : manifest_.submission.settings()) {
    // What was set for this one file stays, unless the new definition settles the matter.
    if (!imports::states_setting(newest.toml(), setting)) submission.add_settings(setting);
  }
  imports::Recipe recipe{.definition = imports::definition_of(submission)};
  recipe.target = imports::inspect(transaction_, recipe.definition.table);
  imports::check_fit(recipe.definition, recipe.target);
  recipe.layout.set_sheet(manifest_.layout().sheet());
  recipe.layout.set_days_from_1904(manifest_.layout().days_from_1904());
  imports::StoredInput text(transaction_, manifest_.text);
  imports::settle_layout(text, recipe);
  if (recipe.target.name != submission.table() ||
      !std::ranges::equal(recipe.layout.key(), manifest_.layout().key()) ||
      recipe.layout.amount() != manifest_.layout().amount() ||
      recipe.layout.currency() != manifest_.layout().currency()) {
    refuse(
        "The newest definition has another table, key, amount or currency, so its records would not belong "
        "in this manifest.");
  }
  *submission.mutable_layout() = recipe.layout;

  store::Bytes pinned{submission.SerializeAsString()};
  const auto event = audit::append(
      transaction_, actor,
      {"definition_pinned",
       manifest_.number(),
       {{"version", std::to_string(newest.version())}, {"paper_sha256", proof::sha256_hex(pinned.value)}}});
  transaction_.exec("insert into lazaret.rereading values ($1, $2, $3, $4)", manifest_.id, newest.version(),
                    event, std::move(pinned));
  return newest.version();
}

const formats::Record& CaseReader::split(std::string_view bytes, std::int64_t line,
                                         const formats::Dialect& dialect) {
  reader_.reset();
  reader_ = formats::open_reader(source_.emplace(bytes), dialect, {0, line});
  if (!reader_->next(record_)) record_ = {line, bytes, {{}}};
  return record_;
}

void CaseReader::read(const Case& one, const Changes& changes, int version, imports::Item& item) {
  Reading& with = reading(version);
  imports::Amendment amendment;
  const v1::Change* replacement = nullptr;
  for (const v1::Change& change : changes) {
    if (change.kind() == v1::Change::REPLACE) replacement = &change;
    if (change.kind() != v1::Change::SET && change.kind() != v1::Change::FORMAT) continue;
    const auto field = with.recipe->find_field(field_named(change.field(), version)).value();
    (change.kind() == v1::Change::SET ? amendment.values : amendment.formats)[field] = change.value();
  }
  if (replacement == nullptr) {
    return with.processor->process_amended(split(one.record.raw(), one.line(), with.dialect), amendment,
                                           item);
  }

  formats::Dialect typed = with.dialect;
  typed.encoding = "utf-8";
  with.processor->process_amended(split(replacement->value(), one.line(), typed), amendment, item);
  if (reader_->next(record_)) refuse(fmt::format("Line {} can be replaced by one record only.", one.line()));
}

std::string CaseReader::field_named(const std::string& name, int version) {
  const imports::Recipe& with = *recipe(version);
  if (with.find_field(name)) return name;
  std::vector<std::string> names;
  std::vector<std::string> matching;
  for (const auto& field : with.layout.fields()) {
    const auto folded = formats::fold_name(name);
    if (folded == formats::fold_name(field.name()) ||
        folded == formats::fold_name(with.label_of(names.size()))) {
      matching.push_back(field.name());
    }
    names.push_back(field.name());
  }
  if (matching.size() == 1) return matching[0];
  refuse(fmt::format("`{}` is not a field that this import fills. Its fields are: {}.",
                     formats::excerpt(name), fmt::join(names, ", ")));
}

std::vector<std::string> CaseReader::texts(const Case& one) {
  const Reading& own = reading(0);
  const formats::Record& record = split(one.record.raw(), one.line(), own.dialect);
  std::vector<std::string> texts;
  texts.reserve(own.recipe->layout.fields().size());
  for (int field = 0; field < own.recipe->layout.fields_size(); ++field) {
    texts.push_back(own.processor->text_in(record, field));
  }
  return texts;
}

bool CaseReader::matches(const Case& one, const google::protobuf::RepeatedPtrField<v1::FieldValue>& where) {
  if (where.empty()) return true;
  const auto in_file = texts(one);
  imports::Item item;
  read(one, {}, 0, item);
  return std::ranges::all_of(where, [&](const v1::FieldValue& wanted) {
    const auto field = recipe()->find_field(field_named(wanted.field())).value();
    const auto value = formats::trim(wanted.value());
    return in_file[field] == value || item.value.value(field) == value;
  });
}

}  // namespace lazaret::quarantine
