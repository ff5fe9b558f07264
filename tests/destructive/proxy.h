// Stands between lazaretd and PostgreSQL's Unix socket, and spoils one COMMIT.
#pragma once

#include <atomic>
#include <list>
#include <string>
#include <thread>

#include "store/file.h"

namespace lazaret::harness {

class Proxy {
 public:
  enum class Fault {
    kNone,
    kLoseCommit,    // the connection is cut, and the COMMIT never arrives
    kStrandCommit,  // the same, but only the client learns of the cut, so the session lives on
    kLoseReply,     // it commits, and then the connection is cut
    kHoldReply,     // it commits, and the client waits for ever
  };

  // Counts the transactions that send `marker`. The fault befalls the `nth` of them to commit.
  Proxy(std::string database_url, std::string marker, Fault fault = Fault::kNone, int nth = 0);
  ~Proxy();

  // The same database by way of the proxy. Good for this process and its children.
  std::string url() const;

  int markers_seen() const { return markers_seen_; }
  bool has_struck() const { return has_struck_; }

 private:
  std::string host() const;
  void accept_clients(const std::stop_token& stop);
  void relay(const std::stop_token& stop, int client, int server);
  void strike(const std::stop_token& stop, int client, int server);

  const std::string database_url_;
  const std::string marker_;
  const Fault fault_;
  const int nth_;
  std::atomic<int> markers_seen_ = 0;
  std::atomic<int> commits_ = 0;
  std::atomic<bool> has_struck_ = false;

  const store::TemporaryFolder folder_;
  const store::File folder_fd_;
  const int listener_;
  std::jthread acceptor_;
};

}  // namespace lazaret::harness
