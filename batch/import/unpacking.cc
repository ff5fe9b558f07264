#include "batch/import/unpacking.h"

#include <fmt/format.h>

#include <algorithm>

#include "batch/formats/container.h"
#include "batch/formats/text.h"
#include "batch/formats/workbook.h"
#include "batch/import/header.h"

namespace lazaret::imports {
namespace {

constexpr std::int64_t kRowsToJudgeSheetBy = 200;

[[noreturn]] void refuse_sheets(const std::string& why, const std::vector<std::string>& sheets) {
  throw Refusal(Refusal::kLayoutMismatch,
                fmt::format(R"({} "{}". Name one with --set file.sheet=NAME.)", why,
                            formats::excerpt(fmt::to_string(fmt::join(sheets, R"(", ")")), 600)));
}

// How many of the wanted columns the sheet has. With none wanted, whether it has a header at all.
std::size_t judge_sheet(formats::Workbook& workbook, std::size_t index, const FileRules& rules,
                        const std::vector<Source>& wanted) {
  std::string top;
  workbook.write_sheet(
      index, [&](std::string_view text) { top += text; }, rules.header_line + kRowsToJudgeSheetBy);
  formats::MemorySource source(top);
  try {
    const Header header = find_header(source, {.sheet = true}, rules, wanted);
    return wanted.empty() ? 1 : header.matches;
  } catch (const Refusal&) {
    return 0;  // it is empty
  }
}

std::size_t choose_sheet(formats::Workbook& workbook, const FileRules& rules,
                         const std::vector<Source>& wanted) {
  const auto& sheets = workbook.sheets();
  if (rules.sheet) {
    auto named = std::ranges::find(sheets, *rules.sheet);
    if (named == sheets.end()) {
      named = std::ranges::find_if(sheets, [&](const auto& name) {
        return formats::equals_ignoring_case(formats::trim(name), formats::trim(*rules.sheet));
      });
    }
    if (named == sheets.end()) {
      refuse_sheets(fmt::format(R"(The workbook has no sheet "{}". It has)", formats::excerpt(*rules.sheet)),
                    sheets);
    }
    return named - sheets.begin();
  }
  if (sheets.size() == 1) return 0;

  std::vector<std::size_t> merits;
  merits.reserve(sheets.size());
  for (std::size_t index = 0; index < sheets.size(); ++index) {
    merits.push_back(judge_sheet(workbook, index, rules, wanted));
  }
  const auto best = std::ranges::max_element(merits);
  if (best == merits.end() || *best == 0) {
    refuse_sheets("No sheet has the columns that are looked for. The workbook has", sheets);
  }
  // A sheet that lacks only a column or two is as likely to be more of the same data.
  std::vector<std::string> fitting;
  for (std::size_t index = 0; index < sheets.size(); ++index) {
    if (merits[index] * 3 > *best * 2) fitting.push_back(sheets[index]);
  }
  if (fitting.size() > 1) refuse_sheets("Several sheets fit, and an import reads one:", fitting);
  return best - merits.begin();
}

}  // namespace

Unpacked::Unpacked(store::Database& database, const std::string& owner, const Input& upload,
                   const FileRules& rules, const std::vector<Source>& wanted)
    : database_(database), owner_(owner), text_(upload) {
  const auto container = [&] {
    StoredInput source(database_, text_.id);
    return formats::identify(source);
  };
  auto kind = container();
  if (kind == formats::Container::kGzip) {
    replace_text(formats::gunzip);
    kind = container();
  }
  if (kind == formats::Container::kGzip) {
    throw Refusal(Refusal::kUnreadableFile, "The file is packed twice over. Unpack it once, and send that.");
  }
  content_sha256_ = text_.sha256;
  if (kind != formats::Container::kWorkbook) return;
  replace_text([&](formats::ByteSource& source, const formats::ByteSink& sink) {
    formats::Workbook workbook(source);
    const auto sheet = choose_sheet(workbook, rules, wanted);
    layout_.set_sheet(workbook.sheets()[sheet].empty() ? "(unnamed)"
                                                       : formats::excerpt(workbook.sheets()[sheet]));
    layout_.set_days_from_1904(workbook.days_from_1904());
    workbook.write_sheet(sheet, sink);
  });
}

void Unpacked::replace_text(
    const std::function<void(formats::ByteSource&, const formats::ByteSink&)>& convert) {
  StoredInput source(database_, text_.id);
  InputWriter writer(database_, owner_, text_.file_name);
  convert(source, [&](std::string_view bytes) { writer.write(bytes); });
  text_ = writer.finish();
  disposals_.emplace_back(database_, text_.id);
}

}  // namespace lazaret::imports
