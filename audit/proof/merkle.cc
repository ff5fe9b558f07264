#include "audit/proof/merkle.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace lazaret::proof {
namespace {

using namespace std::string_view_literals;

Sha256& hasher() {
  thread_local Sha256 sha256;
  return sha256;
}

Hash node_hash(const Hash& left, const Hash& right) {
  return hasher().add("\x01"sv).add(bytes_of(left)).add(bytes_of(right)).finish();
}

// The leaves [begin, end) under one node of the tree.
struct Node {
  std::uint64_t begin;
  std::uint64_t end;

  std::uint64_t split() const { return begin + std::bit_floor(end - begin - 1); }
};

Hash root_of(Node node, const Subtrees& subtrees) {
  const auto width = node.end - node.begin;
  if (std::has_single_bit(width)) return subtrees(std::countr_zero(width), node.end - 1);
  return node_hash(root_of({node.begin, node.split()}, subtrees),
                   root_of({node.split(), node.end}, subtrees));
}

// Both proofs are the siblings on the way up from one node to the root.
struct Path {
  Node start;
  std::vector<Node> siblings;  // lowest first
};

// Descends toward `leaf`: all the way, or with `stop_early` to the first node that ends with it.
Path find_path(std::uint64_t leaf, std::uint64_t size, bool stop_early) {
  Path path{{0, size}, {}};
  Node& node = path.start;
  while (node.end - node.begin > 1 && !(stop_early && node.end == leaf + 1)) {
    const Node left{node.begin, node.split()};
    const Node right{node.split(), node.end};
    path.siblings.push_back(leaf < left.end ? right : left);
    node = leaf < left.end ? left : right;
  }
  std::ranges::reverse(path.siblings);
  return path;
}

}  // namespace

Hash leaf_hash(std::string_view data) { return hasher().add("\0"sv).add(data).finish(); }

Frontier::Frontier(std::uint64_t size, const Subtrees& subtrees) {
  while (size_ < size) {
    const auto width = std::bit_floor(size - size_);
    size_ += width;
    roots_.push_back(subtrees(std::countr_zero(width), size_ - 1));
  }
}

std::vector<Hash> Frontier::append(const Hash& leaf) {
  std::vector<Hash> completed = {leaf};
  for (int merges = std::countr_one(size_++); merges > 0; --merges) {
    completed.push_back(node_hash(roots_.back(), completed.back()));
    roots_.pop_back();
  }
  roots_.push_back(completed.back());
  return completed;
}

Hash Frontier::root() const {
  if (roots_.empty()) return hasher().finish();
  Hash root = roots_.back();
  for (std::size_t index = roots_.size() - 1; index > 0; --index) root = node_hash(roots_[index - 1], root);
  return root;
}

std::vector<Hash> prove_inclusion(std::uint64_t leaf, std::uint64_t size, const Subtrees& subtrees) {
  std::vector<Hash> proof;
  for (const Node sibling : find_path(leaf, size, false).siblings) {
    proof.push_back(root_of(sibling, subtrees));
  }
  return proof;
}

std::vector<Hash> prove_consistency(std::uint64_t old_size, std::uint64_t size, const Subtrees& subtrees) {
  std::vector<Hash> proof;
  if (old_size == 0) return proof;
  const Path path = find_path(old_size - 1, size, true);
  // A start at the left edge is the old root, which the verifier has already.
  if (path.start.begin > 0) proof.push_back(root_of(path.start, subtrees));
  for (const Node sibling : path.siblings) proof.push_back(root_of(sibling, subtrees));
  return proof;
}

bool verify_inclusion(std::uint64_t leaf, const Hash& hash, std::span<const Hash> proof,
                      const TreeHead& tree) {
  if (leaf >= tree.size) return false;
  const Path path = find_path(leaf, tree.size, false);
  if (proof.size() != path.siblings.size()) return false;
  Hash root = hash;
  for (std::size_t step = 0; step < proof.size(); ++step) {
    root = path.siblings[step].end <= leaf ? node_hash(proof[step], root) : node_hash(root, proof[step]);
  }
  return root == tree.root;
}

bool verify_consistency(const TreeHead& old, const TreeHead& tree, std::span<const Hash> proof) {
  if (old.size == 0 || old.size > tree.size) return false;
  const Path path = find_path(old.size - 1, tree.size, true);
  const std::size_t given = path.start.begin > 0 ? 1 : 0;
  if (proof.size() != path.siblings.size() + given) return false;
  Hash old_root = given > 0 ? proof[0] : old.root;
  Hash root = old_root;
  for (std::size_t step = 0; step < path.siblings.size(); ++step) {
    const Hash& sibling = proof[given + step];
    const bool on_the_left = path.siblings[step].end < old.size;
    if (on_the_left) old_root = node_hash(sibling, old_root);
    root = on_the_left ? node_hash(sibling, root) : node_hash(root, sibling);
  }
  return old_root == old.root && root == tree.root;
}

}  // namespace lazaret::proof
