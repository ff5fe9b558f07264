// Gives committed events their leaves, and signs checkpoints. Any number of replicas may each have one: they
// take turns, and a kill at any point leaves every event with one leaf or still pending.
//
// It signs only with the log's one key, and only a tree that extends both the newest checkpoint in the
// database and the last one that it kept on disk. So someone who rewrites or rolls back the database gets no
// signature for the result. Events still get their leaves then, so that the log can be read. Thread-safe.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

#include "audit/proof/checkpoint.h"
#include "store/database.h"

namespace lazaret::audit {

class Sealer {
 public:
  // On a new database, registers the key in `key_file`, which it first creates if there is none.
  Sealer(store::Database& database, const std::filesystem::path& key_file,
         std::filesystem::path checkpoint_file);

  // Covers all that committed before the call. Logs an error when it finds that it cannot sign.
  void seal();

  // Seals, and returns the checkpoint. Throws a Refusal that says why, if it cannot be signed.
  std::string checkpoint();

  // The key in this replica's file, or if it has none the one that the database names.
  proof::VerifierKey verifier_key();

  // The last checkpoint that this replica kept on disk.
  std::optional<std::string> kept_checkpoint() const;

 private:
  struct Seal {
    std::string note;
    std::string obstacle;  // why there is no note
  };

  Seal seal_pending();
  std::string sign(store::Transaction& transaction, const proof::Frontier& tree) const;

  store::Database& database_;
  const std::filesystem::path checkpoint_file_;
  std::optional<proof::SigningKey> key_;
  std::mutex mutex_;
  std::optional<std::string> logged_obstacle_;
};

}  // namespace lazaret::audit
