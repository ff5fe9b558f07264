#include "batch/import/admission.h"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include "audit/proof/digest.h"
#include "batch/engine/job_repository.h"
#include "batch/formats/amount.h"
#include "batch/formats/container.h"
#include "batch/formats/text.h"
#include "batch/import/books.h"
#include "batch/import/definition_store.h"
#include "batch/import/file_reader.h"
#include "batch/import/layout.h"
#include "batch/import/repeat_guard.h"
#include "store/locks.h"

namespace lazaret::imports {
namespace {

constexpr int kMaxControls = 1000;

[[noreturn]] void refuse_request(const std::string& why) { throw Refusal(Refusal::kInvalidRequest, why); }

// Plain, or with commas between thousands where that cannot be taken for a decimal comma.
v1::Control read_control(const v1::Control& given, const v1::Layout& layout) {
  if (given.kind() < v1::Control::ROWS || given.kind() > v1::Control::CREDITS) {
    refuse_request("A control is of rows, the total, debits or credits.");
  }
  const auto text = formats::trim(given.expected());
  auto figure = formats::Decimal::parse(text);
  const auto grouped = formats::read_amount(text, formats::DecimalMark::kPoint);
  if (!figure && grouped && grouped->symbol.empty() && grouped->side == formats::Side::kNone &&
      !formats::read_amount(text, formats::DecimalMark::kComma)) {
    figure = grouped->value;
  }
  const bool counts_rows = given.kind() == v1::Control::ROWS;
  if (!figure || (counts_rows && (figure->scale() > 0 || figure->sign() < 0))) {
    refuse_request(fmt::format(R"(The control "{}" is not a plain {}.)", formats::excerpt(text),
                               counts_rows ? "count" : "decimal, such as -1234.50"));
  }
  if (!counts_rows && layout.amount().empty()) {
    refuse_request("This import has no `amount`, so it has no total to check.");
  }
  if (given.kind() != v1::Control::TOTAL && figure->sign() < 0) figure = -*figure;
  v1::Control control;
  control.set_kind(given.kind());
  control.set_currency(given.currency());
  control.set_expected(figure->text());
  return control;
}

// Some files write usd.
std::string spelling_in(const ledger::Tally& tally, const std::string& currency) {
  if (tally.received(currency).records > 0) return currency;
  for (const auto& [key, sum] : tally.sums()) {
    if (formats::equals_ignoring_case(std::get<1>(key), currency)) return std::get<1>(key);
  }
  return currency;
}

bool reads_alike(const v1::Submission& one, const v1::Submission& other) {
  return one.definition_toml() == other.definition_toml() &&
         std::ranges::equal(one.settings(), other.settings()) &&
         one.layout().SerializeAsString() == other.layout().SerializeAsString();
}

}  // namespace

Admission::Admission(store::Database& database, const v1::ImportRequest& request, const Input& upload,
                     audit::Actor actor)
    : actor_(std::move(actor)), upload_(upload) {
  if (request.again() && formats::trim(request.reason()).empty()) {
    refuse_request("Importing a file again needs a reason.");
  }
  choose_recipe(database, request);
  unpacked_.emplace(database, actor_.name, upload, recipe_.definition.file,
                    wanted_headers(recipe_.definition, recipe_.target));
  recipe_.layout = unpacked_->layout();
  StoredInput text(database, unpacked_->text().id);
  settle_layout(text, recipe_);
  preamble_ = read_preamble(text, recipe_);
  check_controls(database, request);

  submission_.set_file_name(upload.file_name);
  submission_.set_file_bytes(upload.bytes);
  submission_.set_input_sha256(upload.sha256);
  submission_.set_content_sha256(unpacked_->content_sha256());
  submission_.set_text_sha256(unpacked_->text().sha256);
  submission_.set_table(recipe_.target.name);
  *submission_.mutable_layout() = recipe_.layout;
  if (request.again()) submission_.set_again_reason(request.reason());
  submission_.set_submitted_by(actor_.name);
}

void Admission::choose_recipe(store::Database& database, const v1::ImportRequest& request) {
  store::Transaction transaction = database.begin();
  *submission_.mutable_settings() = request.settings();
  if (request.has_definition()) {
    for (const auto& setting : request.settings()) check_overridable(setting);
    const v1::Definition definition = newest_definition(transaction, request.definition());
    submission_.set_definition(definition.name());
    submission_.set_definition_version(definition.version());
    submission_.set_definition_toml(definition.toml());
  } else if (request.has_table()) {
    submission_.set_definition_toml(bare_definition(request.table()));
  } else {
    refuse_request("Name a definition, or a table.");
  }
  recipe_.definition = definition_of(submission_);
  recipe_.target = inspect(transaction, recipe_.definition.table);
  if (const auto defined =
          request.has_table() ? definition_for_table(transaction, recipe_.target.name) : std::nullopt) {
    refuse_request(fmt::format("{0} has a definition, whose rules this would pass over. Import it --as {1}.",
                               recipe_.target.name, *defined));
  }
  check_fit(recipe_.definition, recipe_.target);
}

void Admission::check_controls(store::Database& database, const v1::ImportRequest& request) {
  if (request.controls().empty()) return;
  if (request.controls_size() > kMaxControls) {
    refuse_request(fmt::format("A file may have at most {} controls.", kMaxControls));
  }
  for (const auto& given : request.controls()) {
    *submission_.add_controls() = read_control(given, recipe_.layout);
  }

  // Only what is rejected can be corrected, so only that may excuse a difference.
  ledger::Tally tally;
  bool ends_in_damage = false;
  scan(database, ManifestId{}, unpacked_->text().id, recipe_, "", [&](const Item& item) {
    ends_in_damage =
        item.fate == batch::Fate::kSkip && item.value.problems[0].code() == code::kMalformedRecord;
    if (item.fate != batch::Fate::kSkip) return tally.add(item.value.entry());
    tally.at(ledger::Bucket::kOpen, item.value.currency).add(item.value.amount);
  });
  // What is missing from a file that was cut off in the middle of a record is more than that record's amount.
  StoredInput text(database, unpacked_->text().id);
  const bool is_cut_off = ends_in_damage && formats::ends_within_a_line(text);
  for (v1::Control& declared : *submission_.mutable_controls()) {
    declared.set_currency(spelling_in(tally, declared.currency()));
    v1::Control control = declared;
    ledger::evaluate(control, tally, recipe_.layout);
    if (control.result() == v1::Control::TIED || (control.result() == v1::Control::PENDING && !is_cut_off)) {
      continue;
    }
    throw Refusal(
        Refusal::kControlMismatch,
        ledger::describe_mismatch(control) + " Nothing was loaded. Is the file whole, and the right one?");
  }
}

// A table that was dropped and made again, and is empty, holds nothing that could be loaded twice. One that
// was rebuilt with its rows is still the same table.
std::int64_t Admission::identify_target(store::Transaction& transaction) const {
  const Target& target = recipe_.target;
  const auto known = transaction.exec(fmt::format(R"(
      update lazaret.target set name = $2, relation = $1::oid where id = (
        select id from lazaret.target where relation::oid = $1::oid or (name = $2 and exists (select from {}))
        order by relation::oid = $1::oid desc, id desc limit 1)
      returning id)",
                                                  target.name),
                                      target.oid, target.name);
  if (!known.empty()) return known.value<std::int64_t>();
  return transaction
      .exec("insert into lazaret.target (name, relation) values ($2, $1::oid) returning id", target.oid,
            target.name)
      .value<std::int64_t>();
}

