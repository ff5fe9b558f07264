// SHA-256, and the encodings that digests and keys are written in.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace lazaret::proof {

using Hash = std::array<char, 32>;

inline std::string_view bytes_of(const Hash& hash) { return {hash.data(), hash.size()}; }

class Sha256 {
 public:
  Sha256();

  Sha256& add(std::string_view bytes);

  // Adds the length in decimal, a colon and the bytes, so that no two lists of fields digest alike.
  Sha256& add_field(std::string_view bytes);
  Sha256& add_field(std::int64_t number) { return add_field(std::to_string(number)); }

  // Each of these starts a new digest.
  Hash finish();
  std::string finish_hex();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

std::string sha256_hex(std::string_view bytes);

std::string to_hex(std::string_view bytes);
std::string to_base64(std::string_view bytes);

// Empty unless `text` is exactly what to_base64() writes.
std::optional<std::string> from_base64(std::string_view text);
std::optional<Hash> hash_from(std::string_view bytes);

// From the operating system, fit for keys and tokens.
std::string random_bytes(std::size_t count);

}  // namespace lazaret::proof
