#include "graph/graph.h"

#include <utility>

namespace heapbridge::graph {

void flag_reachable(const Graph& graph, std::vector<NodeId>& pending, std::span<std::uint8_t> flags) {
  std::erase_if(pending, [&](NodeId node) { return std::exchange(flags[node], 1) != 0; });
  while (!pending.empty()) {
    const NodeId node = pending.back();
    pending.pop_back();
    for (const NodeId target : graph.targets(node)) {
      if (std::exchange(flags[target], 1) == 0) pending.push_back(target);
    }
  }
}

}  // namespace heapbridge::graph
