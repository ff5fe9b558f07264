// lazaret's command line. It is the only file of the client that includes CLI11, which is slow to compile.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdlib>
#include <iostream>

#include "clients/cli/commands.h"
#include "clients/cli/stop.h"
#include "clients/cli/verb.h"

namespace {

using lazaret::cli::Arguments;
using lazaret::cli::Command;
using lazaret::cli::kRefused;
using lazaret::cli::Verb;
namespace commands = lazaret::cli::commands;

constexpr const char* kFooter =
    R"(The server and your token come from LAZARET_SERVER (HOST:PORT) and LAZARET_TOKEN. With neither, lazaret
uses the local server as admin, and LAZARET_DATA may name its data folder. For TLS there are LAZARET_CA,
LAZARET_CERT and LAZARET_KEY. --json and --timeout go with any command.

From an unknown file to a report:
  lazaret draft may.csv --name payments > payments.toml
  lazaret define payments.toml --create-table
  lazaret import may.csv --as payments

Exit status: 0 done; 1 failed, or a check found a difference; 2 refused, and nothing changed; 3 completed with
open rejections or a control mismatch; 4 imported before; 75 try again later.)";

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", LAZARET_VERSION);
    app_.footer(kFooter);
    app_.get_formatter()->column_width(34);
    app_.fallthrough()->require_subcommand(0, 1);  // with a minimum, an unknown word is not named
    app_.add_flag("--json", arguments_.json, "Print JSON. A list is one object a line");
    app_.add_option("--timeout", arguments_.timeout_seconds, "Give up after this long, with status 75")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, 1e9).description(""));
    add_importing();
    add_reviewing();
    add_reconciling();
    group_ = "Audit and administration";
    add_audit();
    add_users();
    add_webhooks();
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : kRefused;
    }
    if (chosen_ != nullptr) return lazaret::cli::run(chosen_, arguments_);
    std::cerr << app_.help();
    return kRefused;
  }

 private:
  using A = Arguments;

  Verb add(const char* name, Command* command, const char* help, CLI::App* parent = nullptr) {
    CLI::App* verb = (parent != nullptr ? parent : &app_)->add_subcommand(name, help)->footer("");
    verb->group(parent == nullptr ? group_ : "Subcommands");
    verb->callback([this, command] { chosen_ = command; });
    return {*verb, arguments_};
  }

  CLI::App* add_family(const char* name, const char* help) {
    return app_.add_subcommand(name, help)->group(group_)->footer("");
  }

  void add_importing() {
    group_ = "Importing";
    add("draft", commands::draft, "Print a definition drafted from a sample file")
        .needs("FILE", &A::file, "The sample")
        .needs("--name", &A::name, "The name of the definition and of its table", "NAME")
        .may("--set", &A::settings, "State what cannot be known, such as file.encoding=windows-1252", "K=V");
    add("define", commands::define, "Register a definition, or its next version")
        .needs("FILE", &A::file, "The definition, in TOML")
        .may("--create-table", &A::create_table, "Create its table from each field's `type`");
    add("definitions", commands::definitions, "List the definitions, or print one")
        .may("NAME", &A::name, "The one to print");
    add("import", commands::import_file, "Import a file, and print its report")
        .needs("FILE", &A::file, "CSV, xlsx or fixed width, gzipped or not")
        .may("--as", &A::definition, "The definition to import it by. Give this or --table", "DEFINITION")
        .may("--table", &A::table, "For an admin: a table that has no definition", "TABLE")
        .may("--set", &A::settings,
             "For this file: file.*, chunk_size, skip_limit, or how a field is spelled. With --table, any "
             "setting",
             "K=V")
        .may("--expect-rows", &A::expect_rows, "Refuse the file unless it has this many records", "N")
        .may("--expect-total", &A::expect_totals, "Refuse it unless it can tie to this total", "AMOUNT[:CUR]")
        .may("--expect-debits", &A::expect_debits, "The same for its debits", "AMOUNT[:CUR]")
        .may("--expect-credits", &A::expect_credits, "The same for its credits", "AMOUNT[:CUR]")
        .may("--again", &A::again, "For an admin: lift both guards against repeats. Needs --reason")
        .may("--reason", &A::reason, "Why it is imported again", "TEXT")
        .may("--no-wait", &A::no_wait, "Print the report at once")
        .may("--dry-run", &A::dry_run, "Print the report that an import would give, and change nothing");
    add("watch", commands::watch, "Import each file that arrives in a folder, and move it beside its report")
        .needs("DIR", &A::file, "The folder. Files end in DIR/done or DIR/refused")
        .needs("--as", &A::routes,
               "The definition for names like this, as in 'bank-*.csv=bank'. The first match wins",
               "[PATTERN=]DEFINITION")
        .may("--once", &A::once, "Take the files that are there now, and exit")
        .may("--settle", &A::settle_seconds,
             "How long a file must stay unchanged. By default 10, and its writer must be in sight", "SECONDS")
        .between(0, 1e6)
        .may("--marker", &A::marker, "Wait for the sender to add a file of the same name with this ending",
             "ENDING")
        .may("--any-ending", &A::any_ending, "Take text that does not end with a line end, too");
    add("wait", commands::wait, "Wait until an import is not running, and print its report").manifest();
    add("stop", commands::stop, "Stop an import after its chunk").manifest();
    add("restart", commands::restart, "Resume a FAILED or STOPPED import, and wait for it")
        .manifest()
        .may("--skip-limit", &A::skip_limit, "A new limit: a count, a share such as 30%, or none", "N")
        .may("--file", &A::file, "Refuse unless this is the file that it began with", "FILE")
        .may("--no-wait", &A::no_wait, "Print the report at once");
    add("recover", commands::recover, "Fence a dead worker, and mark its execution FAILED").manifest();
    add("abandon", commands::abandon, "Give up a FAILED or STOPPED import for good").manifest().reason();
  }

  void add_reviewing() {
    group_ = "Reviewing";
    add("causes", commands::causes, "Group what is unresolved by cause, and suggest fixes").any_manifest();
    add("rejections", commands::rejections, "List rejected records").any_manifest().filters();
    add("show", commands::show_line, "Show rejected records with their history")
        .manifest()
        .needs("--line", &A::lines, "The record that starts on this line", "N")
        .several();
    add("ageing", commands::ageing, "Show how long the unresolved records have waited");
    add("correct", commands::correct, "Propose a correction")
        .decision()
        .may("--set", &A::settings, "A new value: an ISO date, a plain decimal, or text", "FIELD=VALUE")
        .repeated()
        .may("--format", &A::formats, "Read a field another way: a date pattern, excel, or a decimal mark",
             "FIELD=FORMAT")
        .repeated()
        .may("--reread", &A::reread, "Read the records with the newest definition")
        .may("--not-a-repeat", &A::not_a_repeat, "Vouch that a POSSIBLE_REPEAT is a payment of its own")
        .may("--replace", &A::replacement, "A whole new record, written as the file writes them", "RECORD")
        .may("--reason", &A::reason, "Why, for the approver and the audit log. Only a preview needs none",
             "TEXT");
    add("write-off", commands::write_off, "Propose to leave records out for good")
        .decision()
        .may("--reason", &A::reason, "Why, for the approver and the audit log. Only a preview needs none",
             "TEXT");
    add("export", commands::export_rejections, "Write the open rejections to a spreadsheet")
        .manifest()
        .needs("--out", &A::out, "A .xlsx or .csv file", "FILE")
        .filters();
    add("submit", commands::submit, "Propose the cells that were edited in an export")
        .manifest()
        .needs("FILE", &A::file, "The edited export")
        .reason();
    add("comment", commands::comment, "Comment on records")
        .selection()
        .needs("--text", &A::comment, "The comment", "TEXT");
    add("assign", commands::assign, "Assign records to someone")
        .selection()
        .needs("--to", &A::name, "A user, or '' for nobody", "NAME");
    add("approve", commands::approve, "Approve another person's proposals")
        .decision()
        .may("--reversal", &A::reversal, "Approve the manifest's reversal instead")
        .not_with("--all")
        .not_with("--line")
        .may("--reason", &A::reason, "A note for the audit log", "TEXT")
        .may("-y,--yes", &A::yes, "Do not ask first");
    add("decline", commands::decline, "Decline proposals")
        .selection()
        .may("--reversal", &A::reversal, "Decline the manifest's reversal instead")
        .not_with("--all")
        .not_with("--line")
        .reason();
    add("reprocess", commands::reprocess, "Load the approved corrections, and print the report").manifest();
  }

  void add_reconciling() {
    group_ = "Reconciling";
    add("manifests", commands::manifests, "List the imported files")
        .period()
        .may("--definition", &A::definition, "Only those of this definition", "NAME")
        .may("--unclosed", &A::unclosed, "Only those that are not yet signed off, reversed or abandoned");
    add("report", commands::report, "Print the reconciliation report of a manifest, or of a period")
        .may("M", &A::manifest, "The manifest's id")
        .may("--out", &A::out, "Write it to a .csv, .xlsx or .html file", "FILE")
        .may("--check-target", &A::check_target,
             "Compare keys and amounts with the table, and exit 1 if they differ")
        .not_with("--out")
        .may("--signed-off", &A::signed_off, "The report as it was stored at sign-off")
        .not_with("--out")
        .period()
        .may("--definition", &A::definition, "In a period, only the manifests of this definition", "NAME");
    add("ids", commands::ids, "List the records behind a count")
        .manifest()
        .needs("SET", &A::set, "accepted, rejected, filtered, unprocessed or not-data")
        .one_of({"accepted", "rejected", "filtered", "unprocessed", "not-data", "not_data"});
    add("trace", commands::trace, "Find a key across manifests, and tell its story")
        .needs("KEY", &A::key, "The key. The parts of a composite key are joined by |");
    add("sign-off", commands::sign_off, "Close a reconciled manifest")
        .manifest()
        .may("--explain", &A::reason, "Why a control does not tie", "TEXT");
    add("reverse", commands::reverse, "Propose to take a manifest's rows back out").manifest().reason();
  }

  void add_audit() {
    CLI::App* audit = add_family("audit", "Read and verify the audit log");
    add("list", commands::audit_list, "List events", audit)
        .may("--manifest", &A::manifest, "Only those of this manifest", "M")
        .may("--line", &A::lines, "Only those of this record of it", "N")
        .may("--actor", &A::actor, "Only this user's", "NAME")
        .may("--action", &A::action, "Only those of this kind, such as approved", "ACTION")
        .period()
        .may("--follow", &A::follow, "Keep printing events as they come")
        .may("--out", &A::out, "Export them to a file as JSON lines", "FILE")
        .not_with("--follow");
    add("key", commands::audit_key, "Print the verifier key", audit);
    add("checkpoint", commands::audit_checkpoint,
        "Print a signed checkpoint that covers all that has committed", audit);
    add("verify", commands::audit_verify, "Recompute the log, and check the stored evidence against it",
        audit)
        .may("--checkpoint", &A::checkpoint, "A checkpoint that you kept, which the log must extend", "FILE");
    add("pack", commands::audit_pack, "Export a manifest's evidence pack", audit)
        .manifest()
        .needs("--out", &A::out, "The zip to write", "FILE");
    add("verify-pack", commands::audit_verify_pack, "Verify an evidence pack, with no server", audit)
        .needs("FILE", &A::file, "The pack")
        .needs("--key", &A::verifier_key, "The verifier key, or a file that holds it", "KEY");
  }

  void add_users() {
    CLI::App* user = add_family("user", "Manage users and tokens");
    const auto named = [&](const char* name, Command* command, const char* help) {
      return add(name, command, help, user).needs("NAME", &A::name, "The user");
    };
    named("add", commands::user_add, "Add a user, and print their token once")
        .needs("--role", &A::roles, "admin, importer, reviewer, approver or auditor", "ROLE")
        .several()
        .may("--definition", &A::definitions, "Limit them to this definition's manifests", "NAME")
        .may("--expires", &A::expires, "The token's last day", "DATE");
    add("list", commands::user_list, "List the users", user);
    named("update", commands::user_update, "Change a user's roles or definitions")
        .may("--role", &A::roles, "Their roles from now on", "ROLE")
        .several()
        .may("--definition", &A::definitions, "The definitions that they are limited to from now on", "NAME")
        .may("--all-definitions", &A::all_definitions, "Lift that limit")
        .not_with("--definition");
    named("disable", commands::user_disable, "Refuse a user's every call");
    named("enable", commands::user_enable, "Undo `disable`");
    named("expire", commands::user_expire, "End a user's token")
        .may("--on", &A::expires, "Its last day. Without this, it ends now", "DATE");
    add("rotate", commands::user_rotate, "Replace a token, and print the new one once", user)
        .may("NAME", &A::name, "For an admin: another user")
        .may("--expires", &A::expires, "The new token's last day", "DATE");
    add("whoami", commands::whoami, "Show who your token says you are");
  }

  void add_webhooks() {
    CLI::App* webhook = add_family("webhook", "Have events sent to other systems");
    add("add", commands::webhook_add, "Add a webhook, and print its secret once", webhook)
        .needs("URL", &A::url, "Where to post the events, by http or https")
        .may("--event", &A::events,
             "import.finished, import.failed, approval.needed or manifest.signed_off. By default all",
             "EVENT")
        .several();
    add("list", commands::webhook_list, "List the webhooks", webhook);
    add("remove", commands::webhook_remove, "Remove a webhook, with what it has not yet sent", webhook)
        .needs("ID", &A::webhook, "The webhook's id");
    add("retry", commands::webhook_retry, "Send a webhook's pending and failed events now, and enable it",
        webhook)
        .needs("ID", &A::webhook, "The webhook's id");
    add("deliveries", commands::webhook_deliveries, "List what was sent or is still to be, newest first",
        webhook)
        .may("ID", &A::webhook, "The webhook's id. Without it, all webhooks")
        .may("--failed", &A::failed, "Only those that were given up");
  }

  CLI::App app_{"Imports finance files into PostgreSQL, and accounts for every row and penny.", "lazaret"};
  Arguments arguments_;
  const char* group_ = "";
  Command* chosen_ = nullptr;
};

}  // namespace

int main(int argc, char** argv) {
  try {
    const int status = CommandLine().run(argc, argv);
    std::cout.flush();
    std::_Exit(status);  // all is written, and gRPC's own shutdown would only add to the wait
  } catch (const std::exception& error) {
    std::cerr << "lazaret: " << error.what() << '\n';
    return 1;
  }
}
