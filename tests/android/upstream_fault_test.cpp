// The five faults that were reproduced in .NET for Android's own bridge: two lose live objects, and three
// abort.
#include "java_vm.h"
#include "paths.h"

namespace heapbridge::test {
namespace {

using java::Habit;
using java::Kind;

ON_BOTH_PATHS(UpstreamFault);

art::Fault collect_first(const char* function, bool /*can_fail*/) {
  if (std::string_view(function) == "NewGlobalRef") driver::collect_java();
  return art::Fault::kNone;
}

TEST_P(UpstreamFault, EdgeFromAPlainObjectKeepsItsTarget) {
  const Peer holder = world.add_peer();
  const Peer plain = world.add_peer(Kind::kPlain);
  const Peer field = world.add_peer();
  const Peer beyond = world.add_peer();
  world.add_peer();
  world.refer(holder, plain);
  world.refer(plain, field);
  world.refer(field, beyond);
  world.root(holder);
  EXPECT_TRUE(says(world.run(), "a fixtures.Node has managed references, and no monodroidAddReference"));
  EXPECT_EQ(world.alive(), (Peers{holder, plain, field, beyond}));

  // The price is one more round.
  world.clear_roots();
  world.run();
  EXPECT_EQ(world.alive(), (Peers{field, beyond}));
  world.run();
  EXPECT_EQ(world.alive(), Peers{});
}

TEST_P(UpstreamFault, PlainObjectInAComponentKeepsIt) {
  for (std::size_t place = 0; place < 3; ++place) {
    std::vector members(3, Kind::kUserPeer);
    members[place] = Kind::kPlain;
    const World::Component component = world.add_component(members);
    world.root(world.members(component)[place]);
    world.add_reference(component, world.component_of(world.add_peer()));
  }
  const Peers kept = world.all();
  world.add_component({Kind::kUserPeer, Kind::kUserPeer});
  EXPECT_TRUE(says(world.run(), "no monodroidAddReference"));
  EXPECT_EQ(world.alive(), kept);
}

TEST_P(UpstreamFault, ExceptionFromAddingAnEdgeKeepsItsTarget) {
  const Peer thrower = world.add_peer();
  const Peer target = world.add_peer();
  const World::Component ring = world.add_component({Kind::kUserPeer, Kind::kUserPeer, Kind::kUserPeer});
  world.refer(thrower, target);
  world.root(thrower);
  world.root(world.members(ring)[1]);
  world.set_habit(thrower, Habit::kThrowsOnAdd);
  world.set_habit(world.members(ring)[1], Habit::kThrowsOnAdd);
  const Peers kept = world.all();
  const Peer garbage = world.add_peer();
  world.refer(garbage, world.add_peer());

  EXPECT_TRUE(says(world.run(), "adding an edge failed: java.lang.OutOfMemoryError"));
  EXPECT_EQ(world.alive(), kept);
}

TEST_P(UpstreamFault, CollectionDuringCleanUpLosesNoneOfAChain) {
  world.root(world.add_peer());
  for (Peer peer = 0; peer < 30; ++peer) {
    world.refer(peer, world.add_peer());
    world.set_habit(peer, Habit::kCollectsOnClear);
  }
  EXPECT_EQ(world.run({.before_call = collect_first}), "");
  EXPECT_EQ(world.alive(), world.all());
}

TEST_P(UpstreamFault, CollectionDuringCleanUpSplitsNoComponent) {
  world.add_component(std::vector(30, Kind::kUserPeer));
  for (const Peer peer : world.all()) world.set_habit(peer, Habit::kCollectsOnClear);
  world.root(0);
  EXPECT_EQ(world.run({.before_call = collect_first}), "");
  EXPECT_EQ(world.alive(), world.all());
}

}  // namespace
}  // namespace heapbridge::test
