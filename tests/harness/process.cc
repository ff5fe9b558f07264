#include "tests/harness/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

#include "store/child_process.h"

namespace lazaret::harness {
namespace {

std::vector<char*> pointers_to(Strings& strings) {
  std::vector<char*> pointers;
  for (auto& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::vector<Json> Output::json_lines() const {
  std::vector<Json> objects;
  std::istringstream lines(out);
  for (std::string line; std::getline(lines, line);) objects.push_back(Json::parse(line));
  return objects;
}

std::ostream& operator<<(std::ostream& stream, const Output& output) {
  return stream << "exit status " << output.status << "\n"
                << output.out.substr(0, 4000) << "\n"
                << output.err.substr(0, 4000);
}

Process::Process(const Strings& arguments, const Environment& environment, const std::string& input) {
  Strings variables;
  for (const auto& [name, value] : environment) {
    variables.push_back(std::string(name).append("=").append(value));
  }
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string name(*inherited, std::string_view(*inherited).find('='));
    if (!environment.contains(name) && name != "LAZARET_SERVER" && name != "LAZARET_TOKEN") {
      variables.emplace_back(*inherited);
    }
  }
  write_file(folder_.path() / "in", input);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, (folder_.path() / "in").c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, (folder_.path() / "out").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, (folder_.path() / "err").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  Strings words = arguments;
  const int error = posix_spawnp(&pid_, words[0].c_str(), &files, nullptr, pointers_to(words).data(),
                                 pointers_to(variables).data());
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + words[0]);
}

Process::~Process() {
  signal(SIGKILL);
  if (!status_) store::wait_for_exit(pid_);
}

void Process::signal(int number) {
  if (!status_) kill(pid_, number);
}

bool Process::is_running() {
  siginfo_t info{};
  return !status_ && waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == 0;
}

Output Process::wait() {
  if (!status_) status_ = store::wait_for_exit(pid_);
  return {*status_, out(), err()};
}

std::string Process::out() const { return file_content(folder_.path() / "out"); }

std::string Process::err() const { return file_content(folder_.path() / "err"); }

std::string program(const std::string& name) {
  const char* chosen = std::getenv("LAZARET_BIN");
  return std::string(chosen != nullptr ? chosen : LAZARET_BIN) + '/' + name;
}

void wait_until(const std::string& what, const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("gave up waiting until " + what);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << content).flush()) throw std::runtime_error("cannot write " + path.string());
}

std::string file_content(const std::filesystem::path& path) { return store::read_file(path).value(); }

std::optional<std::filesystem::path> outside_data(const std::string& name) {
  const char* folder = std::getenv("LAZARET_OUTSIDE_DATA");
  if (folder == nullptr || !std::filesystem::exists(std::filesystem::path(folder) / name)) {
    return std::nullopt;
  }
  return std::filesystem::path(folder) / name;
}

}  // namespace lazaret::harness
