// Transactions, and the bounded pool of connections that they come from.
//
// Every transaction commits durably, checks deferred constraints at once, and rolls back unless commit() is
// called. Nothing is set on a session, so a transaction-level pooler may stand in between.
#pragma once

#include <array>
#include <condition_variable>
#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "store/errors.h"
#include "store/refusal.h"
#include "store/values.h"

namespace lazaret::store {

class Connection;
class Transaction;

// Somewhere to run SQL. Code that takes one works alike on the database and inside a transaction, which is
// how a whole import can be rehearsed and rolled back.
class Sql {
 public:
  virtual ~Sql() = default;

  // On the database this is a new transaction, and in a transaction it is a savepoint.
  virtual Transaction begin() = 0;

  // Whether several threads may have transactions open at once.
  virtual bool is_concurrent() const = 0;

  virtual Result run(const std::string& sql, std::span<const Param> params) = 0;

  template <class... Args>
  Result exec(const std::string& sql, Args&&... args) {
    const std::array<Param, sizeof...(Args)> params{Param(std::forward<Args>(args))...};
    return run(sql, params);
  }
};

class Database;

// Not thread-safe. After a statement fails, all that is left is to let it go out of scope.
class Transaction final : public Sql {
 public:
  Transaction(Transaction&& other) noexcept;
  ~Transaction() override;

  Transaction begin() override;
  bool is_concurrent() const override { return false; }
  Result run(const std::string& sql, std::span<const Param> params) override;

  // `table` and `columns` are already quoted. Each piece is one or more whole lines of COPY's text format.
  void copy(const std::string& table, const std::vector<std::string>& columns,
            std::span<const std::string_view> pieces);
  void copy(const std::string& table, const std::vector<std::string>& columns, const CopyData& data);

  // Returns if it committed, throws CommitInDoubt if that is unknown, and throws anything else if it did not.
  void commit();

 private:
  friend class Database;
  Transaction(Connection& connection, Database* owner) : connection_(&connection), owner_(owner) {}

  Connection* connection_;
  Database* owner_;  // null for a savepoint
  bool open_ = true;
};

// Thread-safe. Connects when first needed. A thread must not wait for a second connection while it holds one.
class Database final : public Sql {
 public:
  Database(std::string url, std::size_t max_connections);
  ~Database() override;

  Transaction begin() override;
  bool is_concurrent() const override { return true; }

  // A transaction that sees one snapshot throughout.
  Transaction snapshot();

  // A transaction of one statement.
  Result run(const std::string& sql, std::span<const Param> params) override;

 private:
  friend class Transaction;
  Transaction start(const std::string& isolation);
  std::unique_ptr<Connection> take_idle();
  void give_back(std::unique_ptr<Connection> connection);

  const std::string url_;
  std::mutex mutex_;
  std::condition_variable freed_;
  std::size_t free_slots_;
  std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace lazaret::store
