// How a list is cut into pages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lazaret::service {

// A page's size: `usual` unless the request says, and never more than `most`.
int page_size(int requested, int usual, int most);

// Page tokens are opaque. Decoding throws a Refusal for what encoding did not make.
std::string encode_page_token(std::string_view position);
std::string decode_page_token(const std::string& token);
std::int64_t number_in_page_token(std::string_view position);

}  // namespace lazaret::service
