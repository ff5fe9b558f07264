// Watches the columns of a file that no field reads. Most are harmless, but two kinds would be a silent
// misread: one that may be a column of the table under a new name, and one that holds the amounts' signs.
#pragma once

#include <vector>

#include "batch/import/recipe.h"
#include "batch/import/sign_marks.h"
#include "batch/import/value_reader.h"

namespace lazaret::imports {

class UnusedColumns {
 public:
  // `left_null` are the table's columns that the file lacks, and `used` the file's columns that need no
  // watching although nothing reads them. `recipe` must outlive it.
  UnusedColumns(const Recipe& recipe, std::vector<const Column*> left_null, std::vector<int> used);

  void observe(const formats::Record& record);

  // Throws a Refusal that names the column and the setting.
  void conclude() const;

 private:
  struct Seen {
    bool is_used = false;
    std::int64_t values = 0;
    SignMarks marks;
    const Column* could_be = nullptr;
  };

  const Recipe& recipe_;
  std::vector<const Column*> left_null_;
  std::vector<Seen> columns_;  // from 0
};

}  // namespace lazaret::imports
