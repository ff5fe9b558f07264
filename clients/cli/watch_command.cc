// lazaret watch. It polls, since network folders send no events and a complete file is one that sends none.
#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>
#include <set>
#include <thread>

#include "clients/cli/arrival.h"
#include "clients/cli/claimed_file.h"
#include "clients/cli/command_parts.h"

namespace lazaret::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
using Entry = DropFolder::Entry;
using State = Arrival::State;

constexpr Seconds kShortestPoll{0.02};
constexpr Seconds kLongestPoll{1};
constexpr auto kPauseAfterFault = std::chrono::minutes(1);
constexpr std::size_t kMaxMarkerBytes = 32;

// One --as.
struct Route {
  explicit Route(const std::string& text) {
    const auto equals = text.rfind('=');
    if (equals != std::string::npos) pattern = text.substr(0, equals);
    definition = text.substr(equals + 1);
    if (pattern.empty() || pattern.find('/') != std::string::npos) {
      throw Stop(kRefused, fmt::format(R"(--as takes a pattern for a file's name and a definition, as in )"
                                       R"('bank-*.csv=bank', not "{}".)",
                                       text));
    }
  }

  std::string pattern = "*";
  std::string definition;
};

DropFolder open_folder(const Arguments& arguments) {
  if (arguments.marker.size() > kMaxMarkerBytes || arguments.marker.find('/') != std::string::npos) {
    throw Stop(kRefused, "--marker takes a short ending for a file's name, such as .ok");
  }
  try {
    return {arguments.file, arguments.marker};
  } catch (const std::system_error& error) {
    throw Stop(kRefused, fmt::format("{}.", error.what()));
  }
}

class Watcher {
 public:
  Watcher(Client& client, const Arguments& arguments)
      : client_(client),
        arguments_(arguments),
        routes_(arguments.routes.begin(), arguments.routes.end()),
        folder_(open_folder(arguments)),
        rules_{.is_announced = !arguments.marker.empty(), .any_ending = arguments.any_ending} {
    if (arguments.settle_seconds >= 0) rules_.settle = Seconds(arguments.settle_seconds);
  }

  int run() {
    const auto start = Clock::now();
    const Seconds poll =
        rules_.settle ? std::clamp(*rules_.settle / 4, kShortestPoll, kLongestPoll) : kLongestPoll;
    for (bool is_first = true, is_away = false;; std::this_thread::sleep_for(is_away ? kLongestPoll : poll)) {
      if (arguments_.timeout_seconds > 0 && Clock::now() - start > Seconds(arguments_.timeout_seconds)) {
        throw client::TimedOut();
      }
      try {
        if (is_first || is_away) check_server();
        if (std::exchange(is_away, false)) tell("The server is back.");
        look_around(std::exchange(is_first, false));
      } catch (const client::Unavailable& absence) {
        if (arguments_.once) throw;
        if (!std::exchange(is_away, true)) tell(fmt::format("{}\nThe files will wait.", absence.what()));
      }
      if (arguments_.once && std::ranges::all_of(files_, [](auto& file) { return file.second.is_left; })) {
        return status();
      }
    }
  }

 private:
  struct File {
    Arrival arrival;
    Clock::time_point paused_until;
    std::string last_told;
    bool is_left = false;  // by --once, for its next run
  };

  // A mistake in the command is found before any file pays for it.
  void check_server() {
    if (std::ranges::count(client_.call<v1::Identity>("WhoAmI", v1::WhoAmIRequest()).calls(), "Import") ==
        0) {
      throw Stop(kRefused, "Watching a folder needs the role importer.");
    }
    std::set<std::string> known;
    client_.for_each_page<v1::ListDefinitionsResponse>("ListDefinitions", v1::ListDefinitionsRequest(),
                                                       [&](const auto& page) {
                                                         for (const auto& definition : page.definitions()) {
                                                           known.insert(definition.name());
                                                         }
                                                       });
    for (const Route& route : routes_) {
      if (known.contains(route.definition)) continue;
      throw Stop(kRefused, fmt::format(R"(There is no definition "{}". `lazaret definitions` lists them.)",
                                       route.definition));
    }
  }

