// Holds a database session at a chosen point of its work, so that a test can strike at exactly that moment.
//
// A gate is a row, and not a lock, so it stays shut through a crash or a failover and no timeout gets past
// it.
#pragma once

#include <set>
#include <string>

#include "store/database.h"

namespace lazaret::harness {

class Gate {
 public:
  // The statement that puts a gate in place, in which {0} stands for its name.
  struct Place {
    std::string statement;
  };

  // Inside the COPY into `t`, at this row. It is a trigger, so an import's lanes take turns.
  static Place in_copy(int id);

  // The same by a check constraint, which leaves all lanes writing.
  static Place in_copy_of_any_lane(int id);

  // The rows, rejections, receipt and event of this chunk, counted from 1, are written, but not its progress.
  static Place before_progress_of(int chunk);

  // `change` is such as "insert on lazaret.revision", and `condition` is about `old` and `new`.
  static Place after(const std::string& change, const std::string& condition = "true");

  // It starts shut, and is open by the end of its scope.
  Gate(store::Sql& sql, const Place& place);
  Gate(const Gate&) = delete;
  ~Gate();

  // Returns the process id of a session that is held, and was not returned before.
  int wait_for_arrival();

  void open();

 private:
  store::Sql& sql_;
  const std::string name_;
  std::set<int> arrived_;
};

}  // namespace lazaret::harness
