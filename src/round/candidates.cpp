#include "round/candidates.h"

#include "support/buffers.h"

namespace heapbridge::round {

const graph::Mirror& MirrorPlanner::plan(const Candidates& candidates) {
  const TimeScope timer(statistics_, &Counters::reduce_ns);
  if (is_oversized(roles_, candidates.peers.size())) {
    roles_ = std::vector<graph::Role>();
    reducer_ = graph::Reducer();
  }
  roles_.assign(candidates.peers.size(), graph::Role::kPlain);
  for (graph::NodeId node = 0; node < candidates.peers.size(); ++node) {
    if (candidates.peers[node] == kNoHandle) continue;
    const Stamp stamp = slots_.of(candidates.peers[node]).stamp();
    if (stamp.has(Stamp::kFreed)) continue;
    roles_[node] = stamp.kind() == Kind::kHolder ? graph::Role::kHolder : graph::Role::kWrapper;
  }
  for (graph::NodeId node = 0; node < candidates.anchored.size(); ++node) {
    if (candidates.anchored[node] != 0) roles_[node] = graph::Role::kAnchored;
  }
  return reducer_.reduce(candidates.graph, roles_);
}

}  // namespace heapbridge::round
