#pragma once

#include <span>
#include <vector>

#include "graph/mirror.h"
#include "round/candidates.h"
#include "round/exact_round.h"
#include "round/java_heap.h"
#include "round/mirror_editor.h"

namespace heapbridge::round {

// An exact round on the slot store. No host code may reach the candidates until it returns.
class SlotRound final : private RoundSteps {
 public:
  SlotRound(SlotTable& slots, MirrorEditor& editor, Statistics& statistics)
      : slots_(slots), editor_(editor), statistics_(statistics) {}

  // Afterwards each of the mirror's peers is rooted or freed, even if it throws.
  void run(JavaHeap& java, const graph::Mirror& mirror, std::span<const Handle> peers);

  // Sets keep[n] to whether a holder that is not freed reaches node n.
  void find_survivors(const Candidates& candidates, std::span<std::uint8_t> keep);

 private:
  void mirror() override;
  void unroot() override { editor_.unroot(*input_.java, unrooted_); }
  void collect() override { input_.java->collect(); }
  void reroot() override;
  void clear() override;
  void recover() noexcept override { editor_.recover(*input_.java); }

  SlotTable& slots_;
  MirrorEditor& editor_;
  Statistics& statistics_;
  struct {
    JavaHeap* java;
    const graph::Mirror* mirror;
    std::span<const Handle> peers;
  } input_{};  // Of the round that is running.
  std::vector<JavaHeap::NewArray> arrays_;
  std::vector<JavaHeap::Link> links_;
  std::vector<SlotIndex> unrooted_;
  std::vector<SlotIndex> batch_;
  std::vector<graph::NodeId> pending_;
};

}  // namespace heapbridge::round
