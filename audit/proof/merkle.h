// The Merkle tree of RFC 6962: roots, inclusion proofs and consistency proofs. Pure code, with no storage.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "audit/proof/digest.h"

namespace lazaret::proof {

Hash leaf_hash(std::string_view data);

// Gives the root of the perfect subtree of 2^level leaves that ends with `last_leaf`. These never change as
// the tree grows, and Frontier::append() hands each of them out once.
using Subtrees = std::function<Hash(int level, std::uint64_t last_leaf)>;

// The right edge of a tree, which is all it takes to grow it and to know its root.
class Frontier {
 public:
  Frontier() = default;
  Frontier(std::uint64_t size, const Subtrees& subtrees);

  // Returns the roots of the perfect subtrees that end with the new leaf, from level 0 up.
  std::vector<Hash> append(const Hash& leaf);

  std::uint64_t size() const { return size_; }
  Hash root() const;

 private:
  std::uint64_t size_ = 0;
  std::vector<Hash> roots_;  // largest subtree first
};

// `leaf` < `size`.
std::vector<Hash> prove_inclusion(std::uint64_t leaf, std::uint64_t size, const Subtrees& subtrees);

// `old_size` <= `size`.
std::vector<Hash> prove_consistency(std::uint64_t old_size, std::uint64_t size, const Subtrees& subtrees);

struct TreeHead {
  std::uint64_t size = 0;
  Hash root{};
};

bool verify_inclusion(std::uint64_t leaf, const Hash& hash, std::span<const Hash> proof,
                      const TreeHead& tree);

// Whether `tree` begins with `old`. False for an empty `old`, about which a proof says nothing.
bool verify_consistency(const TreeHead& old, const TreeHead& tree, std::span<const Hash> proof);

}  // namespace lazaret::proof
