// A step that reads, processes and writes items in chunks. Each chunk is one transaction: what the writer and
// the skip listener do, the counts, the checkpoint and an audit event commit together or not at all.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "batch/engine/chunk_loop.h"

namespace lazaret::batch {

template <class In, class Out>
class ChunkStep final : public ChunkLoop {
 public:
  struct Parts {
    std::unique_ptr<ItemReader<In>> reader;
    std::unique_ptr<ItemProcessor<In, Out>> processor;
    std::unique_ptr<ItemWriter<Out>> writer;
    std::unique_ptr<SkipListener<Out>> skip_listener;  // may be null
  };

  ChunkStep(std::string name, Parts parts, ChunkOptions options)
      : ChunkLoop(std::move(name), std::move(options)), parts_(std::move(parts)) {}

 private:
  // A group may stretch a chunk to this many times its weight.
  static constexpr std::size_t kMaxStretch = 8;
  static constexpr std::size_t kMaxReserved = 1 << 14;

  struct Lane {
    std::vector<Item<Out>> items;  // never shrinks
    std::size_t size = 0;

    Chunk<Out> chunk() { return {items.data(), size}; }
    Item<Out>& spare() { return size < items.size() ? items[size] : items.emplace_back(); }
  };

  void open(const std::string& checkpoint) override {
    carried_.reset();
    parts_.reader->open(checkpoint);
    parts_.processor->open();
  }

  void fill(int index, Filled& filled) override {
    Lane& lane = lanes_[index];
    lane.size = 0;
    lane.items.reserve(std::min(options().size, kMaxReserved) + 1);
    filled.is_last = false;
    for (std::size_t count = 0, weight = 0;; ++lane.size) {
      const bool is_full = count >= options().size || weight >= options().weight;
      if (is_full) filled.checkpoint = parts_.reader->checkpoint();
      if (is_full && !parts_.processor->has_groups()) break;
      if (weight >= options().weight * kMaxStretch) {
        throw std::length_error("one group is too large for a chunk");
      }

      Item<Out>& item = lane.spare();
      if (!next(item)) {
        filled.checkpoint = parts_.reader->checkpoint();
        filled.is_last = true;
        break;
      }
      if (is_full && parts_.processor->may_end_between(lane.chunk(), item)) {
        carried_ = std::move(item);
        break;
      }
      count += item.fate != Fate::kIgnore;
      weight += parts_.reader->weigh(input_);
    }
    parts_.writer->prepare(lane.chunk());
    filled.items.clear();
    for (const Item<Out>& item : lane.chunk()) filled.items.push_back(&item);
  }

  bool next(Item<Out>& item) {
    if (carried_) {
      item = *std::exchange(carried_, std::nullopt);
      return true;
    }
    if (!parts_.reader->read(input_)) return false;
    item.fate = Fate::kWrite;
    parts_.processor->process(input_, item);
    return true;
  }

  bool writes_ahead() const override { return parts_.writer->writes_ahead(); }

  void write_ahead(int lane, store::Transaction& transaction) override {
    parts_.writer->write_ahead(transaction, lanes_[lane].chunk());
  }

  void write(int lane, Commit& commit) override { parts_.writer->write(commit, lanes_[lane].chunk()); }

  void report_skips(int lane, Commit& commit) override {
    if (!parts_.skip_listener) return;
    std::vector<const Item<Out>*> skipped;
    for (const Item<Out>& item : lanes_[lane].chunk()) {
      if (item.fate == Fate::kSkip) skipped.push_back(&item);
    }
    parts_.skip_listener->on_skip(commit, skipped);
  }

  Parts parts_;
  In input_;
  std::optional<Item<Out>> carried_;  // read to see that the last chunk could end, so it begins the next
  std::vector<Lane> lanes_ = std::vector<Lane>(lanes());
};

}  // namespace lazaret::batch
