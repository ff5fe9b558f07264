// Lets calls that wait for an import wake as soon as one of this process's ends. Thread-safe.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>

#include "service/api/caller_gone.h"

namespace lazaret::service {

class Bell {
 public:
  void ring() {
    const std::lock_guard lock(mutex_);
    ++rings_;
    rung_.notify_all();
  }

  // For good: the service is stopping.
  void close() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    rung_.notify_all();
  }

  std::uint64_t rings() {
    const std::lock_guard lock(mutex_);
    return rings_;
  }

  // Returns after a later ring than `rings`, or a short while. Throws CallerGone once it is closed.
  void wait_after(std::uint64_t rings) {
    std::unique_lock lock(mutex_);
    rung_.wait_for(lock, kPoll, [&] { return is_closed_ || rings_ != rings; });
    if (is_closed_) throw CallerGone();
  }

 private:
  // Another replica's import rings no bell here.
  static constexpr auto kPoll = std::chrono::milliseconds(100);

  std::mutex mutex_;
  std::condition_variable rung_;
  std::uint64_t rings_ = 0;
  bool is_closed_ = false;
};

}  // namespace lazaret::service
