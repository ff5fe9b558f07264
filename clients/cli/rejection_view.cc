#include <fmt/format.h>

#include <algorithm>

#include "batch/formats/text.h"
#include "clients/cli/terminal.h"
#include "clients/cli/views.h"

namespace lazaret::cli {
namespace {

using v1::Change;

// For a command that the user may paste. Nothing inside single quotes means anything to a shell.
std::string shell_word(const std::string& text) {
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + '\'';
}

std::string value_of(const google::protobuf::RepeatedPtrField<v1::FieldValue>& values,
                     const std::string& field) {
  const auto found = std::ranges::find(values, field, &v1::FieldValue::field);
  return found != values.end() ? formats::excerpt(found->value()) : "";
}

std::string describe(const google::protobuf::RepeatedPtrField<v1::FieldValue>& values) {
  std::string text;
  for (const auto& value : values) {
    text +=
        fmt::format(R"({}{} "{}")", text.empty() ? "" : ", ", value.field(), formats::excerpt(value.value()));
  }
  return text;
}

std::string describe(const Change& change, const v1::Rejection& rejection) {
  const auto before = value_of(rejection.fields(), change.field());
  const auto from = rejection.fields().empty() ? "" : fmt::format(R"("{}" -> )", before);
  switch (change.kind()) {
    case Change::SET: return fmt::format(R"({}: {}"{}")", change.field(), from, change.value());
    case Change::FORMAT:
      return fmt::format("{}: {}read as {}", change.field(),
                         from.empty() ? ""
                                      : fmt::format(R"({}"{}", )", from,
                                                    value_of(rejection.corrected_fields(), change.field())),
                         change.value());
    case Change::REREAD:
      return fmt::format("reread with version {} of the definition: {}", change.value(),
                         describe(rejection.corrected_fields()));
    case Change::NOT_A_REPEAT: return "not a repeat, but a payment of its own";
    case Change::REPLACE: return "replaced by: " + change.value();
    default: return "write off";
  }
}

}  // namespace

void show(const v1::Rejection& rejection, const std::string& indent) {
  const v1::Revision& latest = rejection.latest();
  print(fmt::format("{}Line {}, key {}, amount received {}: {}{}", indent, rejection.line(), rejection.key(),
                    money(rejection.amount(), rejection.currency()),
                    v1::Rejection::State_Name(rejection.state()),
                    latest.assignee().empty() ? "" : ", assigned to " + latest.assignee()));
  Table table({"", ""}, indent + "  ");
  table.add({"record", formats::excerpt(rejection.text(), 400)});
  for (const auto& problem : rejection.problems()) {
    table.add({problem.code(), problem.message()});
    if (!problem.collides_with().empty()) table.add({"in the table", describe(problem.collides_with())});
  }
  for (const auto& change : latest.changes()) table.add({"change", describe(change, rejection)});
  if (!latest.proposers().empty()) {
    if (latest.amount() != rejection.amount() && !latest.amount().empty() &&
        std::ranges::count(latest.changes(), Change::WRITE_OFF, &Change::kind) == 0) {
      table.add({"new amount", money(latest.amount(), latest.currency())});
    }
    table.add({"proposed by", fmt::format("{}{}{}", fmt::join(latest.proposers(), ", "),
                                          latest.reason().empty() ? "" : ": ", latest.reason())});
  }
  for (const auto& step : rejection.history()) {
    table.add(
        {when(step.time()), fmt::format("{} by {} (token issued by {}){}{}", step.action(), step.actor(),
                                        step.token_issuer(), step.self_approved() ? ", self-approved" : "",
                                        step.note().empty() ? "" : ": " + step.note())});
  }
  table.flush();
}

void show(const v1::Effect& effect) {
  for (const auto& example : effect.examples()) show(example);
  if (effect.records() > effect.examples_size()) {
    print(fmt::format("... and {} more.", figure(effect.records() - effect.examples_size())));
  }
  print();
  Table table({"", ""});
  table.add({"Records", figure(effect.records()) +
                            (effect.write_offs() > 0
                                 ? fmt::format(", {} of them to be written off", figure(effect.write_offs()))
                                 : "")});
  if (!effect.amounts().empty()) table.add({"As received", money(effect.amounts())});
  if (!effect.change().empty()) table.add({"Change in amount", money(effect.change())});
  if (!effect.written_off().empty()) table.add({"Written off", money(effect.written_off())});
  table.flush();
}

void show(const v1::TraceResponse& trace) {
  if (trace.sightings().empty()) {
    print("No record has this key. Only the fields of a definition's `key` are searched.");
  }
  for (const auto& sighting : trace.sightings()) {
    const auto& record = sighting.record();
    print(fmt::format("Manifest {}, line {}: {}{}{}, amount {}", sighting.manifest_id(), record.line(),
                      v1::ListIdsRequest::Set_Name(sighting.set()),
                      record.note().empty() ? "" : fmt::format(" ({})", record.note()),
                      sighting.reversed() ? ", then REVERSED" : "",
                      money(record.amount(), record.currency())));
    print(fmt::format("  from {} into {}, by {}, {}", sighting.file_name(), sighting.table(),
                      sighting.submitted_by(), when(sighting.submit_time())));
    if (sighting.has_rejection()) show(sighting.rejection(), "  ");
  }
  if (trace.is_cut_short()) print("More records have this key. These are the oldest.");
}

void show_causes(const google::protobuf::RepeatedPtrField<v1::Cause>& causes,
                 const std::string& manifest_id) {
  for (const auto& cause : causes) {
    const auto unknown = cause.unknown_amounts() > 0
                             ? fmt::format(", {} with no readable amount", figure(cause.unknown_amounts()))
                             : "";
    print(fmt::format("{}  {}{}{}", cause.id(), count_of(cause.records(), "record"),
                      cause.amounts().empty() ? "" : ", " + money(cause.amounts()), unknown));
    for (const auto& example : cause.examples()) print("  " + example);
    if (!cause.has_suggestion()) continue;
    print(fmt::format("  This mends {}: lazaret correct {} --all --cause {} --format {} --reason ...",
                      figure(cause.suggestion_mends()), manifest_id, shell_word(cause.id()),
                      shell_word(cause.suggestion().field() + '=' + cause.suggestion().value())));
  }
}

}  // namespace lazaret::cli
