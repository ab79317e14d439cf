#include "shapes.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <set>

namespace heapbridge::bench {
namespace {

constexpr double kTypicalTarget = 2.5;
constexpr double kLargeTarget = 4;

Shape singles(const std::string& name, std::uint32_t peers, std::uint32_t percent_alive) {
  return {.name = fmt::format("{}, {}% live", name, percent_alive),
          .component_count = peers,
          .component_size = 1,
          .references = {},
          .first_survivor = peers - peers * percent_alive / 100,
          .target = kLargeTarget};
}

Shape with_random_references(Shape shape, std::size_t count) {
  std::mt19937 random(1);  // NOLINT(cert-msc*): the same graph every time
  std::uniform_int_distribution<std::uint32_t> any(0, shape.component_count - 1);
  std::set<std::pair<std::uint32_t, std::uint32_t>> references;
  while (references.size() < count) {
    const std::uint32_t a = any(random);
    const std::uint32_t b = any(random);
    if (a != b) references.emplace(std::min(a, b), std::max(a, b));
  }
  shape.references.assign(references.begin(), references.end());
  return shape;
}

Shape chained(Shape shape) {
  for (std::uint32_t i = 1; i < shape.component_count; ++i) shape.references.emplace_back(i - 1, i);
  return shape;
}

// Each pair of peers refers to a hub, and each hub to the next pair.
Shape through_hubs(Shape shape) {
  shape.hub_count = shape.component_count / 2;
  for (std::uint32_t peer = 0; peer < shape.component_count; ++peer) {
    shape.references.emplace_back(peer, shape.component_count + peer / 2);
    if (peer >= 2) shape.references.emplace_back(shape.component_count + peer / 2 - 1, peer);
  }
  std::ranges::sort(shape.references);
  return shape;
}

}  // namespace

std::vector<Shape> all_shapes() {
  std::vector<Shape> shapes{
      with_random_references(singles("typical: 389 peers, 40 references", 389, 50), 40)};
  shapes.back().target = kTypicalTarget;
  for (const std::uint32_t percent : {10U, 90U}) {
    shapes.push_back(
        with_random_references(singles("MAUI: 29,134 peers, 8,688 references", 29134, percent), 8688));
  }
  for (const bool alive : {false, true}) {
    shapes.push_back({.name = fmt::format("one cycle of 50,000, {}", alive ? "live" : "dead"),
                      .component_count = 1,
                      .component_size = 50000,
                      .references = {},
                      .first_survivor = alive ? 0U : 1U,
                      .target = kLargeTarget,
                      .android_target = 2});
  }
  for (const std::uint32_t percent : {10U, 90U}) {
    shapes.push_back(
        with_random_references(singles("20,000 peers, 100,000 references", 20000, percent), 100000));
    shapes.back().android_target = 2.5;
  }
  for (const std::uint32_t percent : {10U, 90U})
    shapes.push_back(chained(singles("chain of 20,000", 20000, percent)));
  return shapes;
}

std::vector<Shape> android_shapes() {
  std::vector<Shape> shapes = all_shapes();
  shapes.push_back(chained(singles("chain of 10", 10, 50)));
  shapes.push_back(singles("20,000 peers in no order, no references", 20000, 50));
  shapes.back().is_scattered = true;
  shapes.push_back(singles("10,000 cycles of two", 10000, 50));
  shapes.back().component_size = 2;
  shapes.push_back(through_hubs(singles("10,000 peers, 5,000 components with none", 10000, 50)));
  return shapes;
}

}  // namespace heapbridge::bench
