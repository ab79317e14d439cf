// Rounds that go well: bugs that users reported, ART's limits, and the ABI's order of events.
#include <algorithm>
#include <array>
#include <thread>

#include "java_vm.h"
#include "paths.h"
#include "runtime.h"

namespace heapbridge::test {
namespace {

using java::Kind;

ON_BOTH_PATHS(Round);

// dotnet/android#9039. Cycles with no peer reach the bridge as components with none.
TEST_P(Round, FollowsEdgesThroughNestedCyclesInAnyOrder) {
  std::array<std::size_t, 4> order{0, 1, 2, 3};
  do {
    World scene;
    std::array<World::Component, 4> chain{};
    for (const std::size_t link : order) {
      chain[link] = scene.add_component(std::vector(link == 0 || link == 3 ? 1 : 0, Kind::kUserPeer));
    }
    for (const std::size_t link : order) {
      if (link != 3) scene.add_reference(chain[link], chain[link + 1]);
    }
    pad(scene);
    scene.root(scene.members(chain[0]).front());
    scene.run();
    EXPECT_EQ(scene.alive(), scene.all());
    scene.clear_roots();
    scene.run();
    EXPECT_EQ(scene.alive(), Peers{});
  } while (std::ranges::next_permutation(order).found);
}

// dotnet/android#2518. The matrix is a plain Java object.
TEST_P(Round, KeepsAViewsFieldsForAHundredRounds) {
  const World::Component view = world.add_component({Kind::kUserPeer, Kind::kUserPeer, Kind::kUserPeer});
  world.add_reference(view, world.component_of(world.add_peer(Kind::kPlain)));
  world.root(0);
  const std::int64_t lookups = (world.run(), art::method_lookups());
  for (int round = 1; round < 100; ++round) ASSERT_EQ(world.run(), "");
  EXPECT_EQ(world.alive(), world.all());
  EXPECT_EQ(art::method_lookups(), lookups);
}

// dotnet/java-interop#5. A World gives all its peers one identity hash.
TEST_P(Round, TellsPeersWithOneHashApart) {
  const Peer first = world.add_peer();
  const Peer second = world.add_peer();
  world.add_peer();
  world.root(first);
  world.root(second);
  world.run();
  EXPECT_EQ(world.alive(), (Peers{first, second}));
  world.dispose(first);
  world.run();
  EXPECT_EQ(world.alive(), Peers{second});
}

TEST_P(Round, PassesThroughPeersThatWereDisposedAfterPosting) {
  const Peer root = world.add_peer();
  const Peer between = world.add_peer();
  const Peer target = world.add_peer();
  world.add_peer();
  world.refer(root, between);
  world.refer(between, target);
  world.root(root);
  EXPECT_EQ(world.run({.spoil = [&](heapbridge_cross_references&) { world.dispose(between); }}), "");
  EXPECT_EQ(world.alive(), (Peers{root, target}));
}

TEST_P(Round, IsCountedAsWeakWhileJavaCollects) {
  world.root(world.add_peer());
  world.add_component({Kind::kUserPeer, Kind::kUserPeer});
  const int globals = runtime::globals();
  int collections = 0;
  runtime::instead_of_gc = [&] {
    ++collections;
    EXPECT_EQ(runtime::globals(), globals - 3);
    EXPECT_EQ(runtime::weak_globals(), 3);
    for (const Peer peer : world.all()) {
      EXPECT_EQ(world.block(peer).handle_type, JNIWeakGlobalRefType);
      EXPECT_EQ(art::kind_of(world.block(peer).handle), JNIWeakGlobalRefType);
    }
    driver::collect_java();
  };
  const std::thread::id poster = std::this_thread::get_id();
  world.run({.started =
                 [&] {
                   EXPECT_NE(std::this_thread::get_id(), poster);
                   EXPECT_EQ(runtime::weak_globals(), 0);
                 },
             .finished =
                 [&] {
                   EXPECT_EQ(runtime::globals(), globals - 2);
                   EXPECT_EQ(runtime::weak_globals(), 0);
                 }});
  EXPECT_EQ(collections, 1);
}

TEST_P(Round, GoesOnIfACallbackDetachesTheThread) {
  world.root(world.add_peer());
  world.add_peer();
  const auto detach = [] { EXPECT_EQ(java::vm()->DetachCurrentThread(), JNI_OK); };
  EXPECT_EQ(world.run({.started = detach, .finished = detach}), "");
  EXPECT_EQ(world.alive(), Peers{0});
}

// dotnet/android#9136, and more than HotSpot would hold as local references.
TEST(Limits, AnyNumberOfStandInsFit) {
  World world;
  world.root(world.add_peer());
  for (World::Component last = 0; last < 70'000; ++last) world.add_reference(last, world.add_component({}));
  world.add_reference(70'000, world.component_of(world.add_peer()));
  const Peers kept = world.all();
  world.add_peer();
  EXPECT_EQ(world.run(), "");
  EXPECT_EQ(world.alive(), kept);
}

TEST(Limits, NearlyAFullTableOfPeersFits) {
  World world;
  const World::Component live = world.add_component(std::vector(50'000, Kind::kUserPeer));
  world.root(world.members(live).back());
  const Peers kept = world.all();
  world.add_component(std::vector(1'150, Kind::kUserPeer));
  EXPECT_EQ(world.run(), "");
  EXPECT_EQ(world.alive(), kept);
}

}  // namespace
}  // namespace heapbridge::test
