// Numbers and letters as file formats spell them. No result depends on the machine's locale or byte order.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace lazaret::formats {

inline char ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// Up to eight bytes, the least significant first.
inline std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[i]);
  return value;
}

// Empty unless all of `digits` is a number that fits.
inline std::optional<std::uint64_t> read_unsigned(std::string_view digits, int base = 10) {
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (error != std::errc() || stop != digits.data() + digits.size()) return std::nullopt;
  return value;
}

}  // namespace lazaret::formats
