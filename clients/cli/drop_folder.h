// A watched folder, and how a file moves through it:
//
//   NAME  ->  importing/NAME  ->  done/NAME or refused/NAME, beside NAME.report.txt and NAME.report.json
//
// A file only ever moves by a rename that replaces nothing, and each step is on the disk before the next. So
// whenever the process dies, the file is in exactly one of these places and another can go on from there.
// What that takes is kept in .lazaret. Failures are thrown as std::system_error.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "clients/cli/descriptor.h"

namespace lazaret::cli {

class DropFolder {
 public:
  struct Entry {
    std::string name;
    bool is_claimed = false;  // it is in `importing`

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  enum class Shelf { kDone, kRefused };

  struct Reports {
    std::string text;
    std::string json;
  };

  // With a `marker` such as ".ok", the sender announces NAME by NAME.ok, which then travels with it.
  DropFolder(std::filesystem::path root, std::string marker);

  // Those that are claimed first, and then the oldest. Folders and markers are left out.
  std::vector<Entry> entries() const;
  std::filesystem::path path_of(const Entry& entry) const;

  // Whether it needs no marker, or has one that is no older than itself.
  bool is_announced(const Entry& entry) const;

  // All that follows needs this lock, which ends with its descriptor or the process. Empty while another
  // watcher has it.
  std::optional<Descriptor> try_lock() const;

  // Completes a put_away() that was interrupted, if there was one. It must come before any other change.
  void recover() const;

  // Moves it to `importing`. False if an earlier file of its name is still there.
  bool claim(const std::string& name) const;

  // A claimed file has a note, which lasts until it is put away. It is empty at first.
  std::string note_of(const std::string& name) const;
  void keep_note(const std::string& name, const std::string& note) const;

  // Where it can go, such as "done/may.csv", or "done/may~2.csv" if that is taken.
  std::string free_place(const std::string& name, Shelf shelf) const;
  void put_away(const std::string& name, const std::string& place, const Reports& reports) const;

 private:
  void make_folders() const;
  void save(const std::filesystem::path& path, const std::string& content, mode_t mode = 0666) const;

  const std::filesystem::path root_;
  const std::string marker_;
};

}  // namespace lazaret::cli
