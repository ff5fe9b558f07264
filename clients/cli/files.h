// The user's files, on their way to the server and back.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "clients/cpp/client.h"
#include "clients/cpp/input_file.h"

namespace lazaret::cli {

// A definition, a key or a checkpoint: at most 1 MiB, and without a byte-order mark.
std::string read_small_file(const std::string& path);

// With a progress bar. Returns the upload's id.
std::string upload_file(client::Client& client, const std::string& path);

// Saves what `fill` writes. The file appears whole, or else what was there stays.
using Write = std::function<void(std::string_view bytes)>;
void save(const std::string& path, const std::function<void(const Write&)>& fill);

// Saves what a call streams.
void download(client::Client& client, const std::string& call, const google::protobuf::Message& request,
              const std::string& path);

// In lower case, without its point.
std::string extension_of(const std::string& path);

}  // namespace lazaret::cli
