#include "batch/import/toml_section.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "batch/formats/text.h"
#include "batch/import/definition.h"

namespace lazaret::imports {
namespace {

std::optional<toml::table> try_parse(const std::string& text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

}  // namespace

TomlSection::TomlSection(const toml::node& node, std::string path)
    : table_(node.as_table()), path_(std::move(path)) {
  if (table_ == nullptr) {
    refuse_definition(fmt::format("`{0}` must be a table of settings, such as [{0}].", path_));
  }
  if (!path_.empty()) path_ += '.';
}

const toml::node* TomlSection::find(const std::string& key) {
  known_.push_back(key);
  return table_->get(key);
}

std::string TomlSection::text_of(const std::string& key, const toml::node& node) const {
  if (const auto* text = node.as_string()) {
    if (text->get().find('\0') != std::string::npos) refuse(key, "may not hold a NUL");
    return text->get();
  }
  if (const auto* number = node.as_floating_point()) {
    // The shortest text that gives this double back is what was typed, but only up to 15 digits.
    auto shortest = fmt::format("{}", number->get());
    if (std::ranges::count_if(shortest, formats::is_digit) > 15) {
      refuse(key, "has too many digits: put it in quotes");
    }
    return shortest;
  }
  if (!node.is_value()) refuse(key, "must be a single value");
  std::ostringstream text;
  node.visit([&](const auto& value) { text << value; });
  return text.str();
}

std::optional<std::string> TomlSection::text(const std::string& key) {
  const auto* node = find(key);
  return node != nullptr ? std::optional(text_of(key, *node)) : std::nullopt;
}

std::optional<std::vector<std::string>> TomlSection::texts(const std::string& key) {
  const auto* node = find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_array()) return std::vector{text_of(key, *node)};
  std::vector<std::string> texts;
  for (const auto& element : *node->as_array()) texts.push_back(text_of(key, element));
  return texts;
}

std::optional<std::int64_t> TomlSection::number(const std::string& key, std::int64_t min, std::int64_t max) {
  const auto* node = find(key);
  if (node == nullptr) return std::nullopt;
  const auto number = node->value_exact<std::int64_t>();
  if (!number || *number < min || *number > max) {
    refuse(key, fmt::format("must be a whole number from {} to {}", min, max));
  }
  return number;
}

std::optional<bool> TomlSection::flag(const std::string& key) {
  const auto* node = find(key);
  if (node != nullptr && !node->is_boolean()) refuse(key, "must be true or false");
  return node != nullptr ? node->value<bool>() : std::nullopt;
}

std::string TomlSection::choice(const std::string& key, const std::vector<std::string>& choices) {
  const auto chosen = text(key);
  if (!chosen) return "";
  for (const auto& option : choices) {
    if (formats::equals_ignoring_case(*chosen, option)) return option;
  }
  refuse(key, fmt::format(R"(must be "{}", not "{}")", fmt::join(choices, R"(" or ")"),
                          formats::excerpt(*chosen)));
}

void TomlSection::finish(const TomlSection* inner) const {
  for (const auto& [key, node] : *table_) {
    if (std::ranges::find(known_, key.str()) != known_.end()) continue;
    const bool is_misplaced = inner != nullptr && std::ranges::count(inner->known_, key.str()) > 0;
    const auto meant = is_misplaced ? std::vector{inner->path_ + std::string(key.str())} : known_;
    refuse_definition(fmt::format("`{}{}` is not a setting.{}", path_, formats::excerpt(key.str()),
                                  suggest_nearest(key.str(), meant)));
  }
}

void TomlSection::refuse(const std::string& key, const std::string& why) const {
  refuse_definition(fmt::format("`{}{}` {}.", path_, key, why));
}

std::vector<std::string> setting_path(const std::string& setting) {
  const auto equals = setting.find('=');
  const auto parsed =
      equals == std::string::npos ? std::nullopt : try_parse(setting.substr(0, equals) + "= 0");
  std::vector<std::string> path;
  for (const toml::table* table = parsed ? &*parsed : nullptr; table != nullptr && table->size() == 1;
       table = table->begin()->second.as_table()) {
    path.emplace_back(table->begin()->first.str());
  }
  if (path.empty()) {
    refuse_definition(
        fmt::format(R"("{}" is not a setting: write KEY=VALUE, such as file.encoding=windows-1252.)",
                    formats::excerpt(setting)));
  }
  return path;
}

void apply_setting(toml::table& root, const std::string& setting) {
  const auto path = setting_path(setting);
  toml::table* table = &root;
  for (const auto& key : std::span(path).first(path.size() - 1)) {
    table = table->emplace<toml::table>(key).first->second.as_table();
    if (table == nullptr) {
      refuse_definition(fmt::format("`{}` has no settings inside it.", formats::excerpt(key)));
    }
  }
  const auto text = setting.substr(setting.find('=') + 1);
  if (const auto parsed = try_parse("value = " + text); parsed && parsed->size() == 1) {
    parsed->get("value")->visit([&](const auto& value) { table->insert_or_assign(path.back(), value); });
  } else {
    table->insert_or_assign(path.back(), text);
  }
}

}  // namespace lazaret::imports
