#include "store/child_process.h"

#include <fcntl.h>
#include <grp.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

#include "store/file.h"

namespace lazaret::store {
namespace {

constexpr int kFolderFd = 9;
constexpr int kCannotRun = 127;

// Between fork and exec in a process with threads: system calls only.
bool prepare_child(const Launch& launch) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (launch.log_fd) {
    const int nothing = open("/dev/null", O_RDONLY);
    if (setsid() < 0 || chdir("/") < 0 || dup2(nothing, STDIN_FILENO) < 0) return false;
    if (dup2(*launch.log_fd, STDOUT_FILENO) < 0 || dup2(*launch.log_fd, STDERR_FILENO) < 0) return false;
    close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
  }
  if (dup2(launch.folder_fd, kFolderFd) < 0 || fcntl(kFolderFd, F_SETFD, 0) < 0) return false;
  return !launch.account || (setgroups(0, nullptr) == 0 && setgid(launch.account->group) == 0 &&
                             setuid(launch.account->user) == 0);
}

}  // namespace

pid_t spawn(const Launch& launch) {
  std::vector<const char*> arguments;
  arguments.reserve(launch.arguments.size() + 1);
  for (const auto& argument : launch.arguments) arguments.push_back(argument.c_str());
  arguments.push_back(nullptr);
  const std::array<const char*, 3> bare = {"LC_ALL=C", "TZ=UTC", nullptr};

  const pid_t child = fork();
  if (child < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start " + launch.arguments[0]);
  }
  if (child > 0) return child;
  if (prepare_child(launch)) {
    execve(arguments[0], const_cast<char* const*>(arguments.data()),
           launch.log_fd ? const_cast<char* const*>(bare.data()) : environ);
  }
  _exit(kCannotRun);
}

int wait_for_exit(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

// A handler, because a child would inherit SIG_IGN.
void leave_interrupts_to_children() {
  std::signal(SIGINT, [](int) {});
}

std::string output_of(std::vector<std::string> arguments) {
  const int output = memfd_create("output", MFD_CLOEXEC);
  wait_for_exit(spawn({std::move(arguments), output, output}));
  auto said = read_file("/proc/self/fd/" + std::to_string(output)).value_or("");
  close(output);
  return said;
}

}  // namespace lazaret::store
