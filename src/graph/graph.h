#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace heapbridge::graph {

using NodeId = std::uint32_t;
inline constexpr std::size_t kMaxNodes = std::size_t{1} << 30;
inline constexpr NodeId kNoNode = ~NodeId{0};

struct Edge {
  NodeId source;
  NodeId target;
};

// Node n refers to edges[first_edge[n]] ... edges[first_edge[n + 1] - 1].
struct Graph {
  std::span<const std::uint32_t> first_edge;
  std::span<const NodeId> edges;

  [[nodiscard]] std::size_t size() const { return first_edge.size() - 1; }
  [[nodiscard]] std::span<const NodeId> targets(NodeId node) const {
    return edges.subspan(first_edge[node], first_edge[node + 1] - first_edge[node]);
  }
};

// The arrays of a Graph, made from edges in any order.
class AdjacencyList {
 public:
  AdjacencyList(std::size_t node_count, std::span<const Edge> edges);

  [[nodiscard]] Graph graph() const { return {.first_edge = first_edge_, .edges = targets_}; }

 private:
  std::vector<std::uint32_t> first_edge_;
  std::vector<NodeId> targets_;
};

// Sets the flag of every node that `pending` reaches, and empties `pending`. A node already flagged is not
// followed.
void flag_reachable(const Graph& graph, std::vector<NodeId>& pending, std::span<std::uint8_t> flags);

}  // namespace heapbridge::graph