  void look_around(bool is_first) {
    auto entries = folder_.entries();
    std::erase_if(entries, [](const Entry& entry) { return is_temporary_name(entry.name); });
    const std::set<Entry> present(entries.begin(), entries.end());
    std::erase_if(files_, [&](const auto& file) { return !present.contains(file.first); });
    for (const Entry& entry : entries) {
      if (arguments_.once && !is_first && !files_.contains(entry)) continue;
      if (const File& file = files_[entry]; !file.is_left && Clock::now() >= file.paused_until) attend(entry);
    }
  }

  // A fault with one file must not hold up the others.
  void attend(Entry entry) {
    const auto route = std::ranges::find_if(routes_, [&](const Route& one) {
      return fnmatch(one.pattern.c_str(), entry.name.c_str(), FNM_CASEFOLD) == 0;
    });
    if (route == routes_.end()) return leave(entry, "No pattern matches its name.", kDone);
    try {
      advance(entry, route->definition);
    } catch (const std::exception& fault) {
      const auto* error = dynamic_cast<const client::Error*>(&fault);
      static const std::set<std::string> kAffectAll = {"TRY_AGAIN", "TIMED_OUT", "UNAUTHENTICATED",
                                                       "NOT_ALLOWED"};
      if (error != nullptr && kAffectAll.contains(error->reason())) throw;
      leave(entry, fault.what(), kFailed);
      files_[entry].paused_until = Clock::now() + kPauseAfterFault;
    }
  }

  // Takes the file as far as it can go now. `entry` follows it.
  void advance(Entry& entry, const std::string& definition) {
    if (!look_at(entry)) return;
    const auto lock = folder_.try_lock();
    if (!lock) return;
    folder_.recover();
    const auto finding = look_at(entry);  // again, now that no other watcher can move it
    if (!finding) return;

    if (!entry.is_claimed) {
      if (!folder_.claim(entry.name)) {
        return leave(entry, "An earlier file of its name is not finished.", kTryAgain);
      }
      const Arrival arrival = files_.extract(entry).mapped().arrival;
      entry.is_claimed = true;
      // The sender may have put another in its place just before. That one has yet to settle.
      if (!arrival.is_at(folder_.path_of(entry))) return leave(entry, "It has changed.", kTryAgain);
    }
    const Verdict verdict = finding->state == State::kUnfit
                                ? Verdict{"CANNOT_READ", finding->why}
                                : import_claimed(client_, folder_, entry.name, definition);
    file_away(folder_, entry.name, verdict, arguments_.json);
    files_.erase(entry);
    statuses_.insert(verdict.reason.empty() ? status_of(*verdict.report) : kFailed);
  }

  // Empty unless the file is ready to be taken.
  std::optional<Arrival::Finding> look_at(const Entry& entry) {
    Arrival& arrival = files_[entry].arrival;
    auto finding = arrival.look(folder_.path_of(entry), rules_);
    if (finding.state == State::kGone) {
      files_.erase(entry);
    } else if (finding.state == State::kSettling) {
      if (arguments_.once && arrival.has_changed()) leave(entry, "It is still being written.", kTryAgain);
    } else if (finding.state == State::kHeld) {
      leave(entry, finding.why, kTryAgain);
    } else if (!folder_.is_announced(entry)) {
      leave(entry, fmt::format("There is no {}{} that is as new as it.", entry.name, arguments_.marker),
            kTryAgain);
    } else {
      return finding;
    }
    return std::nullopt;
  }

  // Says why once, and not at every look.
  void leave(const Entry& entry, const std::string& why, ExitStatus status) {
    File& file = files_[entry];
    file.is_left = arguments_.once;
    statuses_.insert(status);
    if (std::exchange(file.last_told, why) == why) return;
    tell(visible(fmt::format("{} waits. {}", folder_.path_of(entry).string(), why)));
  }

  // What most needs someone's attention.
  ExitStatus status() const {
    for (const auto status : {kFailed, kTryAgain, kExceptionsOpen}) {
      if (statuses_.contains(status)) return status;
    }
    return kDone;
  }

  Client& client_;
  const Arguments& arguments_;
  const std::vector<Route> routes_;
  const DropFolder folder_;
  Arrival::Rules rules_;
  std::map<Entry, File> files_;
  std::set<ExitStatus> statuses_;
};

}  // namespace

int commands::watch(Client& client, const Arguments& arguments) {
  client.set_patience({});  // the watcher does the waiting, with the folder unlocked
  return Watcher(client, arguments).run();
}

}  // namespace lazaret::cli
