// JSON as the tests read it. Asking for a field that is not there throws, so a renamed field fails its test.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace lazaret::harness {

struct Json {
  static Json parse(const std::string& text);

  const Json& operator[](const std::string& field) const;
  const Json& at(std::size_t index) const { return items.at(index); }
  bool has(const std::string& field) const { return fields.contains(field); }

  bool operator==(const Json&) const = default;

  // Of a string that holds a whole number, too.
  std::int64_t number() const { return std::stoll(text); }

  // That field of each item.
  std::vector<std::string> each(const std::string& field) const;

  std::string text;  // a string's content, a whole number's digits, true or false
  std::vector<Json> items;
  std::map<std::string, Json> fields;
};

}  // namespace lazaret::harness
