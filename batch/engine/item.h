// The parts of a chunked step that its author supplies: reader, processor, writer and skip listener.
//
// Bad data is a value here, not an exception: a processor or writer marks the item as skipped and goes on. An
// exception is a failure, and rolls the whole chunk back.
//
// The reader and the processor are called by one thread at a time, in input order, and may run ahead of what
// has committed. After a rollback they are opened again at the last checkpoint.
#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>

#include "audit/event.h"
#include "store/database.h"

namespace lazaret::batch {

// What becomes of an item. Each ends as exactly one of these.
enum class Fate {
  kWrite,
  kFilter,  // left out on purpose
  kSkip,    // bad: it goes before the SkipPolicy, and then to the SkipListener
  kIgnore,  // turned out not to be an item at all, such as a blank line, and is not counted
};

struct Verdict {
  Fate fate = Fate::kWrite;
  std::string fault;  // for a skip: which item, and what is wrong with it

  void skip(std::string why) {
    fate = Fate::kSkip;
    fault = std::move(why);
  }
};

// Items are reused from chunk to chunk, so that their buffers are too.
template <class T>
struct Item : Verdict {
  T value;
};

template <class T>
using Chunk = std::span<Item<T>>;

// What commits with a chunk: all that is done in its transaction, and one audit event.
struct Commit {
  store::Transaction& transaction;
  audit::Event& event;
};

template <class In>
class ItemReader {
 public:
  virtual ~ItemReader() = default;

  // `checkpoint` is empty at the start.
  virtual void open(const std::string& checkpoint) = 0;

  // False at the end.
  virtual bool read(In& item) = 0;

  // Where open() resumes in order to read the next item.
  virtual std::string checkpoint() const = 0;

  // Roughly the memory that `item` holds on to. It bounds the size of a chunk.
  virtual std::size_t weigh(const In& /*item*/) const { return sizeof(In); }
};

template <class In, class Out>
class ItemProcessor {
 public:
  virtual ~ItemProcessor() = default;

  virtual void open() {}

  // Sets all of `output.value`, which still holds an earlier item, and its fate unless that is kWrite.
  virtual void process(const In& input, Item<Out>& output) = 0;

  // Where items stand or fall in groups, a full chunk grows until it may end.
  virtual bool has_groups() const { return false; }
  virtual bool may_end_between(std::span<const Item<Out>> /*chunk*/, const Item<Out>& /*next*/) const {
    return true;
  }
};

// From ItemWriter::write(), when what was written ahead does not hold after all. The chunk is rolled back and
// written once more, which spends no retry.
class WrongGuess : public std::runtime_error {
 public:
  WrongGuess() : std::runtime_error("what was written ahead no longer holds") {}
};

template <class Out>
class ItemWriter {
 public:
  virtual ~ItemWriter() = default;

  // Called for each chunk in order, straight after the processor and like it by one thread at a time.
  virtual void prepare(Chunk<Out> /*chunk*/) {}

  // The part of the writing whose result no earlier chunk can change. It runs in the chunk's transaction,
  // possibly while earlier chunks are still being written on other threads. That transaction may be
  // discarded, and then it is called again for the same chunk.
  virtual bool writes_ahead() const { return false; }
  virtual void write_ahead(store::Transaction& /*transaction*/, Chunk<Out> /*chunk*/) {}

  // Called once every earlier chunk has committed. Writes the items whose fate is kWrite, and changes the
  // fate of those that cannot be written.
  virtual void write(Commit& commit, Chunk<Out> chunk) = 0;
};

template <class Out>
class SkipListener {
 public:
  virtual ~SkipListener() = default;

  // Gets a chunk's skipped items in order, after the SkipPolicy has allowed them all. What it does in the
  // transaction happens exactly once for each. If it throws, the chunk fails.
  virtual void on_skip(Commit& commit, std::span<const Item<Out>* const> skipped) = 0;
};

}  // namespace lazaret::batch
