// Random graphs over both heaps, against plain reachability and against the baseline.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "world.h"

namespace heapbridge::test {
namespace {

using java::Kind;

std::vector<Kind> holder_kinds() {
  if (!java::has_peerable()) return {Kind::kUserPeer};
  return {Kind::kUserPeer, Kind::kUserPeer, Kind::kPeerable, Kind::kBoth};
}

// The same graph for the same arguments.
void grow(World& world, std::size_t size, unsigned seed, const std::vector<Kind>& kinds) {
  std::mt19937 random(seed);
  const auto below = [&](std::size_t end) { return random() % end; };
  for (std::size_t i = 0; i < size; ++i) {
    std::vector<Kind> members(std::array<std::size_t, 8>{0, 0, 1, 1, 1, 1, 2, 5}[below(8)]);
    for (Kind& kind : members) kind = kinds[below(kinds.size())];
    world.add_component(members);
  }
  for (std::size_t i = below(3 * size / 2 + 1); i > 0; --i) {
    const World::Component source = below(size);
    world.add_reference(source, below(size));
  }
  const std::size_t peers = world.all().size();
  if (peers == 0) return;
  for (std::size_t i = below(peers / 3 + 1); i > 0; --i) {
    const Peer source = below(peers);
    world.refer_in_java(source, below(peers));
  }
  for (std::size_t i = below(peers / 8 + 3); i > 0; --i) world.root(below(peers));
}

// On both sides of where rounds turn to the loops in Java, and to a second thread.
rc::Gen<std::size_t> sizes() {
  const auto range = [](std::size_t from, std::size_t to) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(from, to));
  };
  return rc::gen::weightedOneOf<std::size_t>(
      {{10, range(1, 12)}, {6, range(12, 200)}, {1, range(1500, 2500)}});
}

rc::Gen<unsigned> seeds() {
  return rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<unsigned>());
}

RC_GTEST_PROP(Oracle, SurvivorsAreExactlyWhatIsReachable, ()) {
  World world;
  grow(world, *sizes(), *seeds(), holder_kinds());
  const Peers reachable = world.reachable();
  RC_ASSERT(world.run() == "");
  RC_ASSERT(world.alive() == reachable);
  world.run();
  RC_ASSERT(world.alive() == reachable);
  world.clear_roots();
  world.run();
  RC_ASSERT(world.alive().empty());
}

RC_GTEST_PROP(Oracle, PlainObjectsKeepOnlyWhatHangsOnThem, ()) {
  std::vector<Kind> kinds = holder_kinds();
  kinds.resize(*rc::gen::inRange<std::size_t>(4, 40), Kind::kUserPeer);
  kinds.push_back(Kind::kPlain);
  World world;
  grow(world, *sizes(), *seeds(), kinds);
  for (int round = 0; round < 3; ++round) {
    const Peers reachable = world.reachable();
    const Peers expected = world.expected();
    world.run();
    RC_ASSERT(world.alive() == expected);
    RC_ASSERT(std::ranges::includes(world.alive(), reachable));
  }
}

RC_GTEST_PROP(Oracle, VerdictsEqualTheBaselines, ()) {
  static const driver::BridgeLibrary baseline = [] {
    JNIEnv* env = java::env();
    env->PushLocalFrame(16);
    driver::BridgeLibrary library(BASELINE_LIBRARY, java::vm(), "");
    env->PopLocalFrame(nullptr);
    return library;
  }();
  // It is right only for its own interface, and while its stand-ins fit ART's local references.
  const std::size_t size = std::min<std::size_t>(*sizes(), 1200);
  const unsigned seed = *seeds();
  const auto survivors = [&](const driver::BridgeLibrary* bridge) {
    World world;
    grow(world, size, seed, {Kind::kUserPeer});
    world.run({.bridge = bridge});
    return world.alive();
  };
  RC_ASSERT(survivors(nullptr) == survivors(&baseline));
}

}  // namespace
}  // namespace heapbridge::test
