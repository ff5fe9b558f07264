// Where lazaretd's settings come from: a flag beats the environment, which beats the settings file. Each is
// declared once, for all three. A mistake in any of them is thrown as a CLI::ParseError.
#pragma once

#include "service/options.h"

namespace CLI {
class App;
}

namespace lazaret::service {

// From then on, parsing `app` fills `options` from its flags and from the file.
void declare_settings(CLI::App& app, Options& options);

// After the parse: reads the environment, and checks the settings against each other.
void complete_settings(CLI::App& app, const Options& options);

// For a server, as the tools listen nowhere. Beyond loopback an address needs TLS, or a proxy that has it.
void check_addresses(const Options& options);

}  // namespace lazaret::service
