// Rounds on a real JVM keep just what plain reachability over both heaps does.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "world.h"

namespace heapbridge::test {
namespace {

using faults::Fault;
using faults::Schedule;

// Call it inside a property.
Shape random_shape(Node most_nodes) {
  const auto below = [](std::size_t limit) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Node>(0, static_cast<Node>(limit)));
  };
  Shape shape;
  std::vector<Node> peers{shape.add(Role::kHolder)};
  for (Node count = below(most_nodes); count > 0; --count) {
    const Role role = *rc::gen::element(Role::kPlain, Role::kPlain, Role::kWrapper, Role::kHolder,
                                        Role::kHolder, Role::kHolder, Role::kDisposed);
    const Node node = shape.add(role);
    if (role != Role::kPlain) peers.push_back(node);
  }
  for (Node count = below(2 * shape.roles.size()); count > 0; --count) {
    const Node source = below(shape.size());
    shape.host_edges.emplace_back(source, below(shape.size()));
  }
  for (Node count = below(peers.size()); count > 0; --count) {
    const Node source = peers[below(peers.size())];
    shape.java_edges.emplace_back(source, peers[below(peers.size())]);
  }
  for (Node count = below(4); count > 0; --count) shape.java_roots.push_back(peers[below(peers.size())]);
  return shape;
}

void check_random_shapes(Node most_nodes, const faults::Plan& plan = {}) {
  EXPECT_TRUE(rc::check([&] {
    const Shape shape = random_shape(most_nodes);
    RC_LOG() << shape;
    World world(shape);
    heapbridge_status status = HEAPBRIDGE_OK;
    under(plan, [&] { status = world.round(); });
    RC_ASSERT(status == HEAPBRIDGE_OK);
    if (const testing::AssertionResult exact = world.was_exact(); !exact) RC_FAIL(exact.message());
  }));
}

TEST(RoundTest, RandomGraphs) {
  check_random_shapes(120);
}

TEST(RoundTest, RandomGraphsWhileAnotherThreadCollects) {
  const std::jthread collector([](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      java::collect();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  });
  check_random_shapes(60);
}

TEST(RoundTest, RandomGraphsWithACollectionBeforeEveryJniCall) {
  check_random_shapes(16, {.fault = Fault::kJavaCollection, .schedule = Schedule::kFromThen, .nth = 1});
}

TEST(RoundTest, OneCollectionBetweenAnyTwoJniCalls) {
  for (std::int64_t nth = 1;; ++nth) {
    World world(live_and_dead_clusters());
    const faults::Outcome outcome = under({.fault = Fault::kJavaCollection, .nth = nth},
                                          [&] { EXPECT_EQ(world.round(), HEAPBRIDGE_OK); });
    ASSERT_TRUE(world.was_exact()) << "before call " << nth << ", " << outcome.first_fault;
    if (outcome.faults == 0) {
      EXPECT_GT(nth, 10);
      return;
    }
  }
}

TEST(RoundTest, SurvivorsAreRootedAgainAndDieInALaterRound) {
  World world(live_and_dead_clusters());
  ASSERT_TRUE(world.next_round_is_exact());
  java::clear_roots();
  EXPECT_TRUE(world.lost_nothing());
  ASSERT_EQ(world.round(), HEAPBRIDGE_OK);
  EXPECT_EQ(std::ranges::count(world.keep(), 0), world.keep().size());
  EXPECT_EQ(world.bridge().statistics().exact_rounds, 2);
  EXPECT_EQ(world.bridge().statistics().forced_java_collections, 2);
}

// Groups of holders that share hubs: each of a group's sources reaches each of its targets. Java holds half.
Shape hubs(int groups) {
  constexpr int kHubs = 2;
  constexpr int kPeersEachSide = 8;
  Shape shape;
  for (int group = 0; group < groups; ++group) {
    const Node first_hub = shape.size();
    for (int hub = 0; hub < kHubs; ++hub) shape.add(Role::kPlain);
    for (int peer = 0; peer < kPeersEachSide; ++peer) {
      const Node source = shape.add(Role::kHolder);
      for (Node hub = first_hub; hub < first_hub + kHubs; ++hub) {
        shape.host_edges.emplace_back(source, hub);
        shape.host_edges.emplace_back(hub, shape.add(peer % 2 == 0 ? Role::kHolder : Role::kWrapper));
      }
      if (peer == 0 && group % 2 == 0) shape.java_roots.push_back(source);
    }
  }
  return shape;
}

TEST(RoundTest, ALargeRoundHoldsFewLocalReferencesAndCallsJavaInBatches) {
  const Shape shape = hubs(2500);
  World world(shape);
  const faults::Outcome outcome = under({}, [&] { EXPECT_EQ(world.round(), HEAPBRIDGE_OK); });
  EXPECT_TRUE(world.was_exact());
  EXPECT_LE(outcome.most_locals, 4);
  EXPECT_EQ(outcome.locals, 0);
  EXPECT_GT(outcome.java_calls, 0);
  EXPECT_LT(outcome.java_calls, std::ssize(shape.host_edges) / 4);
}

TEST(RoundTest, AFullJavaHeapDoesNotStopCyclesThatNeedArraysFromDying) {
  Shape shape = live_and_dead_clusters();
  for (int dead = 0; dead < 100; ++dead) shape.add_cluster();
  World world(shape);
  java::fill_heap();
  const heapbridge_status status = world.round();
  java::empty_heap();
  ASSERT_EQ(status, HEAPBRIDGE_OK) << heapbridge_last_error();
  EXPECT_TRUE(world.was_exact());
}

TEST(RoundTest, WhenOnlySomeArraysFitEachRoundMakesRoomForTheNext) {
  // Each cycle needs an array of its own, and together they need far more than the bridge keeps in reserve.
  constexpr int kCycles = 30'000;
  Shape shape = live_and_dead_clusters();
  for (int cycle = 0; cycle < kCycles; ++cycle) {
    const Node holder = shape.add(Role::kHolder);
    for (int i = 0; i < 3; ++i) shape.host_edges.emplace_back(holder, shape.add(Role::kWrapper));
    shape.java_edges.emplace_back(shape.size() - 1, holder);
  }
  World world(shape);
  java::fill_heap();
  int rounds = 0;
  heapbridge_status status = HEAPBRIDGE_OK;
  do {
    status = world.round();
  } while (status == HEAPBRIDGE_OK && world.keep() != shape.reachable() && ++rounds < 8);
  java::empty_heap();
  ASSERT_EQ(status, HEAPBRIDGE_OK) << heapbridge_last_error();
  EXPECT_TRUE(world.was_exact());
}

}  // namespace
}  // namespace heapbridge::test
