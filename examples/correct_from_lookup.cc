// Corrects a manifest's open rejections from a lookup table, with the C++ client.
//
//   correct_from_lookup MANIFEST FIELD LOOKUP.csv
//
// LOOKUP.csv has a header and two columns: the wrong value, and the right one. The server and a reviewer's
// token come from LAZARET_SERVER and LAZARET_TOKEN. The corrections are proposals, for a second person to
// approve. It exits 1 if the server turned any down, and 2 if it could not do its work.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <vector>

#include "clients/cpp/client.h"

namespace {

namespace v1 = lazaret::v1;

std::string trimmed(std::string text) {
  text.erase(text.find_last_not_of(" \t\r") + 1);
  return text.erase(0, text.find_first_not_of(" \t\r"));
}

// None at the end of the file. Within quotes, "" is a quote.
std::vector<std::string> read_cells(std::istream& csv) {
  if (csv.peek() == EOF) return {};
  std::vector<std::string> cells(1);
  bool is_quoted = false;
  for (char c = 0; csv.get(c) && (is_quoted || c != '\n');) {
    if (c == '"' && !(is_quoted && csv.peek() == '"' && csv.ignore())) {
      is_quoted = !is_quoted;
    } else if (c == ',' && !is_quoted) {
      cells.emplace_back();
    } else {
      cells.back() += c;
    }
  }
  if (is_quoted) throw std::runtime_error("the lookup table has a quote that is never closed");
  for (auto& cell : cells) cell = trimmed(cell);
  return cells;
}

std::map<std::string, std::string> read_lookup(const std::string& path) {
  std::ifstream csv(path);
  if (read_cells(csv).empty()) throw std::runtime_error("cannot read " + path);
  std::map<std::string, std::string> right_values;
  for (auto cells = read_cells(csv); !cells.empty(); cells = read_cells(csv)) {
    if (cells.size() == 1 && cells[0].empty()) continue;
    if (cells.size() != 2) throw std::runtime_error("each row of the lookup table must have two cells");
    if (right_values.emplace(cells[0], cells[1]).first->second != cells[1]) {
      throw std::runtime_error("the lookup table has two right values for one wrong one");
    }
  }
  return right_values;
}

int run(const std::string& manifest, const std::string& field, const std::string& lookup) {
  const auto right_values = read_lookup(lookup);
  lazaret::client::Client client;

  v1::ListRejectionsRequest open;
  open.set_manifest_id(manifest);
  open.mutable_filter()->add_states(v1::Rejection::OPEN);
  open.set_with_fields(true);

  v1::SubmitCorrectionsRequest request;
  request.set_manifest_id(manifest);
  request.set_reason("The lookup table for " + field);
  int unknown = 0;
  client.for_each_rejection(open, [&](const v1::Rejection& rejection) {
    const auto& cells = rejection.fields();
    const auto cell = std::ranges::find(cells, field, &v1::FieldValue::field);
    if (cell == cells.end() && !cells.empty()) throw std::invalid_argument("there is no field " + field);
    const auto right = cell == cells.end() ? right_values.end() : right_values.find(trimmed(cell->value()));
    if (right == right_values.end()) return void(++unknown);

    auto& correction = *request.add_corrections();
    correction.set_line(rejection.line());
    correction.set_etag(rejection.etag());  // so that a colleague's newer work is not overwritten
    auto& change = *correction.add_changes();
    change.set_kind(v1::Change::SET);
    change.set_field(field);
    change.set_value(right->second);
  });

  const auto answer = client.submit_corrections(request);
  int refused = 0;
  for (const auto& result : answer.results()) {
    if (result.proposed()) continue;
    ++refused;
    std::cerr << "line " << result.line() << ": " << result.error_reason() << '\n';
  }
  std::cout << answer.results_size() - refused << " proposed, " << refused << " refused, " << unknown
            << " not in the lookup.\n";
  return refused == 0 ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 4) throw std::invalid_argument("give MANIFEST FIELD LOOKUP.csv");
    return run(argv[1], argv[2], argv[3]);
  } catch (const std::exception& error) {
    std::cerr << "correct_from_lookup: " << error.what() << '\n';
    return 2;
  }
}
