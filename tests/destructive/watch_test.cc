// lazaret watch: no half file loads, and no kill, twin or absent server loses or doubles one.
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>

#include "gate.h"
#include "tests/harness/fixture.h"
#include "tests/harness/workbook_fixture.h"

namespace lazaret::harness {
namespace {

namespace fs = std::filesystem;
using testing::UnorderedElementsAreArray;

std::string payment(int id) { return fmt::format("id,amount\n{0},{0}.50\n", id); }

Strings with_reports(const Strings& names) {
  Strings all;
  for (const auto& name : names) all.insert(all.end(), {name, name + ".report.json", name + ".report.txt"});
  return all;
}

// Lets `start` set the process going, and kills it as it is about to flush for the `nth` time. Every step of
// a watcher ends in a flush. False if it ended first.
bool kill_at_flush(Process& process, int nth, const std::function<void()>& start) {
  const pid_t pid = process.pid();
  if (ptrace(PTRACE_SEIZE, pid, 0, PTRACE_O_TRACESYSGOOD) != 0 || ptrace(PTRACE_INTERRUPT, pid, 0, 0) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot trace the watcher");
  }
  start();
  for (int status = 0; waitpid(pid, &status, 0) == pid; ptrace(PTRACE_SYSCALL, pid, 0, 0)) {
    __ptrace_syscall_info call = {};
    ptrace(PTRACE_GET_SYSCALL_INFO, pid, sizeof(call), &call);
    if (call.op != PTRACE_SYSCALL_INFO_ENTRY) continue;
    if (call.entry.nr == SYS_exit_group) break;
    if (call.entry.nr == SYS_fsync && --nth == 0) {
      process.signal(SIGKILL);
      return true;
    }
  }
  ptrace(PTRACE_DETACH, pid, 0, 0);
  return false;
}

class Watch : public Lazaret {
 protected:
  // With no key and no guard against repeated rows, whatever is loaded twice shows.
  void SetUp() override {
    sql("create table t (id int not null, amount numeric(12,2) not null)");
    define("on_overlap = 'load'\nskip_limit = 1\nchunk_size = 1");
    fs::create_directory(drop_);
  }

  void arrive(const std::string& name, const std::string& content) {
    fs::rename(file(content, "on its way"), drop_ / name);
  }

  Strings command(Strings more) const {
    if (std::ranges::count(more, "--as") == 0) more.insert(more.end(), {"--as", "t"});
    if (std::ranges::count(more, "--settle") == 0) more.insert(more.end(), {"--settle", "0"});
    more.insert(more.begin(), {"watch", drop_});
    return more;
  }
  std::unique_ptr<Process> start(const Strings& more = {}) { return start_as("importer", command(more)); }
  Output once(Strings more = {}) {
    more.emplace_back("--once");
    return start(more)->wait();
  }

  Strings files_in(const std::string& place) const {
    Strings names;
    for (const auto& entry : fs::directory_iterator(drop_ / place)) {
      if (!is_directory(entry.symlink_status())) names.push_back(entry.path().filename());
    }
    std::ranges::sort(names);
    return names;
  }

  void wait_for_file(const std::string& place) const {
    wait_until(place + " is there", [&] { return fs::exists(drop_ / place); });
  }
  static void wait_for_message(const Process& watcher, const std::string& text) {
    wait_until("it says " + text, [&] { return watcher.err().find(text) != std::string::npos; });
  }

  Json verdict(const std::string& place) const { return Json::parse(content(place + ".report.json")); }
  std::string content(const std::string& place) const { return file_content(drop_ / place); }
  Strings table() { return sql("select id || ' ' || amount from t order by id"); }

