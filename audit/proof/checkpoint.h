// Checkpoints: a tree's size and root, as a C2SP signed note with one Ed25519 signature.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "audit/proof/merkle.h"

namespace lazaret::proof {

// Something is not as the log says. The message names the first thing found.
class Discrepancy : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class VerifierKey {
 public:
  // From <origin>+<key id>+<key>. Empty if it is not that, or if the id is not the key's.
  static std::optional<VerifierKey> parse(std::string_view text);

  std::string text() const;

  // What `note` says. Throws Discrepancy unless it is a checkpoint that this key signed, exactly as signed.
  TreeHead open(std::string_view note) const;

 private:
  friend class SigningKey;
  VerifierKey(std::string origin, std::string public_key);

  std::string note(const TreeHead& tree, std::string_view signature) const;
  std::string body(const TreeHead& tree) const;

  std::string origin_;
  std::string public_key_;
  std::string id_;
};

class SigningKey {
 public:
  static SigningKey generate(std::string origin);

  // From PRIVATE+KEY+<origin>+<key id>+<seed>.
  static std::optional<SigningKey> parse(std::string_view text);

  std::string secret_text() const;
  const VerifierKey& verifier() const { return verifier_; }

  std::string sign(const TreeHead& tree) const;

 private:
  SigningKey(std::string origin, std::string_view seed);

  std::string secret_;  // libsodium's form: the seed, then the public key
  VerifierKey verifier_;
};

}  // namespace lazaret::proof
