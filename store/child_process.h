// Starting PostgreSQL's programs.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace lazaret::store {

struct Account {
  uid_t user;
  gid_t group;
};

// The child reaches `folder_fd` under this name, whatever it may or may not enter on the way to that folder.
constexpr std::string_view kChildFolder = "/proc/self/fd/9";

struct Launch {
  std::vector<std::string> arguments;  // the first is the program's path
  int folder_fd;

  // With a log, the child is detached from the terminal, from this process's files and from its environment.
  std::optional<int> log_fd;
  std::optional<Account> account;
};

pid_t spawn(const Launch& launch);

// The exit status, or 128 plus the signal.
int wait_for_exit(pid_t child);

// From now on Ctrl-C ends only the program that this one is waiting for, so that it can tidy up.
void leave_interrupts_to_children();

// All that a program prints. It needs no disk.
std::string output_of(std::vector<std::string> arguments);

}  // namespace lazaret::store
