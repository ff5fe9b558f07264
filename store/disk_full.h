// The database has no room to write. That passes only when someone makes room, however long they take.
#pragma once

#include "store/errors.h"

namespace lazaret::store {

class DiskFull : public TemporaryError {
 public:
  using TemporaryError::TemporaryError;
};

}  // namespace lazaret::store
