// The server's own log, on standard error, as text or as one JSON object a line. Each line carries the fields
// of its thread's store::LogScope. Nothing that is logged may hold row data or a token.
#pragma once

#include <string_view>

#include "service/options.h"

namespace lazaret::service {

void start_logging(const Options& options);

// Why the program ends: in JSON if that was asked for, and otherwise as any command says it.
void log_last_words(std::string_view why);

}  // namespace lazaret::service
