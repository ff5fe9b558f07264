#include "store/database.h"

#include <chrono>
#include <stdexcept>
#include <utility>

#include "store/connection.h"

namespace lazaret::store {
namespace {

constexpr auto kMaxWaitForConnection = std::chrono::seconds(60);

// remote_apply is the one setting that is stronger than on, and is left alone. JIT takes longer to compile a
// probe of 10,000 keys than the probe takes to run.
constexpr std::string_view kPreamble = R"(;
    set constraints all immediate; set local jit = off;
    select set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') <> 'remote_apply')";

}  // namespace

Transaction::Transaction(Transaction&& other) noexcept
    : connection_(other.connection_),
      owner_(std::exchange(other.owner_, nullptr)),
      open_(std::exchange(other.open_, false)) {}

Transaction::~Transaction() {
  if (open_) {
    try {
      connection_->run(owner_ != nullptr ? "rollback" : "rollback to savepoint nested; release nested");
      connection_->clear_failure();
    } catch (const std::exception&) {
      connection_->close();  // which rolls back too
    }
  }
  if (owner_ != nullptr) owner_->give_back(std::unique_ptr<Connection>(connection_));
}

Transaction Transaction::begin() {
  exec("savepoint nested");
  return {*connection_, nullptr};
}

Result Transaction::run(const std::string& sql, std::span<const Param> params) {
  if (!open_) throw std::logic_error("a statement after its transaction's commit");
  return connection_->run(sql, params);
}

void Transaction::copy(const std::string& table, const std::vector<std::string>& columns,
                       std::span<const std::string_view> pieces) {
  if (!open_) throw std::logic_error("a COPY after its transaction's commit");
  connection_->copy(table, columns, pieces);
}

void Transaction::copy(const std::string& table, const std::vector<std::string>& columns,
                       const CopyData& data) {
  const std::string_view text = data.text();
  if (!text.empty()) copy(table, columns, {&text, 1});
}

void Transaction::commit() {
  if (connection_->has_failed() && connection_->is_open()) {
    throw std::logic_error("an error was swallowed without a rollback");
  }
  const bool was_connected = connection_->is_open();
  try {
    exec(owner_ != nullptr ? "commit" : "release nested");
  } catch (const TemporaryError& error) {
    if (owner_ != nullptr && was_connected && !connection_->is_open()) throw CommitInDoubt(error.diagnosis());
    throw;
  }
  open_ = false;
  if (owner_ != nullptr) std::exchange(owner_, nullptr)->give_back(std::unique_ptr<Connection>(connection_));
}

Database::Database(std::string url, std::size_t max_connections)
    : url_(std::move(url)), free_slots_(max_connections) {}

Database::~Database() = default;

Transaction Database::begin() { return start("read committed"); }

Transaction Database::snapshot() { return start("repeatable read"); }

Result Database::run(const std::string& sql, std::span<const Param> params) {
  Transaction transaction = begin();
  Result result = transaction.run(sql, params);
  transaction.commit();
  return result;
}

Transaction Database::start(const std::string& isolation) {
  // An idle connection may have died with an earlier life of the server. Each is tried once, and then a new
  // one.
  for (;;) {
    auto connection = take_idle();
    const bool is_new = connection == nullptr;
    try {
      if (is_new) connection = std::make_unique<Connection>(url_);
      connection->run("begin isolation level " + isolation + std::string(kPreamble));
      return {*connection.release(), this};
    } catch (const std::exception&) {
      give_back(nullptr);
      if (is_new) throw;
    }
  }
}

// Takes a slot, and with it an idle connection if there is one.
std::unique_ptr<Connection> Database::take_idle() {
  std::unique_lock lock(mutex_);
  if (!freed_.wait_for(lock, kMaxWaitForConnection, [&] { return free_slots_ > 0; })) {
    raise({.sqlstate = "53300", .message = "all of the service's database connections are busy"});
  }
  --free_slots_;
  if (idle_.empty()) return nullptr;
  auto connection = std::move(idle_.back());
  idle_.pop_back();
  return connection;
}

void Database::give_back(std::unique_ptr<Connection> connection) {
  const std::lock_guard lock(mutex_);
  if (connection && connection->is_open()) idle_.push_back(std::move(connection));
  ++free_slots_;
  freed_.notify_one();
}

}  // namespace lazaret::store
