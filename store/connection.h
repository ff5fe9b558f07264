// One connection to PostgreSQL, and the only way to libpqxx.
//
// It runs what it is given and begins no transaction of its own: libpqxx's transaction classes reconnect,
// end themselves on an error and skip savepoints in ways that differ between versions. It never reconnects,
// and every failure is one of the types in errors.h. Not thread-safe.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "store/values.h"

namespace lazaret::store {

class Connection {
 public:
  // `url` is a libpq URL or connection string.
  explicit Connection(const std::string& url);
  ~Connection();

  // Without parameters, `sql` may hold several statements, and the last one's result is returned.
  Result run(const std::string& sql, std::span<const Param> params = {});

  // `table` and `columns` are already quoted. Each piece is one or more whole lines of COPY's text format.
  void copy(const std::string& table, const std::vector<std::string>& columns,
            std::span<const std::string_view> pieces);

  bool is_open() const;
  void close();

  // Whether a statement has failed since the last clear_failure(). COMMIT would then roll back without a
  // word.
  bool has_failed() const { return failed_; }
  void clear_failure() { failed_ = false; }

 private:
  template <class Work>
  auto translating_errors(Work work);

  struct Link;
  std::unique_ptr<Link> link_;
  bool failed_ = false;
};

}  // namespace lazaret::store