std::optional<ManifestId> Admission::find_earlier_import(store::Transaction& transaction,
                                                         std::int64_t target_id) const {
  batch::JobRepository jobs(transaction);
  for (const auto row : transaction.exec(R"(
           select m.id from lazaret.manifest m join lazaret.job_instance j using (id)
           where target_id = $1 and content = $2 and standing <> 'reversed' and j.status <> 'ABANDONED' order by m.id)",
                                         target_id, content_of(submission_))) {
    const Manifest earlier = lock_manifest(transaction, row.get<ManifestId>(0));
    const batch::Status status = jobs.instance(earlier.id).status;
    const v1::Counts counts = load_tally(transaction, earlier.id).counts();
    if (status == batch::Status::kCompleted && counts.records() == 0) {
      continue;  // two quiet days look the same
    }
    if (batch::is_running(status) || counts.accepted() > 0 || earlier.standing != Manifest::Standing::kOpen ||
        reads_alike(earlier.submission, submission_)) {
      return earlier.id;
    }
    jobs.supersede(earlier.id, "It loaded nothing, and the file was sent again with other settings.", actor_);
  }
  return std::nullopt;
}

Admission::Result Admission::admit(store::Transaction& transaction) {
  lock(transaction, store::LockSpace::kAdmission, recipe_.target.oid);
  const auto target_id = identify_target(transaction);
  const bool again = !submission_.again_reason().empty();
  if (const auto earlier = again ? std::nullopt : find_earlier_import(transaction, target_id)) {
    audit::append(transaction, actor_,
                  {"file_sent_again",
                   batch::number_of(*earlier),
                   {{"file_name", upload_.file_name}, {"input_sha256", upload_.sha256}}});
    return {*earlier, false};
  }

  using google::protobuf::util::TimeUtil;
  *submission_.mutable_submit_time() = database_time(transaction);
  const auto pinned = submission_.SerializeAsString();
  const auto fingerprinted = plan_fingerprints(transaction, target_id, recipe_, again);
  const ManifestId id = batch::JobRepository(transaction).launch(kImportJob, "", actor_);
  const InputId text = unpacked_->text().id;
  if (transaction
          .exec("update lazaret.input set kept = true where id in ($1, $2) and not kept", upload_.id, text)
          .affected() != (text == upload_.id ? 1U : 2U)) {
    throw Refusal(Refusal::kNotFound, "The upload was used by another call meanwhile. Send the file again.");
  }
  transaction.exec("insert into lazaret.manifest values ($1, $2, $3, $4, $5, $6, $7, $8, $9)", id,
                   store::Bytes{pinned}, upload_.id, text, target_id, submission_.definition(),
                   content_of(submission_), TimeUtil::ToString(submission_.submit_time()), fingerprinted);

  audit::Event event{"manifest_admitted",
                     batch::number_of(id),
                     {{"file_name", upload_.file_name},
                      {"table", submission_.table()},
                      {"input_sha256", upload_.sha256},
                      {"definition_sha256", proof::sha256_hex(submission_.definition_toml())},
                      {"submission_sha256", proof::sha256_hex(pinned)}}};
  if (again) event.detail["reason"] = submission_.again_reason();
  Posting posting(id, Posting::kImport);
  for (const auto& entry : preamble_) posting.add(entry);
  posting.post(transaction, event);
  audit::append(transaction, actor_, event);
  return {id, true};
}

}  // namespace lazaret::imports
