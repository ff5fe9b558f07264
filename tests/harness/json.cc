#include "tests/harness/json.h"

#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>

#include <stdexcept>

namespace lazaret::harness {
namespace {

Json convert(const google::protobuf::Value& value) {
  Json json{value.string_value()};
  if (value.has_number_value()) json.text = std::to_string(static_cast<std::int64_t>(value.number_value()));
  if (value.has_bool_value()) json.text = value.bool_value() ? "true" : "false";
  for (const auto& item : value.list_value().values()) json.items.push_back(convert(item));
  for (const auto& [name, field] : value.struct_value().fields()) json.fields[name] = convert(field);
  return json;
}

}  // namespace

Json Json::parse(const std::string& text) {
  google::protobuf::Value value;
  if (!google::protobuf::util::JsonStringToMessage(text, &value).ok()) {
    throw std::runtime_error("not JSON: " + text.substr(0, 500));
  }
  return convert(value);
}

const Json& Json::operator[](const std::string& field) const {
  if (!has(field)) throw std::runtime_error("the JSON has no field " + field);
  return fields.at(field);
}

std::vector<std::string> Json::each(const std::string& field) const {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const Json& item : items) texts.push_back(item[field].text);
  return texts;
}

}  // namespace lazaret::harness
