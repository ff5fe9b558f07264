// SIGTERM and SIGINT. They end a starting server at once, until it has something to put away. From then on
// they wait for the main thread to take them.
#pragma once

#include <unistd.h>

#include <array>
#include <csignal>

namespace lazaret::service {

constexpr std::array kStopSignals = {SIGTERM, SIGINT};

// By a handler, because a container's first process is spared a signal's default action.
inline void exit_on_stop_signals() {
  for (const int signal : kStopSignals) std::signal(signal, [](int) { _exit(0); });
}

// In this thread, and in every one that it starts from here on. Returns the set to wait for.
inline sigset_t defer_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : kStopSignals) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

}  // namespace lazaret::service
