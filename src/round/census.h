// The part of a round that runs inside the host collector's pause. It makes no JNI call.
//
// A deferred round is a snapshot, and it stays true because of what happens at each door by which code can
// get back to it: a rescue pins what Java hands over (peers.h), and what a weak handle reaches is left out
// here. So a round can only stand or end as a whole. Ending part of one would drop a pin or a mirror that
// the rest may hang on.
#pragma once

#include <cstdint>
#include <vector>

#include "round/decision.h"
#include "round/host_heap.h"
#include "round/slot_table.h"
#include "round/statistics.h"

namespace heapbridge::round {

class Census {
 public:
  Census(const SlotTable& slots, Statistics& statistics) : slots_(slots), statistics_(statistics) {}

  // Fills `decision`, whose generation and kind are set. Changes nothing else, so it may throw.
  // An exact decision needs a collection that ends every standing round.
  void survey(HostHeap& heap, Decision& decision);

  // Whether the last survey found any round to end or to begin.
  [[nodiscard]] bool found_work() const { return !ending_.empty() || !joining_.empty(); }

  // Ends the old rounds and, unless it is exact, begins the new one.
  void commit(Decision& decision) noexcept;

 private:
  void find_ending(HostHeap& heap, int generation);
  void take_graph(HostHeap& heap, Decision& decision);
  void anchor(HostHeap& heap, Decision& decision);

  const SlotTable& slots_;
  Statistics& statistics_;
  Claim last_number_ = kUnclaimed;
  std::vector<Handle> young_members_;  // Of the rounds that stand until the next generation 1 collection.

  std::vector<SlotIndex> holders_;
  std::vector<SlotIndex> wrappers_;
  std::vector<Handle> ending_;
  std::vector<Handle> joining_;
  std::vector<graph::NodeId> pending_;
};

}  // namespace heapbridge::round