  const fs::path drop_ = folder() / "drop";
};

TEST_F(Watch, PicksTheDefinitionByNameAndLeavesEachFileBesideItsReport) {
  sql("create table fees (like t)");
  ASSERT_THAT(cli({"define", file("name = 'fees'\ntable = 'fees'")}), Exits(0));
  arrive("FEES-1.CSV", payment(1));
  arrive("may.csv", payment(2) + "3,three\n");
  arrive("readme.txt", "Not for import.\n");

  const Output watched = once({"--as", "fees-*=fees", "--as", "*.csv=t"});
  EXPECT_THAT(watched, Exits(3));
  EXPECT_THAT(Json{.items = watched.json_lines()}.each("moved_to"),
              ElementsAre("done/FEES-1.CSV", "done/may.csv"));
  EXPECT_THAT(watched.err, HasSubstr("readme.txt waits. No pattern matches"));
  EXPECT_THAT(sql("select id, amount from fees"), ElementsAre("1|1.50"));
  EXPECT_THAT(table(), ElementsAre("2 2.50"));
  EXPECT_THAT(files_in("."), ElementsAre("readme.txt"));
  EXPECT_EQ(files_in("done"), with_reports({"FEES-1.CSV", "may.csv"}));
  EXPECT_EQ(verdict("done/may.csv")["report"]["outcome"].text, "EXCEPTIONS_OPEN");
  EXPECT_EQ(content("done/may.csv.report.txt"), text_as("admin", {"report", "2"}).out);
}

TEST_F(Watch, ANameThatComesAgainOverwritesNothing) {
  arrive("day.csv", payment(1));
  ASSERT_THAT(once(), Exits(0));
  arrive("day.csv", payment(2));
  ASSERT_THAT(once(), Exits(0));
  fs::remove(drop_ / "done/day~2.csv");  // its reports stay
  arrive("day.csv", payment(3));
  ASSERT_THAT(once(), Exits(0));
  arrive("day.csv", payment(1));
  EXPECT_THAT(once(), Exits(1));

  EXPECT_EQ(content("done/day.csv"), payment(1));
  EXPECT_EQ(verdict("done/day~2.csv")["report"]["manifest_id"].text, "2");
  EXPECT_EQ(content("done/day~3.csv"), payment(3));
  EXPECT_EQ(verdict("refused/day.csv")["reason"].text, "ALREADY_IMPORTED");
  EXPECT_EQ(verdict("refused/day.csv")["report"]["manifest_id"].text, "1");
  EXPECT_THAT(table(), ElementsAre("1 1.50", "2 2.50", "3 3.50"));
}

TEST_F(Watch, RefusesWhatCannotLoadAndSaysWhy) {
  const std::string packed = make_gzip(payment(1));
  arrive("cut.csv.gz", packed.substr(0, packed.size() - 4));
  arrive("other.csv", "name,town\nAda,Hull\n");
  arrive("bad.csv", payment(2) + "3,x\n4,y\n");
  arrive("secret.csv", payment(5));
  fs::permissions(drop_ / "secret.csv", fs::perms::none);
  const auto outside = file(payment(6));
  fs::create_symlink(outside, drop_ / "link.csv");
  fs::create_symlink("nowhere", drop_ / "dangling.csv");
  mkfifo((drop_ / "pipe.csv").c_str(), 0600);

  Strings words = command({"--once"});
  words.insert(words.begin(), program("lazaret"));
  if (geteuid() == 0) {
    words.insert(words.begin(), {"setpriv", "--bounding-set=-dac_override,-dac_read_search"});
  }
  EXPECT_THAT(run(words, environment_of("importer")), Exits(1));

  const std::map<std::string, std::string> expected = {
      {"bad.csv", "INCOMPLETE\n  Manifest 1 is FAILED, and has loaded 1 record."},
      {"cut.csv.gz", "UNREADABLE_FILE"},
      {"dangling.csv", "symbolic link"},
      {"link.csv", "symbolic link"},
      {"other.csv", "LAYOUT_MISMATCH"},
      {"pipe.csv", "not an ordinary file"},
      {"secret.csv", "Permission denied"}};
  for (const auto& [name, why] : expected) {
    EXPECT_THAT(content("refused/" + name + ".report.txt"), HasSubstr(why));
  }
  EXPECT_EQ(files_in("refused").size(), 3 * expected.size());
  EXPECT_EQ(fs::read_symlink(drop_ / "refused/link.csv"), outside);
  EXPECT_EQ(file_content(outside), payment(6));
  EXPECT_THAT(table(), ElementsAre("2 2.50"));
}

TEST_F(Watch, OddNamesStayText) {
  std::string longest;
  while (longest.size() < 250) longest += "é";
  const Strings names = {"-rf $(id) \"a\" {}.csv", "bell\a\x1b[2J\nline.csv", "latin\xe9.csv",
                         longest + "x.csv"};
  for (int id = 0; id < 4; ++id) arrive(names[id], payment(id));

  const Output watched = text_as("importer", command({"--once"}));
  EXPECT_THAT(watched, Exits(0));
  EXPECT_THAT(watched.out, HasSubstr(R"(done/bell\x07\x1b[2J\nline.csv: manifest)"));
  const Strings kept = {names[0], names[1], names[2], longest.substr(0, 238) + ".csv"};
  EXPECT_EQ(files_in("done"), with_reports(kept));
  EXPECT_EQ(verdict("done/" + kept[1])["file"].text, names[1]);
  EXPECT_EQ(verdict("done/" + kept[2])["file"].text, "latin\uFFFD.csv");
  EXPECT_EQ(verdict("done/" + kept[3])["file"].text, names[3]);
  EXPECT_THAT(table(), ElementsAre("0 0.50", "1 1.50", "2 2.50", "3 3.50"));
}

TEST_F(Watch, LeavesTemporaryNamesAndOpenSpreadsheetsAlone) {
  const Strings names = {".a.csv.Xy12Zq", ".~lock.calc.csv#", "b.csv.filepart", "c.csv.PART", "calc.csv",
                         "d.tmp",         "excel.csv",        "~$excel.csv"};
  for (int id = 0; id < std::ssize(names); ++id) arrive(names[id], payment(id));
  const Output held = once();
  EXPECT_THAT(held, Exits(75));
  EXPECT_THAT(held.err, HasSubstr("excel.csv waits. It is open in a spreadsheet"));
  EXPECT_EQ(files_in("."), names);

  fs::rename(drop_ / ".a.csv.Xy12Zq", drop_ / "a.csv");
  fs::remove(drop_ / ".~lock.calc.csv#");
  fs::remove(drop_ / "~$excel.csv");
  EXPECT_THAT(once(), Exits(0));
  EXPECT_THAT(table(), ElementsAre("0 0.50", "4 4.50", "6 6.50"));
}

TEST_F(Watch, WaitsForAWriterThatStallsWithTheFileOpen) {
  std::ofstream writer(drop_ / "slow.csv");
  writer << payment(1) << std::flush;
  const auto watcher = start();
  wait_for_message(*watcher, "still has it open");
  arrive("next.csv", payment(3));
  wait_for_file("done/next.csv");
  EXPECT_THAT(table(), ElementsAre("3 3.50"));

  writer << "2,2.50\n";
  writer.close();
  wait_for_file("done/slow.csv");
  EXPECT_THAT(table(), ElementsAre("1 1.50", "2 2.50", "3 3.50"));
}

TEST_F(Watch, TakesAFileWhoseWriterItCannotSeeOnlyWhenToldHow) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can give a file to another user";
  std::ofstream writer(drop_ / "slow.csv");
  writer << payment(1) << std::flush;
  ASSERT_EQ(chown((drop_ / "slow.csv").c_str(), 65534, 65534), 0);
  const auto without_leases = [&](Strings more) {
    more.insert(more.begin(), {"setpriv", "--bounding-set=-lease", program("lazaret"), "watch", drop_, "--as",
                               "t", "--once"});
    return run(more, environment_of("importer"));
  };
  const Output held = without_leases({});
  EXPECT_THAT(held, Exits(75));
  EXPECT_THAT(held.err, HasSubstr("cannot be seen from here"));
  EXPECT_THAT(table(), IsEmpty());

