// The server: puts its parts together, and keeps them going.
#pragma once

#include "service/options.h"

namespace lazaret::service {

// Until SIGTERM or SIGINT. Running imports then commit their chunk, and go on at the next start. Throws what
// the operator must be told if it cannot start, or if a newer lazaretd migrates the database under it.
void serve(const Options& options);

}  // namespace lazaret::service
