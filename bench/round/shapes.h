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
  std::vector<std::pair<std::uint32_t, std::uint32_t>>
      references;                // Sorted, and none from a survivor to the dead.
  std::uint32_t first_survivor;  // Java holds this component and every later one.
  double target;                 // How many times the baseline's speed heapbridge aims for.
  double android_target = 1.5;   // The same, through .NET for Android's ABI.
  std::uint32_t hub_count = 0;   // Components with no peer, numbered after the others.
  bool is_scattered = false;     // Java holds a random half instead. Only for a shape with no references.

  [[nodiscard]] std::uint32_t peer_count() const { return component_count * component_size; }
  [[nodiscard]] bool survives(std::uint32_t peer) const {
    const std::uint32_t component = peer / component_size;
    return is_scattered ? (component * component * 2654435761U) >> 31 != 0 : component >= first_survivor;
  }
};

// The typical round comes first.
std::vector<Shape> all_shapes();
// Those, and some that only the control-block store is timed on.
std::vector<Shape> android_shapes();

}  // namespace heapbridge::bench
