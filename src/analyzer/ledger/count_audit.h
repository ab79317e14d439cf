// Finds lost lines from the counts that a table's events print.
//
// Each event is an edge from the count before it to the count after, and a whole log's edges form one walk.
// Threads write them out of order, so a hole between two lines proves nothing yet. But holes that come of
// reordering add up to closed loops, while a lost line leaves its two ends unbalanced for good.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "analyzer/ledger/journal.h"

namespace heapbridge::analyzer {

struct Gap {
  StepId first = 0;
  StepId last = 0;
  Position position;
  std::uint64_t lines = 0;  // At least.
  bool is_certain = true;   // Else the last lines of the log may only be out of order.
};

class CountAudit {
 public:
  void observe(const Entry& event, StepId step) {
    const Record& record = event.record;
    const bool creates = record.kind == Kind::kCreate;
    if (!creates && (last_created_ || votes_for_early_count_ == 0) && record.table == Table::kGlobal)
      vote(record.count);
    const std::int64_t after = std::int64_t{record.count} - (!creates && votes_for_early_count_ > 0 ? 1 : 0);
    const std::int64_t before = creates ? after - 1 : after + 1;
    if (record.thread != last_thread_) last_switch_ = events_;
    if (before != count_ || events_ == 0) find_hole(before, event, step);
    ++events_;
    count_ = after;
    peak_ = std::max(peak_, after);
    last_created_ = creates;
    last_thread_ = record.thread;
  }

  // For a table with no event yet, from the count that another table's event printed.
  void start_at(std::int64_t count) { count_ = peak_ = missed_at_start_ = count; }
  // Its own file has no old dialect, and drops no lines under load.
  void expect_heapbridge() { is_heapbridge_ = true; }
  void add_gap(const Gap& gap);

  std::int64_t count() const { return count_; }
  std::int64_t peak() const { return peak_; }
  std::int64_t missed_at_start() const { return missed_at_start_; }
  std::vector<Gap> gaps() const;

 private:
  void vote(std::int64_t printed);
  void find_hole(std::int64_t before, const Entry& event, StepId step);
  void add_hole(std::int64_t from, std::int64_t to);
  std::uint64_t imbalance() const;

  std::uint64_t events_ = 0;
  std::int64_t count_ = 0;
  std::int64_t peak_ = 0;
  std::int64_t missed_at_start_ = 0;
  // Until October 2019, Xamarin printed the count before a delete.
  std::int64_t votes_for_early_count_ = 0;
  bool is_heapbridge_ = false;
  bool last_created_ = false;
  std::uint32_t last_thread_ = 0;
  std::uint64_t last_switch_ = 0;  // The last event on another thread than the one before it.

  std::map<std::int64_t, int> balance_;  // Per count: the open holes that leave it, less those that reach it.
  Gap open_;
  int holes_ = 0;
  std::uint64_t first_hole_event_ = 0;
  std::uint64_t last_hole_event_ = 0;
  bool last_hole_between_threads_ = false;
  std::vector<Gap> gaps_;
};

}  // namespace heapbridge::analyzer
