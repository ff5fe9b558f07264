// zstd, for what Lazaret stores in bulk.
#pragma once

#include <string>
#include <string_view>

namespace lazaret::store {

std::string compress(std::string_view bytes);

// Throws a Refusal (kDamagedData) unless `frame` is what compress() makes.
std::string decompress(std::string_view frame);

}  // namespace lazaret::store
