// A graph over both heaps, and what plain reachability says about it.
#pragma once

#include <cstdint>
#include <ostream>
#include <utility>
#include <vector>

namespace heapbridge::test {

using Node = std::uint32_t;
using Flags = std::vector<std::uint8_t>;

// A disposed holder has a Java half and a host half, but neither keeps the other alive.
enum class Role : std::uint8_t { kPlain, kWrapper, kHolder, kDisposed };

struct Shape {
  std::vector<Role> roles;
  std::vector<std::pair<Node, Node>> host_edges;
  std::vector<std::pair<Node, Node>> java_edges;  // Between Java halves.
  std::vector<Node> java_roots;

  Node size() const { return static_cast<Node>(roles.size()); }
  Node add(Role role);
  // Adds a chain, a ring, a hub and a cycle through Java, all behind the holder that it returns.
  Node add_cluster();

  // The nodes whose host halves Java's roots reach, by any path through either heap.
  Flags reachable() const;
};

// A cluster that Java holds, and one that nothing holds.
Shape live_and_dead_clusters();

std::ostream& operator<<(std::ostream& out, const Shape& shape);

}  // namespace heapbridge::test
