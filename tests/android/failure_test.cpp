// Java fails the bridge, in every way and at every point.
#include <algorithm>
#include <atomic>
#include <string_view>

#include "java_vm.h"
#include "paths.h"
#include "runtime.h"

namespace heapbridge::test {
namespace {

using art::Fault;
using java::Habit;
using java::Kind;

ON_BOTH_PATHS(Failure);

// A live and a dead copy of: a peer, a stand-in, a ring, and a plain object, in a chain.
void add_scene(World& world) {
  for (const bool is_live : {true, false}) {
    const Peer first = world.add_peer();
    const World::Component hub = world.add_component({});
    const World::Component ring = world.add_component({Kind::kUserPeer, Kind::kUserPeer});
    world.add_reference(world.component_of(first), hub);
    world.add_reference(hub, ring);
    world.add_reference(ring, world.component_of(world.add_peer(Kind::kPlain)));
    if (is_live) world.root(first);
  }
}

TEST_P(Failure, OfTheNthCallLosesNothing) {
  for (const auto& mode : {std::pair{Fault::kThrow, false}, std::pair{Fault::kNull, false},
                           std::pair{Fault::kThrow, true}, std::pair{Fault::kNull, true}}) {
    const Fault fault = mode.first;
    const bool persists = mode.second;
    int nth = 1;  // Only the padding, added one by one, takes a round past 64 calls.
    for (bool has_struck = true; has_struck && !HasFailure(); nth += nth < 64 ? 1 : 13) {
      SCOPED_TRACE(testing::Message() << "call " << nth << (persists ? " and on" : ""));
      World scene;
      add_scene(scene);
      pad(scene);
      const Peers reachable = scene.reachable();
      int calls = 0;
      int calls_in_round = 0;
      const std::string printed =
          scene.run({.before_call =
                         [&](const char*, bool can_fail) {
                           if (!can_fail) return Fault::kNone;
                           ++calls;
                           return calls == nth || (persists && calls > nth) ? fault : Fault::kNone;
                         },
                     .finished = [&] { calls_in_round = calls; },
                     .allows_leftovers = persists});
      has_struck = calls >= nth;
      EXPECT_TRUE(std::ranges::includes(scene.alive(), reachable));
      // Null is also the right answer for a dead peer.
      if (fault == Fault::kThrow) {
        EXPECT_EQ(printed.empty(), calls_in_round < nth) << printed;
      }

      // One round roots again what was left weak, and the next is exact.
      if (persists) scene.run({.allows_leftovers = true});
      EXPECT_EQ(scene.run(), "");
      EXPECT_EQ(scene.alive(), reachable);
    }
    EXPECT_GT(nth, 20);
  }
}

TEST_P(Failure, ACollectionBeforeEveryCallChangesNoVerdict) {
  add_scene(world);
  const Peers reachable = world.reachable();
  int calls = 0;
  EXPECT_EQ(world.run({.before_call =
                           [&](const char*, bool) {
                             ++calls;
                             // Many only where the padding's edges are added one by one.
                             if (calls < 200 || calls % 16 == 0) driver::collect_java();
                             return Fault::kNone;
                           }}),
            "");
  EXPECT_EQ(world.alive(), reachable);
}

TEST_P(Failure, ASurvivorWithNoGlobalReferenceIsHeldInJavaUntilItGetsOne) {
  const Peer peer = world.add_peer();
  world.root(peer);
  bool is_over = false;
  const auto no_globals = [&](const char* function, bool) {
    return !is_over && std::string_view(function) == "NewGlobalRef" ? Fault::kNull : Fault::kNone;
  };
  const World::Round failing{.before_call = no_globals,
                             .started = [&] { is_over = false; },
                             .finished = [&] { is_over = true; },
                             .allows_leftovers = true};
  EXPECT_TRUE(says(world.run(failing), "rooting a survivor failed"));
  world.run(failing);
  // Failing to pin it again must not cost it the pin that it has.
  World::Round failing_to_pin = failing;
  int java_calls = 0;
  failing_to_pin.before_call = [&](const char* function, bool can_fail) {
    const bool is_pin = std::string_view(function) == "CallMethod" && ++java_calls == 1;
    return is_pin ? Fault::kThrow : no_globals(function, can_fail);
  };
  EXPECT_TRUE(says(world.run(failing_to_pin), "pinning a survivor failed"));
  EXPECT_EQ(world.block(peer).handle_type, JNIWeakGlobalRefType);

  // Managed code may have found its way back to it.
  world.clear_roots();
  driver::collect_java();
  EXPECT_TRUE(says(world.run(), "not a global reference"));
  EXPECT_EQ(world.alive(), Peers{peer});
  world.run();
  EXPECT_EQ(world.alive(), Peers{});
}

TEST_P(Failure, ToClearIsMadeGoodByALaterRound) {
  const Peer thrower = world.add_peer();
  const Peer target = world.add_peer();
  const Peer other = world.add_peer();
  world.refer(thrower, target);
  world.refer(other, target);
  world.root(thrower);
  world.root(other);
  world.set_habit(thrower, Habit::kThrowsOnClear);
  EXPECT_TRUE(
      says(world.run({.allows_leftovers = true}), "clearing edges failed: java.lang.IllegalStateException"));
  EXPECT_EQ(world.alive(), world.all());
  EXPECT_EQ(java::mirrored_edges(world.block(thrower).handle), 1);
  EXPECT_EQ(java::mirrored_edges(world.block(other).handle), 0);

  world.clear_references();
  world.set_habit(thrower, Habit::kNone);
  EXPECT_EQ(world.run(), "");
  EXPECT_EQ(world.alive(), (Peers{thrower, other}));
}

TEST_P(Failure, ARefusedCollectionKeepsEverything) {
  add_scene(world);
  runtime::instead_of_gc = [] {};
  driver::collect_java();  // So that no young collection is near.
  EXPECT_TRUE(says(world.run(), "Java ignored Runtime.gc()"));
  EXPECT_EQ(world.alive(), world.all());

  const Peers reachable = world.reachable();
  runtime::instead_of_gc = {};
  EXPECT_EQ(world.run(), "");
  EXPECT_EQ(world.alive(), reachable);
}

TEST_P(Failure, ManyExceptionsStopTheAddingAndAreReportedOnce) {
  const Peer thrower = world.add_peer();
  world.root(thrower);
  world.set_habit(thrower, Habit::kThrowsOnAdd);
  for (int i = 0; i < 100; ++i) world.refer(thrower, world.add_peer());
  const Peers kept = world.all();
  world.add_peer();
  const std::string printed = world.run();
  EXPECT_EQ(std::ranges::count(printed, '\n'), 1) << printed;
  EXPECT_EQ(world.alive(), kept);
}

TEST_P(Failure, AFullJavaHeapDoesNotStopProgress) {
  add_scene(world);
  const Peer lone = world.add_peer();
  const Peers reachable = world.reachable();
  java::fill_heap();
  world.run({.finished = java::empty_heap});
  EXPECT_TRUE(std::ranges::includes(world.alive(), reachable));
  EXPECT_FALSE(world.alive().contains(lone));
  world.run();
  EXPECT_EQ(world.alive(), reachable);
}

TEST(LargeFailure, HalfWayThroughUnrootingLosesNothing) {
  World world;
  world.root(world.add_peer());
  for (Peer peer = 0; peer < 6000; ++peer) world.refer(peer, world.add_peer());
  std::atomic<int> weakened = 0;
  const auto fail_one = [&](const char* function, bool) {
    return std::string_view(function) == "NewWeakGlobalRef" && ++weakened == 5000 ? Fault::kThrow
                                                                                  : Fault::kNone;
  };
  EXPECT_TRUE(says(world.run({.before_call = fail_one}), "making a weak reference failed"));
  EXPECT_EQ(world.alive(), world.all());
}

}  // namespace
}  // namespace heapbridge::test
