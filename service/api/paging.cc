#include "service/api/paging.h"

#include <algorithm>
#include <charconv>

#include "audit/proof/digest.h"
#include "batch/formats/text.h"
#include "store/refusal.h"

namespace lazaret::service {
namespace {

constexpr std::string_view kPageTokenPrefix = "p:";

[[noreturn]] void refuse_page_token() {
  throw Refusal(Refusal::kInvalidRequest, "The page token is not one that this call returned.");
}

}  // namespace

int page_size(int requested, int usual, int most) {
  if (requested < 0) throw Refusal(Refusal::kInvalidRequest, "A page's size cannot be negative.");
  return requested == 0 ? usual : std::min(requested, most);
}

std::string encode_page_token(std::string_view position) {
  return proof::to_base64(std::string(kPageTokenPrefix).append(position));
}

std::string decode_page_token(const std::string& token) {
  if (token.empty()) return "";
  const auto text = proof::from_base64(token);
  if (!text || !text->starts_with(kPageTokenPrefix) || formats::excerpt(*text) != *text) refuse_page_token();
  return text->substr(kPageTokenPrefix.size());
}

std::int64_t number_in_page_token(std::string_view position) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(position.begin(), position.end(), number);
  if (error != std::errc() || end != position.end()) refuse_page_token();
  return number;
}

}  // namespace lazaret::service
