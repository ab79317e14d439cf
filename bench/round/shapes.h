#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace heapbridge::bench {

// A round's input as a runtime reports it: strongly connected components, and the references between them.
struct Shape {
  std::string name;
  std::uint32_t component_count;
  std::uint32_t component_size;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> references;  // Sorted, and each to a later component.
  std::uint32_t first_survivor;  // Java holds this component and every later one.
  double target;                 // How many times the baseline's speed heapbridge aims for.

  [[nodiscard]] std::uint32_t peer_count() const { return component_count * component_size; }
  [[nodiscard]] bool survives(std::uint32_t peer) const { return peer / component_size >= first_survivor; }
};

// The typical round comes first.
std::vector<Shape> all_shapes();

}  // namespace heapbridge::bench
