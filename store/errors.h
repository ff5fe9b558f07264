// The database's failures that callers treat differently: one that a row caused, one that may pass, and the
// rest.
//
// PostgreSQL's messages quote row data. Show them to users, but log only loggable().
#pragma once

#include <cstddef>
#include <exception>
#include <optional>
#include <stdexcept>
#include <string>

namespace lazaret::store {

struct Diagnosis {
  std::string sqlstate;  // empty if the server sent none
  std::string message;
  std::string detail;
  std::string constraint;
  std::string column;
  // From 1. Only a hint: it is absent for foreign keys, and translated.
  std::optional<std::size_t> copy_line;
};

// Reads libpq's verbose form of an error.
Diagnosis diagnose(const std::string& verbose_message);

class DatabaseError : public std::runtime_error {
 public:
  explicit DatabaseError(Diagnosis diagnosis)
      : std::runtime_error(diagnosis.message), diagnosis_(std::move(diagnosis)) {}

  const Diagnosis& diagnosis() const { return diagnosis_; }

 private:
  Diagnosis diagnosis_;
};

// A row can be to blame: SQLSTATE classes 22, 23 and 54, and an exception that a trigger raised.
class RowError : public DatabaseError {
 public:
  using DatabaseError::DatabaseError;
};

// The same work may succeed in a new transaction.
class TemporaryError : public DatabaseError {
 public:
  using DatabaseError::DatabaseError;
};

// The connection was lost after COMMIT was sent. The transaction may have committed.
class CommitInDoubt : public TemporaryError {
 public:
  using TemporaryError::TemporaryError;
};

// The database has no room to write. That passes only when someone makes room, however long they take.
class DiskFull : public TemporaryError {
 public:
  using TemporaryError::TemporaryError;
};

// Throws the type above that the SQLSTATE calls for.
[[noreturn]] void raise(Diagnosis diagnosis);

// What kind of failure this is, in words that hold no row data.
std::string loggable(const std::exception& failure);

}  // namespace lazaret::store
