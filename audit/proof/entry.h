// An audit event as the log holds it. Its leaf is the hash of leaf_data().
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace lazaret::proof {

struct Entry {
  std::int64_t leaf = 0;
  std::int64_t id = 0;
  std::string time;  // 2026-01-31T09:30:00.000000Z
  std::string actor;
  std::string token_issuer;
  std::string action;
  std::string manifest_id;  // empty if none
  std::string detail_json;  // an object of strings, on one line

  // Seven lines, one for each of the fields from `id` to `detail_json`.
  std::string leaf_data() const {
    std::string data = std::to_string(id) + '\n';
    for (const auto* field : {&time, &actor, &token_issuer, &action, &manifest_id, &detail_json}) {
      data.append(*field) += '\n';
    }
    return data;
  }

  // `detail_json`, parsed. Only where the reader of the entry says so.
  std::map<std::string, std::string> detail;

  // Empty if it has no such detail.
  std::string operator[](const std::string& name) const {
    const auto found = detail.find(name);
    return found == detail.end() ? "" : found->second;
  }
};

}  // namespace lazaret::proof
