// The words in which main.cc declares a command's options. Only main.cc includes this, because of CLI11.
#pragma once

#include <CLI/App.hpp>
#include <string>
#include <vector>

#include "clients/cli/commands.h"

namespace lazaret::cli {

// One subcommand, and a short way to declare what it takes.
class Verb {
 public:
  Verb(CLI::App& app, Arguments& arguments) : app_(app), arguments_(arguments) {}

  // A name without dashes is positional. A list takes one value each time that its option is given.
  template <class T>
  Verb& may(const char* name, T Arguments::* field, const char* help, const char* value = "") {
    if constexpr (std::is_same_v<T, bool>) {
      last_ = app_.add_flag(name, arguments_.*field, help);
    } else {
      last_ = app_.add_option(name, arguments_.*field, help)->type_name(value)->allow_extra_args(false);
    }
    return *this;
  }

  template <class T>
  Verb& needs(const char* name, T Arguments::* field, const char* help, const char* value = "") {
    may(name, field, help, value).last_->required();
    return *this;
  }

  // The option before this takes several values at once, too.
  Verb& several() {
    last_->allow_extra_args()->delimiter(',');
    return *this;
  }
  Verb& repeated() {
    last_->allow_extra_args();
    return *this;
  }
  Verb& one_of(const std::vector<std::string>& values) {
    last_->check(CLI::IsMember(values).description(""));
    return *this;
  }
  Verb& between(double least, double most) {
    last_->check(CLI::Range(least, most).description(""));
    return *this;
  }
  Verb& not_with(const char* other) {
    last_->excludes(app_.get_option(other));
    return *this;
  }

  Verb& manifest() { return needs("M", &Arguments::manifest, "The manifest's id"); }
  Verb& any_manifest() {
    return may("M", &Arguments::manifest, "The manifest's id. Without it, all manifests");
  }
  Verb& reason() { return needs("--reason", &Arguments::reason, "Why, for the audit log", "TEXT"); }

  Verb& period() {
    return may("--from", &Arguments::from, "From this day (UTC) or time. The dates in the rows do not count",
               "DATE")
        .may("--to", &Arguments::to, "Up to and including this day, or before this time", "DATE");
  }

  Verb& filters() {
    may("--line", &Arguments::lines, "The record that starts on this line", "N").several();
    may("--code", &Arguments::code, "Only those with this problem, such as INVALID_DATE", "CODE");
    may("--field", &Arguments::field, "Only those with a problem in this field", "FIELD");
    may("--cause", &Arguments::cause, "Only those of this cause, as `causes` names it", "CAUSE");
    may("--where", &Arguments::where, "Only those that have this value in the file", "FIELD=VALUE");
    may("--key", &Arguments::key, "Only those with this key", "KEY");
    may("--state", &Arguments::states,
        "Only those that are OPEN, PROPOSED, APPROVED, REPROCESSED or WRITTEN_OFF", "STATE")
        .several();
    may("--assignee", &Arguments::assignee, "Only those assigned to this user", "NAME");
    return may("--older-than", &Arguments::older_than_days, "Only those rejected at least this many days ago",
               "DAYS");
  }

  Verb& selection() {
    return manifest().may("--all", &Arguments::all, "Every record in a state that this applies to").filters();
  }

  Verb& decision() {
    return selection()
        .may("--preview", &Arguments::preview, "Show what would happen, and change nothing")
        .may("--etag", &Arguments::etag, "Refuse if the records have changed since they had this etag",
             "ETAG");
  }

 private:
  CLI::App& app_;
  Arguments& arguments_;
  CLI::Option* last_ = nullptr;
};

}  // namespace lazaret::cli
