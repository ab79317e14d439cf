#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.h"

namespace heapbridge::graph {

enum class Role : std::uint8_t {
  kPlain,
  kWrapper,   // Can be a mirror's target, but its Java object has no room for an edge.
  kHolder,    // Has room for one edge.
  kAnchored,  // Stays alive whatever Java decides, as does all it reaches.
};

// What a mirrored edge points to: a peer's node, or one of the mirror's arrays.
using Target = std::uint32_t;
inline constexpr Target kArrayBit = Target{1} << 30;
inline constexpr Target kNoTarget = (Target{1} << 31) - 1;

constexpr bool is_array(Target target) {
  return target >= kArrayBit && target != kNoTarget;
}
constexpr std::uint32_t array_number(Target target) {
  return target - kArrayBit;
}

// A graph that the Java heap can hold, in which each holder reaches the peers it reaches in the original.
struct Mirror {
  struct Holder {
    NodeId node;
    NodeId head;  // Holders that reach each other form a ring and share a fate; this is the ring's first.
    Target target;
  };

  std::vector<Holder> holders;   // In node order.
  std::vector<NodeId> wrappers;  // Those that a holder reaches.
  // An array refers only to peers and to earlier arrays, each once.
  std::vector<std::uint32_t> first_element{0};
  std::vector<Target> elements;

  [[nodiscard]] std::uint32_t array_count() const {
    return static_cast<std::uint32_t>(first_element.size() - 1);
  }
  [[nodiscard]] std::span<const Target> array(std::uint32_t number) const {
    return std::span(elements).subspan(first_element[number],
                                       first_element[number + 1] - first_element[number]);
  }
};

}  // namespace heapbridge::graph
