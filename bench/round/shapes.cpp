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
                      .target = kLargeTarget});
  }
  for (const std::uint32_t percent : {10U, 90U}) {
    shapes.push_back(
        with_random_references(singles("20,000 peers, 100,000 references", 20000, percent), 100000));
  }
  for (const std::uint32_t percent : {10U, 90U})
    shapes.push_back(chained(singles("chain of 20,000", 20000, percent)));
  return shapes;
}

}  // namespace heapbridge::bench
