// Reading the sealed part of the audit log, and the tree above it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "audit/proof/checkpoint.h"
#include "audit/proof/entry.h"
#include "store/database.h"

namespace lazaret::audit {

// The columns of `e`, an audit_event, that read_entry() reads after the leaf's number.
constexpr std::string_view kEntryColumns =
    R"(e.id, to_char(e.time at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'), e.actor, e.token_issuer,)"
    " e.action, e.manifest_id, e.detail";

// From a row that begins with a leaf's number and kEntryColumns. The detail is left unparsed.
proof::Entry read_entry(const store::Row& row);

// Every field that is set must match.
struct Query {
  std::optional<std::int64_t> subject;
  std::optional<std::vector<std::int64_t>> subjects;
  std::optional<std::vector<std::int64_t>> ids;
  std::string actor;
  std::string action;
  std::string from;  // timestamps
  std::string to;

  // The leaves strictly between these.
  std::int64_t after_leaf = -1;
  std::int64_t before_leaf = INT64_MAX;
  bool newest_first = false;
  std::optional<int> limit;
};

// In the order of their leaves, with their detail parsed.
std::vector<proof::Entry> find_entries(store::Sql& sql, const Query& query);

// All events about one subject, or with one action, in the order written. Those still pending are included.
std::vector<proof::Entry> entries_about(store::Sql& sql, std::int64_t subject);
std::vector<proof::Entry> entries_of_action(store::Sql& sql, const std::string& action);

std::uint64_t tree_size(store::Sql& sql);

// Reads subtree roots as they are asked for, and remembers them. Throws Discrepancy for one that is missing.
proof::Subtrees stored_subtrees(store::Sql& sql);

// Empty before the first start has registered one.
std::optional<proof::VerifierKey> stored_key(store::Sql& sql);

std::optional<std::string> latest_checkpoint(store::Sql& sql);

}  // namespace lazaret::audit
