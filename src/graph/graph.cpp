#include "graph/graph.h"

#include <numeric>
#include <utility>

namespace heapbridge::graph {

AdjacencyList::AdjacencyList(std::size_t node_count, std::span<const Edge> edges)
    : first_edge_(node_count + 1), targets_(edges.size()) {
  for (const Edge& edge : edges) ++first_edge_[edge.source];
  std::partial_sum(first_edge_.begin(), first_edge_.end(), first_edge_.begin());
  for (const Edge& edge : edges) targets_[--first_edge_[edge.source]] = edge.target;
}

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
