// Two logs as one stream. What both hold of a run comes once: with the left log's stacks, and with the right
// log's times if the left has none.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "analyzer/parse/entry.h"

namespace heapbridge::analyzer {

struct SharedRun {
  RunId left;
  RunId right;
  std::uint32_t pid;
  bool left_has_spew;
};

class MergedLogs final : public EntryStream {
 public:
  MergedLogs(std::unique_ptr<EntryStream> left, std::unique_ptr<EntryStream> right,
             std::vector<SharedRun> shared);

  bool next(Entry& entry) override;

 private:
  using Keys = boost::unordered_flat_map<std::uint64_t, std::uint32_t>;  // How many there are of each.

  struct Held {
    Entry entry;
    std::string text;  // The record's text, then its detail.
    const SharedRun* shared = nullptr;
    std::uint64_t key = 0;  // Of an event in a shared run; else 0.
  };

  // A log, with a window on what is coming.
  struct Side {
    std::unique_ptr<EntryStream> stream;
    RunId SharedRun::* run;
    std::deque<Held> window;
    std::deque<const Held*> events;
    Keys keys;
    std::size_t bytes = 0;

    void fill(const std::vector<SharedRun>& shared);
    Held pop();
  };

  bool left_goes_first() const;
  bool take_left();
  bool take_right();

  std::vector<SharedRun> shared_;
  Side left_;
  Side right_;
  Held current_;
  // The latest events that came from the left alone. Threads may have written them to the right in another
  // order.
  std::deque<std::uint64_t> unmatched_;
  Keys unmatched_keys_;
  bool left_has_begun_ = false;
  bool left_is_logcat_ = false;
  bool right_is_repeating_ = false;
  Time time_ = kNoTime;
};

}  // namespace heapbridge::analyzer
