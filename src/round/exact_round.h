#pragma once

#include <span>
#include <vector>

#include "graph/mirror.h"
#include "round/candidates.h"
#include "round/java_heap.h"
#include "round/mirror_editor.h"

namespace heapbridge::round {

// Decides candidates now: mirror, unroot, collect Java, root the survivors, clear.
// The candidates must be rooted, and no host code may reach them until it returns.
class ExactRound {
 public:
  ExactRound(SlotTable& slots, MirrorEditor& editor, Statistics& statistics)
      : slots_(slots), editor_(editor), statistics_(statistics) {}

  // Afterwards each of the mirror's peers is rooted or freed, even if it throws.
  void run(JavaHeap& java, const graph::Mirror& mirror, std::span<const Handle> peers);

  // Sets keep[n] to whether a holder that is not freed reaches node n.
  void find_survivors(const Candidates& candidates, std::span<std::uint8_t> keep);

 private:
  void write(JavaHeap& java, const graph::Mirror& mirror, std::span<const Handle> peers);
  void restore(JavaHeap& java, const graph::Mirror& mirror, std::span<const Handle> peers);

  SlotTable& slots_;
  MirrorEditor& editor_;
  Statistics& statistics_;
  std::vector<JavaHeap::NewArray> arrays_;
  std::vector<JavaHeap::Link> links_;
  std::vector<SlotIndex> unrooted_;
  std::vector<SlotIndex> batch_;
  std::vector<graph::NodeId> pending_;
};

}  // namespace heapbridge::round
