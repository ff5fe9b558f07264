// The user's files, on their way to the server and back. Every function throws Stop.
#pragma once

#include <string>

#include "clients/cli/client.h"

namespace lazaret::cli {

// A definition, a key or a checkpoint: at most 1 MiB, and without a byte-order mark.
std::string read_small_file(const std::string& path);

// Refuses a file that changes while it is read. Returns the upload's id.
std::string upload_file(Client& client, const std::string& path);

std::string digest_file(const std::string& path);

// Saves what a call streams. The file appears whole or not at all.
void download(Client& client, const std::string& call, const Message& request, const std::string& path);

// In lower case, without its point.
std::string extension_of(const std::string& path);

}  // namespace lazaret::cli
