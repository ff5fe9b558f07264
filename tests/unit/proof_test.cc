// The Merkle tree and signed checkpoints.
#include <gtest/gtest.h>

#include <algorithm>

#include "audit/proof/checkpoint.h"
#include "tests/harness/process.h"

namespace lazaret::proof {
namespace {

struct Tree {
  explicit Tree(int leaves) {
    for (int leaf = 0; leaf < leaves; ++leaf) {
      nodes.push_back(frontier.append(leaf_hash(std::to_string(leaf))));
      heads.push_back({frontier.size(), frontier.root()});
    }
  }
  Subtrees subtrees() const {
    return [this](int level, std::uint64_t last_leaf) { return nodes.at(last_leaf).at(level); };
  }

  Frontier frontier;
  std::vector<std::vector<Hash>> nodes;
  std::vector<TreeHead> heads;
};

TEST(Merkle, EveryProofInEverySmallTreeVerifiesAndNoAlteredOneDoes) {
  const Tree tree(40);
  for (const TreeHead& head : tree.heads) {
    EXPECT_EQ(Frontier(head.size, tree.subtrees()).root(), head.root);
    for (std::uint64_t leaf = 0; leaf < head.size; ++leaf) {
      auto inclusion = prove_inclusion(leaf, head.size, tree.subtrees());
      auto consistency = prove_consistency(leaf + 1, head.size, tree.subtrees());
      ASSERT_TRUE(verify_inclusion(leaf, tree.nodes[leaf][0], inclusion, head));
      ASSERT_TRUE(verify_consistency(tree.heads[leaf], head, consistency));
      EXPECT_FALSE(verify_inclusion(leaf, leaf_hash("other"), inclusion, head));
      EXPECT_FALSE(verify_consistency({leaf + 1, leaf_hash("other")}, head, consistency));
      for (Hash& hash : consistency) {
        hash[0] ^= 1;
        EXPECT_FALSE(verify_consistency(tree.heads[leaf], head, consistency));
        hash[0] ^= 1;
      }
    }
  }
}

std::string from_hex(const std::string& hex) {
  std::string bytes;
  for (std::size_t at = 0; at < hex.size(); at += 2) {
    bytes += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
  }
  return bytes;
}

// Whether a published case verifies. A hash of the wrong length cannot even be put to the verifier.
bool verifies(const harness::Json& vector) {
  try {
    const auto hash = [](const harness::Json& hex) { return hash_from(from_hex(hex.text)).value(); };
    const auto number = [&](const char* name) { return static_cast<std::uint64_t>(vector[name].number()); };
    std::vector<Hash> proof;
    std::ranges::transform(vector["proof"].items, std::back_inserter(proof), hash);
    if (vector.has("size1")) {
      return verify_consistency({number("size1"), hash(vector["root1"])},
                                {number("size2"), hash(vector["root2"])}, proof);
    }
    return verify_inclusion(number("leaf_index"), hash(vector["leaf_hash"]), proof,
                            {number("tree_size"), hash(vector["root"])});
  } catch (const std::bad_optional_access&) {
    return false;
  }
}

TEST(Merkle, ThePublishedVectorsHold) {
  const auto path = harness::outside_data("merkle-vectors.json");
  if (!path) GTEST_SKIP() << "LAZARET_OUTSIDE_DATA does not name a folder with the vectors";
  const auto vectors = harness::Json::parse(harness::file_content(*path));
  Frontier tree;
  for (const auto& root : vectors["root_hashes_by_size"].items) {
    EXPECT_EQ(to_hex(bytes_of(tree.root())), root.text);
    if (tree.size() == vectors["leaf_inputs"].items.size()) break;
    const Hash leaf = leaf_hash(from_hex(vectors["leaf_inputs"].at(tree.size()).text));
    EXPECT_EQ(to_hex(bytes_of(leaf)), vectors["leaf_hashes"].at(tree.size()).text);
    tree.append(leaf);
  }
  for (const std::string kind :
       {"inclusion", "consistency", "inclusion_must_fail", "consistency_must_fail"}) {
    EXPECT_FALSE(vectors[kind].items.empty());
    for (const auto& vector : vectors[kind].items) {
      EXPECT_EQ(verifies(vector), !kind.ends_with("fail")) << vector["case"].text;
    }
  }
}

TEST(Checkpoint, OpensOnlyUnderItsKeyAndOnlyAsItWasSigned) {
  const auto key = SigningKey::generate("example.org/log");
  const TreeHead head = Tree(5).heads.back();
  const std::string note = key.sign(head);
  const auto verifier = VerifierKey::parse(key.verifier().text()).value();
  EXPECT_EQ(verifier.open(note).root, head.root);
  EXPECT_EQ(SigningKey::parse(key.secret_text()).value().sign(head), note);
  EXPECT_THROW(SigningKey::generate("example.org/log").verifier().open(note), Discrepancy);
  EXPECT_THROW(verifier.open(""), Discrepancy);
  for (std::size_t at = 0; at < note.size(); ++at) {
    std::string changed = note;
    changed[at] ^= 1;
    EXPECT_THROW(verifier.open(changed), Discrepancy) << at;
  }
  EXPECT_FALSE(VerifierKey::parse("other" + verifier.text()));
}

}  // namespace
}  // namespace lazaret::proof
