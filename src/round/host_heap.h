#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.h"
#include "round/handle.h"

namespace heapbridge::round {

// The unmarked objects that some holders reach. Each other node comes after one that refers to it.
struct Walk {
  std::vector<std::uint32_t> first_edge;
  std::vector<graph::NodeId> edges;
  std::vector<std::uint32_t> sizes;  // Per node, in bytes.

  [[nodiscard]] graph::Graph graph() const { return {.first_edge = first_edge, .edges = edges}; }
};

// The host's heap during one of its collections: the program is stopped, and all that the host's own roots
// reach is marked. Objects outside the collected generations count as marked.
class HostHeap {
 public:
  HostHeap() = default;
  HostHeap(const HostHeap&) = delete;
  HostHeap& operator=(const HostHeap&) = delete;
  virtual ~HostHeap() = default;

  // At least the peers in the collected generations, and none that is gone. The order rarely changes.
  virtual std::span<const SlotIndex> peers() = 0;
  virtual bool is_marked(SlotIndex peer) = 0;

  // `holders` are unmarked, and become the first nodes. A dependent handle counts as an edge from its key.
  virtual void walk(std::span<const SlotIndex> holders, Walk& walk) = 0;

  // These refer to the last walk.
  virtual graph::NodeId node_of(SlotIndex peer) = 0;
  // Adds the nodes that the program could read from a weak or dependent handle.
  virtual void find_weak_targets(std::vector<graph::NodeId>& nodes) = 0;
  // Marks the flagged nodes, which must include all that they reach; if `flags` is empty, every node.
  virtual void keep(std::span<const std::uint8_t> flags) noexcept = 0;

  // Marks all that holders reach, bar freed ones. Slow, but needs no memory and no walk.
  virtual void keep_all_holders() noexcept = 0;
};

}  // namespace heapbridge::round
