#include "graph/reducer.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <set>
#include <vector>

namespace heapbridge::graph {
namespace {

struct Input {
  std::vector<Role> roles;
  std::vector<std::uint32_t> first_edge{0};
  std::vector<NodeId> edges;

  void add(Role role, const std::vector<NodeId>& targets) {
    roles.push_back(role);
    edges.insert(edges.end(), targets.begin(), targets.end());
    first_edge.push_back(static_cast<std::uint32_t>(edges.size()));
  }
  [[nodiscard]] NodeId next() const { return static_cast<NodeId>(roles.size()); }
  [[nodiscard]] Graph graph() const { return {.first_edge = first_edge, .edges = edges}; }
};

Input random_input() {
  const auto size = *rc::gen::inRange<NodeId>(1, 60);
  const auto most_edges = *rc::gen::inRange<std::size_t>(2, 6);
  const auto any_node = rc::gen::resize(rc::kNominalSize, rc::gen::inRange<NodeId>(0, size));
  Input input;
  while (input.next() < size) {
    const Role role = *rc::gen::weightedElement<Role>(
        {{12, Role::kPlain}, {4, Role::kHolder}, {4, Role::kWrapper}, {1, Role::kAnchored}});
    const auto count = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, most_edges));
    input.add(role, *rc::gen::container<std::vector<NodeId>>(count, any_node));
  }
  return input;
}

template <typename Targets>
std::set<Target> peers_reached(const Input& input, Target start, const Targets& targets_of) {
  std::set<Target> seen{start};
  for (std::vector<Target> pending{start}; !pending.empty();) {
    const Target source = pending.back();
    pending.pop_back();
    for (const Target target : targets_of(source)) {
      if (target != kNoTarget && seen.insert(target).second) pending.push_back(target);
    }
  }
  std::erase_if(seen, [&](Target target) {
    return is_array(target) || input.roles[target] == Role::kPlain || input.roles[target] == Role::kAnchored;
  });
  return seen;
}

std::set<Target> reached_in_graph(const Input& input, NodeId holder) {
  return peers_reached(input, holder, [&](NodeId node) {
    return input.roles[node] == Role::kAnchored ? std::span<const NodeId>() : input.graph().targets(node);
  });
}

std::set<Target> reached_in_mirror(const Input& input, const Mirror& mirror, NodeId holder) {
  return peers_reached(input, holder, [&](Target source) -> std::span<const Target> {
    if (is_array(source)) return mirror.array(array_number(source));
    const auto found = std::ranges::find(mirror.holders, source, &Mirror::Holder::node);
    return found == mirror.holders.end() ? std::span<const Target>() : std::span(&found->target, 1);
  });
}

std::size_t edge_count(const Mirror& mirror) {
  return mirror.elements.size() + mirror.holders.size() -
         static_cast<std::size_t>(std::ranges::count(mirror.holders, kNoTarget, &Mirror::Holder::target));
}

TEST(Reducer, EachHolderReachesTheSamePeersInTheMirror) {
  Reducer reducer;  // Shared, since nothing may carry over from one graph to the next.
  EXPECT_TRUE(rc::check([&] {
    const Input input = random_input();
    const Mirror& mirror = reducer.reduce(input.graph(), input.roles);
    RC_ASSERT(std::ssize(mirror.holders) == std::ranges::count(input.roles, Role::kHolder));
    std::set<Target> wrappers;
    for (const Mirror::Holder& holder : mirror.holders) {
      const std::set<Target> expected = reached_in_graph(input, holder.node);
      RC_ASSERT(reached_in_mirror(input, mirror, holder.node) == expected);
      RC_ASSERT(reached_in_graph(input, holder.head) == expected);
      wrappers.insert(expected.begin(), expected.end());
    }
    std::erase_if(wrappers, [&](Target peer) { return input.roles[peer] != Role::kWrapper; });
    RC_ASSERT(std::ranges::is_permutation(mirror.wrappers, wrappers));
  }));
}

TEST(Reducer, TheMirrorIsNoLargerThanTheGraphAndItsArraysAreInOrder) {
  EXPECT_TRUE(rc::check([] {
    const Input input = random_input();
    Reducer reducer;
    const Mirror& mirror = reducer.reduce(input.graph(), input.roles);
    RC_ASSERT(edge_count(mirror) <= input.edges.size() + input.roles.size());
    for (std::uint32_t number = 0; number < mirror.array_count(); ++number) {
      for (const Target target : mirror.array(number))
        RC_ASSERT(!is_array(target) || array_number(target) < number);
    }
  }));
}

std::size_t mirrored_edges(const Input& input) {
  Reducer reducer;
  return edge_count(reducer.reduce(input.graph(), input.roles));
}

TEST(Reducer, AChainOfMillionsBecomesOneEdge) {
  Input input;
  input.add(Role::kHolder, {1});
  while (input.next() < 3'000'000) input.add(Role::kPlain, {input.next() + 1});
  input.add(Role::kWrapper, {});
  EXPECT_EQ(mirrored_edges(input), 1);
}

TEST(Reducer, AHubIsKept) {
  constexpr NodeId kSide = 10'000;
  Input input;
  std::vector<NodeId> wrappers;
  while (input.next() < kSide) {
    wrappers.push_back(input.next());
    input.add(Role::kWrapper, {});
  }
  input.add(Role::kPlain, wrappers);
  for (NodeId i = 0; i < kSide; ++i) input.add(Role::kHolder, {kSide});
  EXPECT_EQ(mirrored_edges(input), 2 * kSide);
}

TEST(Reducer, AListOfWrappersBecomesOneArray) {
  constexpr NodeId kLength = 100'000;
  Input input;
  input.add(Role::kHolder, {1});
  for (NodeId i = 0; i < kLength; ++i) {
    input.add(Role::kPlain, {input.next() + 1, input.next() + 2});
    input.add(Role::kWrapper, {});
  }
  input.add(Role::kPlain, {});
  Reducer reducer;
  const Mirror& mirror = reducer.reduce(input.graph(), input.roles);
  EXPECT_EQ(mirror.array_count(), 1);
  EXPECT_EQ(mirror.elements.size(), kLength);
}

// Each holder reaches every later wrapper, so writing out what each reaches would be quadratic.
TEST(Reducer, HoldersAlongAListOfWrappersStayLinear) {
  constexpr NodeId kLength = 100'000;
  Input input;
  for (NodeId i = 0; i < kLength; ++i) {
    input.add(Role::kHolder, {input.next() + 1});
    input.add(Role::kPlain, {input.next() + 1, input.next() + 3});
    input.add(Role::kWrapper, {});
  }
  input.add(Role::kPlain, {});
  input.add(Role::kPlain, {});
  EXPECT_LE(mirrored_edges(input), 3 * kLength);
}

}  // namespace
}  // namespace heapbridge::graph
