// The commands. Each turns its arguments into calls, and their answers into text or JSON. None holds a
// business rule: the server decides everything.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lazaret::client {
class Client;
}

namespace lazaret::cli {

// What the command line said. Each command reads its own part.
struct Arguments {
  bool json = false;
  double timeout_seconds = 0;

  std::string manifest;
  std::string file;
  std::string out;
  std::string name;
  std::string reason;
  std::vector<std::string> settings;  // --set

  // import, restart, define
  std::string definition;
  std::string table;
  std::string expect_rows;
  std::vector<std::string> expect_totals, expect_debits, expect_credits;
  bool again = false, no_wait = false, dry_run = false, create_table = false;
  std::string skip_limit;

  // watch
  std::vector<std::string> routes;
  double settle_seconds = -1;
  std::string marker;
  bool once = false, any_ending = false;

  // report, ids, manifests
  bool check_target = false, signed_off = false, unclosed = false;
  std::string from, to;
  std::string set;

  // Selecting rejections.
  bool all = false;
  std::vector<std::int64_t> lines;
  std::vector<std::string> states, where;
  std::string code, field, cause, key, assignee;
  int older_than_days = 0;
  std::string etag;

  // correct, approve, comment
  std::vector<std::string> formats;
  std::string replacement, comment;
  bool reread = false, not_a_repeat = false, preview = false, yes = false, reversal = false;

  // audit
  std::string actor, action, checkpoint, verifier_key;
  bool follow = false;

  // user
  std::vector<std::string> roles, definitions;
  bool all_definitions = false;
  std::string expires;

  // webhook
  std::string webhook, url;
  std::vector<std::string> events;
  bool failed = false;
};

using client::Client;

// Returns the exit status, or throws Stop or one of the client's errors.
using Command = int(Client& client, const Arguments& arguments);

// Runs it, and tells the user why if it stops.
int run(Command* command, const Arguments& arguments);

namespace commands {

// import_commands.cc
Command draft, define, definitions, import_file, wait, restart, stop, recover, abandon, reprocess;
// watch_command.cc
Command watch;
// report_commands.cc
Command manifests, report, ids, trace, sign_off, reverse;
// review_commands.cc
Command rejections, show_line, causes, ageing, correct, write_off, approve, decline, comment, assign,
    export_rejections, submit;
// audit_commands.cc
Command audit_list, audit_key, audit_checkpoint, audit_verify, audit_pack, audit_verify_pack;
// user_commands.cc
Command user_add, user_list, user_update, user_disable, user_enable, user_expire, user_rotate, whoami;
// webhook_commands.cc
Command webhook_add, webhook_list, webhook_remove, webhook_retry, webhook_deliveries;

}  // namespace commands
}  // namespace lazaret::cli
