#include "quarantine/spreadsheet.h"

#include <fmt/format.h>

#include <algorithm>

#include "batch/formats/text.h"

namespace lazaret::quarantine {

std::vector<TableCell> cells_of(CaseReader& reader, const Case& one) {
  const auto& recipe = *reader.recipe();
  const int version = CaseReader::version_for(one.standing.changes());
  imports::Item item;
  reader.read(one, one.standing.changes(), version, item);
  const auto bad_fields = one.fields();
  std::vector<TableCell> cells;
  for (const auto& field : recipe.layout.fields()) {
    const imports::Column& column = recipe.column_of(cells.size());
    const auto place = reader.recipe(version)->find_field(field.name());
    const bool is_value = place && item.value.is_readable(*place) && (column.is_number() || column.is_time());
    // What could not be read may be only the mark, which is of no use without its number.
    const bool needs_its_mark = place && field.sign_column() > 0 && !item.value.is_readable(*place);
    const auto text = needs_its_mark ? reader.texts(one)[cells.size()]
                      : place        ? item.value.value(*place)
                                     : "";
    cells.push_back({formats::excerpt(text, kMaxCellCharacters),
                     is_value ? TableCell::kValue : TableCell::kText,
                     std::ranges::count(bad_fields, field.name()) > 0});
  }
  return cells;
}

std::string check_of(ManifestId manifest, const Case& one) {
  return fmt::format("m{}-l{}-{}", batch::number_of(manifest), one.line(), Etag(manifest).add(one).finish());
}

std::int64_t export_rejections(store::Transaction& transaction, const Manifest& manifest,
                               const v1::ExportRejectionsRequest& request, const formats::ByteSink& sink) {
  CaseReader reader(transaction, manifest);
  const auto out = request.format() == v1::ExportRejectionsRequest::CSV ? write_csv(sink) : write_xlsx(sink);
  std::vector<std::string> headers = {kLineHeader};
  for (const auto& field : manifest.layout().fields()) headers.push_back(field.name());
  headers.insert(headers.end(), {kProblemsHeader, kCheckHeader});
  out->begin_table("Rejections", headers);

  CaseQuery query{manifest.id, {}, request.filter()};
  if (query.filter.states().empty()) query.filter.add_states(v1::Rejection::OPEN);
  std::int64_t count = 0;
  for_each_page(transaction, query, [&](std::vector<FoundCase>& cases) {
    for (const Case& one : cases) {
      if (!reader.matches(one, query.filter.where())) continue;
      std::string problems;
      for (const auto& problem : one.standing.problems()) {
        problems += (problems.empty() ? "" : " ") + problem.message();
      }
      auto cells = cells_of(reader, one);
      cells.insert(cells.begin(), {std::to_string(one.line()), TableCell::kFigure});
      cells.insert(cells.end(), {{problems}, {check_of(manifest.id, one)}});
      out->add_row(cells);
      ++count;
    }
  });
  out->finish();
  return count;
}

}  // namespace lazaret::quarantine
