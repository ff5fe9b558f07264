#include "audit/proof/checkpoint.h"

#include <fmt/format.h>
#include <sodium.h>

#include <charconv>

namespace lazaret::proof {
namespace {

constexpr std::string_view kEd25519 = "\x01";
constexpr std::string_view kSecretPrefix = "PRIVATE+KEY+";
constexpr std::size_t kIdBytes = 4;
constexpr std::size_t kKeyBytes = 32;

unsigned char* raw(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }
const unsigned char* raw(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

// Removes and returns what comes before the next `separator`.
std::string_view take_until(std::string_view& text, char separator) {
  const auto part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

std::string key_text(std::string_view origin, std::string_view id, std::string_view key) {
  return fmt::format("{}+{}+{}", origin, to_hex(id), to_base64(std::string(kEd25519).append(key)));
}

// The origin and the key's bytes.
std::optional<std::pair<std::string, std::string>> split_key(std::string_view text) {
  const auto origin = take_until(text, '+');
  take_until(text, '+');
  const auto key = from_base64(text);
  if (!key || key->size() != kKeyBytes + 1) return std::nullopt;
  return std::pair(std::string(origin), key->substr(1));
}

std::string expand(std::string_view seed) {
  if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
  std::string public_key(crypto_sign_PUBLICKEYBYTES, '\0');
  std::string secret(crypto_sign_SECRETKEYBYTES, '\0');
  crypto_sign_seed_keypair(raw(public_key), raw(secret), raw(seed));
  return secret;
}

}  // namespace

VerifierKey::VerifierKey(std::string origin, std::string public_key)
    : origin_(std::move(origin)),
      public_key_(std::move(public_key)),
      id_(Sha256().add(origin_).add("\n").add(kEd25519).add(public_key_).finish().data(), kIdBytes) {}

std::optional<VerifierKey> VerifierKey::parse(std::string_view text) {
  const auto parts = split_key(text);
  if (!parts) return std::nullopt;
  VerifierKey key(parts->first, parts->second);
  return key.text() == text ? std::optional(key) : std::nullopt;
}

std::string VerifierKey::text() const { return key_text(origin_, id_, public_key_); }

std::string VerifierKey::body(const TreeHead& tree) const {
  return fmt::format("{}\n{}\n{}\n", origin_, tree.size, to_base64(bytes_of(tree.root)));
}

std::string VerifierKey::note(const TreeHead& tree, std::string_view signature) const {
  return fmt::format("{}\n— {} {}\n", body(tree), origin_, to_base64(id_ + std::string(signature)));
}

// Takes out the three things that vary, and accepts the note only if writing it again gives the same bytes.
TreeHead VerifierKey::open(std::string_view signed_note) const {
  auto rest = signed_note;
  take_until(rest, '\n');
  const auto size = take_until(rest, '\n');
  TreeHead tree;
  std::from_chars(size.data(), size.data() + size.size(), tree.size);
  tree.root = hash_from(from_base64(take_until(rest, '\n')).value_or("")).value_or(Hash{});
  rest.remove_prefix(rest.rfind(' ') + 1);
  const auto signature = from_base64(take_until(rest, '\n')).value_or("").erase(0, kIdBytes);
  const auto message = body(tree);
  if (signature.size() != crypto_sign_BYTES || note(tree, signature) != signed_note ||
      crypto_sign_verify_detached(raw(signature), raw(message), message.size(), raw(public_key_)) != 0) {
    throw Discrepancy(fmt::format("The checkpoint was not signed by the key {}+{}, or was changed since.",
                                  origin_, to_hex(id_)));
  }
  return tree;
}

SigningKey::SigningKey(std::string origin, std::string_view seed)
    : secret_(expand(seed)), verifier_(std::move(origin), secret_.substr(kKeyBytes)) {}

SigningKey SigningKey::generate(std::string origin) { return {std::move(origin), random_bytes(kKeyBytes)}; }

std::optional<SigningKey> SigningKey::parse(std::string_view text) {
  text = text.substr(0, text.find_first_of("\r\n"));  // as a file has it
  const auto parts = split_key(text.substr(std::min(text.size(), kSecretPrefix.size())));
  if (!parts) return std::nullopt;
  SigningKey key(parts->first, parts->second);
  return key.secret_text() == text ? std::optional(key) : std::nullopt;
}

std::string SigningKey::secret_text() const {
  return std::string(kSecretPrefix) +
         key_text(verifier_.origin_, verifier_.id_, secret_.substr(0, kKeyBytes));
}

std::string SigningKey::sign(const TreeHead& tree) const {
  const auto message = verifier_.body(tree);
  std::string signature(crypto_sign_BYTES, '\0');
  crypto_sign_detached(raw(signature), nullptr, raw(message), message.size(), raw(secret_));
  return verifier_.note(tree, signature);
}

}  // namespace lazaret::proof
