#pragma once

#include <span>
#include <vector>

#include "graph/graph.h"
#include "graph/mirror.h"
#include "graph/reducer.h"
#include "round/slot_table.h"
#include "round/statistics.h"

namespace heapbridge::round {

// A round's input: the host objects that only unreached holders reach.
struct Candidates {
  graph::Graph graph;
  std::span<const Handle> peers;           // Per node; kNoHandle for a plain object.
  std::span<const std::uint8_t> anchored;  // Per node, or empty if none is.
};

// Turns candidates into a mirror, by what their slots say now.
class MirrorPlanner {
 public:
  MirrorPlanner(const SlotTable& slots, Statistics& statistics) : slots_(slots), statistics_(statistics) {}

  // The result is valid until the next call. A freed peer counts as a plain object.
  const graph::Mirror& plan(const Candidates& candidates);

 private:
  const SlotTable& slots_;
  Statistics& statistics_;
  std::vector<graph::Role> roles_;
  graph::Reducer reducer_;
};

}  // namespace heapbridge::round