  writer << "2,2.50\n";
  writer.close();
  EXPECT_THAT(without_leases({"--settle", "0"}), Exits(0));
  EXPECT_THAT(table(), ElementsAre("1 1.50", "2 2.50"));
}

TEST_F(Watch, AFileThatComesWholeAfterAPartOfItLoadsOnlyTheRest) {
  define();
  arrive("day.csv", payment(1));
  ASSERT_THAT(once(), Exits(0));
  arrive("day.csv", payment(1) + "2,2.50\n");
  EXPECT_THAT(once(), Exits(3));
  EXPECT_THAT(rejections("2"), ElementsAre("2 OPEN POSSIBLE_REPEAT"));
  EXPECT_THAT(table(), ElementsAre("1 1.50", "2 2.50"));
}

TEST_F(Watch, WaitsForAFileThatKeepsGrowing) {
  arrive("growing.csv", payment(1));
  const auto watcher = start({"--once", "--settle", "3600"});
  wait_until("it gives up", [&] {
    std::ofstream(drop_ / "growing.csv", std::ios::app) << "2,2.50\n";
    return !watcher->is_running();
  });
  EXPECT_THAT(watcher->wait(), Exits(75));
  EXPECT_THAT(watcher->err(), HasSubstr("still being written"));
  EXPECT_THAT(table(), IsEmpty());
}

TEST_F(Watch, HoldsWhatABrokenTransferLeaves) {
  arrive("cut.csv", "id,amount\n1,12");
  arrive("empty.csv", "");
  arrive("reserved.csv", payment(2) + std::string(4096, '\0'));
  const Output held = once();
  EXPECT_THAT(held, Exits(75));
  EXPECT_THAT(held.err, HasSubstr("cut.csv waits. It ends in the middle of a line"));
  EXPECT_THAT(files_in("."), ElementsAre("cut.csv", "empty.csv", "reserved.csv"));

  fs::remove(drop_ / "empty.csv");
  arrive("reserved.csv", payment(2) + "\x1a");
  EXPECT_THAT(once(), Exits(75));
  EXPECT_THAT(table(), ElementsAre("2 2.50"));
  arrive("cut.csv", "id,amount\n1,1234.50");
  EXPECT_THAT(once({"--any-ending"}), Exits(0));
  EXPECT_THAT(table(), ElementsAre("1 1234.50", "2 2.50"));
}

TEST_F(Watch, AMarkerVouchesForOneFileOnly) {
  arrive("day.csv.ok", "");
  fs::last_write_time(drop_ / "day.csv.ok", fs::file_time_type::clock::now() - std::chrono::hours(1));
  arrive("day.csv", payment(1));
  EXPECT_THAT(once({"--marker", ".ok"}), Exits(75));
  arrive("day.csv.ok", "");
  EXPECT_THAT(once({"--marker", ".ok"}), Exits(0));
  EXPECT_THAT(files_in("done"), testing::Contains("day.csv.ok"));

  arrive("day.csv", payment(2));
  EXPECT_THAT(once({"--marker", ".ok"}), Exits(75));
  EXPECT_THAT(table(), ElementsAre("1 1.50"));
}

TEST_F(Watch, AKillAtAnyStepLosesAndDoublesNothing) {
  ASSERT_THAT(once(), Exits(0));
  Strings places, rows;
  for (bool was_killed = true; was_killed;) {
    const int id = static_cast<int>(rows.size()) + 1;
    SCOPED_TRACE(fmt::format("killed at flush {}", id));
    arrive("day.csv", payment(id));
    arrive("day.csv.ok", "");
    std::optional<store::File> lock(std::in_place, drop_ / ".lazaret/lock", O_RDWR | O_CREAT);
    lock->lock();
    const auto watcher = start({"--once", "--marker", ".ok"});
    was_killed = kill_at_flush(*watcher, id, [&] { lock.reset(); });
    ASSERT_THAT(watcher->wait(), Exits(was_killed ? 128 + SIGKILL : 0));
    ASSERT_THAT(once({"--marker", ".ok"}), Exits(0));

    const auto name = id == 1 ? "day.csv" : fmt::format("day~{}.csv", id);
    places.insert(places.end(), {name, name + ".ok", name + ".report.json", name + ".report.txt"});
    rows.push_back(fmt::format("{0} {0}.50", id));
    ASSERT_THAT(files_in("done"), UnorderedElementsAreArray(places));
    EXPECT_EQ(content("done/" + name), payment(id));
    EXPECT_EQ(verdict("done/" + name)["report"]["totals"].at(0)["accepted"].text, fmt::format("{}.50", id));
    for (const char* place : {".", "importing", "refused"}) ASSERT_THAT(files_in(place), IsEmpty()) << place;
  }
  EXPECT_GT(rows.size(), 15U);
  EXPECT_EQ(table(), rows);
}

TEST_F(Watch, AFileOfTheSameNameQueuesBehindAnInterruptedOne) {
  Gate gate(database(), Gate::in_copy(1));
  arrive("day.csv", payment(1));
  auto watcher = start();
  gate.wait_for_arrival();
  watcher.reset();
  arrive("day.csv", payment(2));
  gate.open();
  EXPECT_THAT(once(), Exits(0));
  EXPECT_EQ(content("done/day.csv"), payment(1));
  EXPECT_EQ(content("done/day~2.csv"), payment(2));
  EXPECT_THAT(table(), ElementsAre("1 1.50", "2 2.50"));
}

TEST_F(Watch, AFileThatGrowsAfterItsImportIsNotCalledDone) {
  Gate gate(database(), Gate::in_copy(1));
  arrive("day.csv", payment(1));
  const auto watcher = start({"--once"});
  gate.wait_for_arrival();
  std::ofstream(drop_ / "importing/day.csv", std::ios::app) << "2,2.50\n";
  gate.open();
  EXPECT_THAT(watcher->wait(), Exits(1));
  EXPECT_EQ(verdict("refused/day.csv")["reason"].text, "INPUT_CHANGED");
  EXPECT_EQ(verdict("refused/day.csv")["report"]["manifest_id"].text, "1");
}

TEST_F(Watch, WaitsForAServerThatGoesAwayBeforeOrDuringAnImport) {
  Gate gate(database(), Gate::in_copy(1));
  token_of("importer");
  server().kill();
  use(start_server({"--lease-seconds", "1"}));
  server().kill();
  arrive("day.csv", payment(1));
  EXPECT_THAT(once(), Exits(75));
  const auto watcher = start();
  wait_for_message(*watcher, "The files will wait");
  EXPECT_THAT(files_in("."), ElementsAre("day.csv"));

  server().start_again();
  gate.wait_for_arrival();
  server().kill();
  wait_for_message(*watcher, "The server is back.\nThe");
  gate.open();
  server().start_again();
  wait_for_file("done/day.csv");
  EXPECT_THAT(files_in("refused"), IsEmpty());
  EXPECT_THAT(table(), ElementsAre("1 1.50"));
}

TEST_F(Watch, AFileWhoseTableIsGoneIsKeptForLater) {
  sql("alter table t rename to away");
  arrive("day.csv", payment(1));
  EXPECT_THAT(once(), Exits(1));
  EXPECT_THAT(files_in("importing"), ElementsAre("day.csv"));
  sql("alter table away rename to t");
  EXPECT_THAT(once(), Exits(0));
  EXPECT_THAT(table(), ElementsAre("1 1.50"));
}

TEST_F(Watch, TwoWatchersTakeEachFileOnce) {
  const auto one = start(), other = start();
  Strings names, rows;
  for (int id = 1; id <= 8; ++id) {
    arrive(names.emplace_back(fmt::format("{}.csv", id)), payment(id));
    rows.push_back(fmt::format("{0} {0}.50", id));
  }
  for (const auto& name : names) wait_for_file("done/" + name);
  EXPECT_EQ(files_in("done"), with_reports(names));
  EXPECT_EQ(one->err() + other->err(), "");
  EXPECT_THAT(actions({"--action", "file_sent_again"}), IsEmpty());
  EXPECT_EQ(table(), rows);
}

TEST_F(Watch, AMistakeInTheCommandOrATokenThatEndsRefusesNoFile) {
  const auto watcher = start();
  arrive("first.csv", payment(1));
  wait_for_file("done/first.csv");
  ASSERT_THAT(cli({"user", "disable", "importer"}), Exits(0));
  arrive("day.csv", payment(2));
  EXPECT_THAT(watcher->wait(), IsRefused({"token"}));

  EXPECT_THAT(cli(command({"--as", "*.csv=tt"})), IsRefused({"no definition \"tt\""}));
  EXPECT_THAT(cli(command({"--as", "in/*.csv=t"})), IsRefused({"--as takes"}));
  EXPECT_THAT(as("reviewer", command({})), IsRefused({"importer"}));
  EXPECT_THAT(cli({"watch", drop_ / "none", "--as", "t"}), IsRefused({"No such file"}));
  EXPECT_THAT(files_in("refused"), IsEmpty());
  fs::remove(drop_ / "refused");
  fs::create_directory_symlink(folder(), drop_ / "refused");
  EXPECT_THAT(cli(command({})), IsRefused({"refused: Not a directory"}));

  fs::remove(drop_ / "refused");
  EXPECT_THAT(cli(command({"--once"})), Exits(0));
  EXPECT_THAT(table(), ElementsAre("1 1.50", "2 2.50"));
}

}  // namespace
}  // namespace lazaret::harness
