// Typed reading of one TOML table. It remembers which keys were asked for, so that any other is an error.
#pragma once

#include <toml++/toml.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lazaret::imports {

// Every member throws a Refusal that names the key.
class TomlSection {
 public:
  TomlSection(const toml::node& node, std::string path);

  // Null if it is absent.
  const toml::node* find(const std::string& key);

  // A number or a date is taken as it would be written in quotes.
  std::optional<std::string> text(const std::string& key);

  // One value is a list of one.
  std::optional<std::vector<std::string>> texts(const std::string& key);

  std::optional<std::int64_t> number(const std::string& key, std::int64_t min, std::int64_t max);
  std::optional<bool> flag(const std::string& key);

  // One of `choices` in any letter case, or empty if it is absent.
  std::string choice(const std::string& key, const std::vector<std::string>& choices);

  // Refuses a key that nobody asked for. If `inner` did, the message says that it belongs there.
  void finish(const TomlSection* inner = nullptr) const;

  [[noreturn]] void refuse(const std::string& key, const std::string& why) const;

 private:
  std::string text_of(const std::string& key, const toml::node& node) const;

  const toml::table* table_;
  std::string path_;  // empty, or with a point at its end
  std::vector<std::string> known_;
};

// The keys along the dotted path of a KEY=VALUE setting.
std::vector<std::string> setting_path(const std::string& setting);

// VALUE is read as TOML, or else as a string.
void apply_setting(toml::table& root, const std::string& setting);

}  // namespace lazaret::imports
