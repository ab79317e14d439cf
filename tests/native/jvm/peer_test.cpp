// The life of bridges and peers, through the C API.
#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <set>
#include <thread>

#include "world.h"

namespace heapbridge::test {
namespace {

using java::env;

class PeerTest : public testing::TestWithParam<heapbridge_peer_kind> {
 protected:
  heapbridge_peer add(int id) { return bridge.adopt(java::new_node(id), GetParam()); }
  heapbridge_status dispose(heapbridge_peer peer) {
    return heapbridge_peer_dispose(bridge.get(), env(), peer);
  }
  heapbridge_status release(heapbridge_peer peer) {
    return heapbridge_peers_release(bridge.get(), env(), &peer, 1);
  }

  Bridge bridge;
};

INSTANTIATE_TEST_SUITE_P(Kinds, PeerTest, testing::Values(HEAPBRIDGE_WRAPPER, HEAPBRIDGE_HOLDER));

TEST_P(PeerTest, HoldsItsObjectUntilReleased) {
  const heapbridge_peer peer = add(7);
  const java::Watch watch = bridge.watch(peer);
  EXPECT_TRUE(watch.survives_collection());
  EXPECT_EQ(bridge.id_of(peer), 7);
  EXPECT_EQ(bridge.statistics().peers, 1);

  EXPECT_EQ(release(peer), HEAPBRIDGE_OK);
  EXPECT_FALSE(watch.survives_collection());
  EXPECT_EQ(bridge.statistics().peers, 0);
  EXPECT_EQ(bridge.statistics().slots, 0);
}

TEST_P(PeerTest, DisposingLetsGoAtOnceAndMayBeRepeated) {
  const heapbridge_peer peer = add(7);
  const java::Watch watch = bridge.watch(peer);
  EXPECT_EQ(dispose(peer), HEAPBRIDGE_OK);
  EXPECT_EQ(bridge.status_of(peer), HEAPBRIDGE_PEER_DISPOSED);
  EXPECT_FALSE(watch.survives_collection());
  EXPECT_EQ(dispose(peer), HEAPBRIDGE_OK);
  EXPECT_EQ(bridge.statistics().peers, 0);
  EXPECT_EQ(bridge.statistics().slots, 1);
  EXPECT_EQ(release(peer), HEAPBRIDGE_OK);
  EXPECT_EQ(bridge.statistics().peers, 0);
}

TEST_P(PeerTest, AStaleHandleNeverReachesTheNextPeer) {
  std::set<heapbridge_peer> seen{0};
  heapbridge_peer stale = add(0);
  for (int id = 1; id < 100; ++id) {
    ASSERT_TRUE(seen.insert(stale).second);
    ASSERT_EQ(release(stale), HEAPBRIDGE_OK);
    const heapbridge_peer next = add(id);
    ASSERT_EQ(bridge.status_of(stale), HEAPBRIDGE_PEER_UNKNOWN);
    ASSERT_EQ(dispose(stale), HEAPBRIDGE_PEER_UNKNOWN);
    ASSERT_EQ(release(stale), HEAPBRIDGE_PEER_UNKNOWN);
    ASSERT_EQ(bridge.id_of(next), id);
    stale = next;
  }
}

TEST_P(PeerTest, MadeUpHandlesAreUnknown) {
  const heapbridge_peer real = add(7);
  constexpr heapbridge_peer kHighHalf = heapbridge_peer{1} << 32;
  for (const heapbridge_peer peer : {heapbridge_peer{0}, ~heapbridge_peer{0}, real + 1, real + 100'000,
                                     real + kHighHalf, real | kHighHalf << 31, real | (kHighHalf - 1)}) {
    SCOPED_TRACE(peer);
    EXPECT_EQ(bridge.status_of(peer), HEAPBRIDGE_PEER_UNKNOWN);
    EXPECT_EQ(dispose(peer), HEAPBRIDGE_PEER_UNKNOWN);
    EXPECT_EQ(release(peer), HEAPBRIDGE_PEER_UNKNOWN);
  }
  EXPECT_EQ(bridge.id_of(real), 7);
}

TEST_P(PeerTest, ReleasingGoesOnPastARepeatedPeer) {
  const heapbridge_peer first = add(1);
  const std::array peers{first, first, add(2)};
  EXPECT_EQ(heapbridge_peers_release(bridge.get(), env(), peers.data(), peers.size()),
            HEAPBRIDGE_PEER_UNKNOWN);
  EXPECT_EQ(bridge.statistics().slots, 0);

  const std::array later{add(3), add(4), add(5)};
  for (std::size_t i = 0; i < later.size(); ++i) EXPECT_EQ(bridge.id_of(later.at(i)), 3 + i);
}

TEST_P(PeerTest, CanBeMadeFromAWeakReferenceUntilThatIsCleared) {
  const heapbridge_peer first = add(7);
  const java::Watch watch = bridge.watch(first);
  heapbridge_peer wrapper = 0;
  ASSERT_EQ(heapbridge_peer_create(bridge.get(), env(), watch.weak(), HEAPBRIDGE_WRAPPER, &wrapper),
            HEAPBRIDGE_OK);
  ASSERT_EQ(release(first), HEAPBRIDGE_OK);
  EXPECT_TRUE(watch.survives_collection());

  ASSERT_EQ(release(wrapper), HEAPBRIDGE_OK);
  ASSERT_FALSE(watch.survives_collection());
  EXPECT_EQ(heapbridge_peer_create(bridge.get(), env(), watch.weak(), GetParam(), &wrapper),
            HEAPBRIDGE_INVALID_ARGUMENT);
}

TEST_P(PeerTest, AUseThatRacesDisposalGetsItsOwnObjectOrAnError) {
  std::vector<heapbridge_peer> peers(500);
  for (std::size_t id = 0; id < peers.size(); ++id) peers[id] = add(static_cast<int>(id));
  std::atomic<std::size_t> in_use = 0;
  const std::jthread disposer([&] {
    for (std::size_t id = 0; id < peers.size(); ++id) {
      while (in_use < id) std::this_thread::yield();
      EXPECT_EQ(dispose(peers[id]), HEAPBRIDGE_OK);
    }
  });
  for (; in_use < peers.size(); ++in_use) {
    jobject object = nullptr;
    heapbridge_status status = HEAPBRIDGE_OK;
    while ((status = heapbridge_peer_object(bridge.get(), env(), peers[in_use], &object)) == HEAPBRIDGE_OK) {
      EXPECT_EQ(java::id_of(object), in_use);
      env()->DeleteLocalRef(object);
      std::this_thread::yield();
    }
    EXPECT_EQ(status, HEAPBRIDGE_PEER_DISPOSED);
    EXPECT_EQ(object, nullptr);
  }
}

TEST(FreedPeerTest, CanStillBeDisposedAndReleased) {
  World world({.roles = {Role::kHolder, Role::kWrapper},
               .host_edges = {{0, 1}},
               .java_edges = {{1, 0}},
               .java_roots = {}});
  ASSERT_TRUE(world.next_round_is_exact());
  const Bridge& bridge = world.bridge();
  EXPECT_EQ(bridge.statistics().freed_holders, 1);
  for (const heapbridge_peer peer : {world.peer(0), world.peer(1)}) {
    EXPECT_EQ(bridge.status_of(peer), HEAPBRIDGE_PEER_FREED);
    EXPECT_EQ(heapbridge_peer_dispose(bridge.get(), env(), peer), HEAPBRIDGE_OK);
    EXPECT_EQ(heapbridge_peers_release(bridge.get(), env(), &peer, 1), HEAPBRIDGE_OK);
    EXPECT_EQ(bridge.status_of(peer), HEAPBRIDGE_PEER_UNKNOWN);
  }
  EXPECT_EQ(bridge.statistics().peers, 0);
  EXPECT_EQ(bridge.statistics().slots, 0);
}

TEST(BridgeTest, TwoBridgesDoNotDisturbEachOther) {
  const Bridge other;
  const heapbridge_peer unreached = other.adopt(java::new_node(7), HEAPBRIDGE_HOLDER);
  {
    World world(live_and_dead_clusters());
    EXPECT_TRUE(world.next_round_is_exact());
  }
  java::collect();
  EXPECT_EQ(other.id_of(unreached), 7);
  EXPECT_EQ(other.statistics().rounds, 0);
  EXPECT_EQ(other.statistics().peers, 1);
}

TEST(BridgeTest, DestroyingLetsGoOfEveryObject) {
  auto bridge = std::make_unique<Bridge>();
  const java::Watch watch = bridge->watch(bridge->adopt(java::new_node(7), HEAPBRIDGE_HOLDER));
  bridge.reset();
  EXPECT_FALSE(watch.survives_collection());
}

TEST(BridgeTest, DestroyingLeavesNoJniReference) {
  heapbridge_bridge* bridge = nullptr;
  jobject object = java::new_node(7);
  const faults::Outcome outcome = under({}, [&] {
    ASSERT_EQ(heapbridge_create(env(), &bridge), HEAPBRIDGE_OK);
    std::vector<heapbridge_peer> peers(5000);  // More than one chunk of roots.
    for (heapbridge_peer& peer : peers) {
      const auto kind = &peer == peers.data() ? HEAPBRIDGE_HOLDER : HEAPBRIDGE_WRAPPER;
      ASSERT_EQ(heapbridge_peer_create(bridge, env(), object, kind, &peer), HEAPBRIDGE_OK);
    }
    const std::array<std::uint32_t, 4> first_edge{0, 2, 2, 2};
    const std::array<std::uint32_t, 2> edges{1, 2};
    const heapbridge_graph graph{3, peers.data(), first_edge.data(), edges.data()};
    std::array<std::uint8_t, 3> keep{};
    EXPECT_EQ(heapbridge_round(bridge, env(), &graph, keep.data()), HEAPBRIDGE_OK);
    EXPECT_EQ(heapbridge_peer_dispose(bridge, env(), peers[1]), HEAPBRIDGE_OK);
    EXPECT_EQ(heapbridge_peers_release(bridge, env(), &peers[2], 100), HEAPBRIDGE_OK);
    heapbridge_destroy(bridge, env());
  });
  env()->DeleteLocalRef(object);
  EXPECT_GT(outcome.java_calls, 5000);
  EXPECT_EQ(outcome.locals, 0);
  EXPECT_EQ(outcome.globals, 0);
  EXPECT_EQ(outcome.weak_globals, 0);
}

TEST(BridgeTest, APendingExceptionStaysPendingThroughEveryCall) {
  World world(live_and_dead_clusters());
  jobject object = java::new_node(7);
  jclass type = env()->FindClass("java/lang/IllegalStateException");
  env()->ThrowNew(type, "pending");
  jthrowable thrown = env()->ExceptionOccurred();
  const auto expect_pending = [&](heapbridge_status status, heapbridge_status expected) {
    EXPECT_EQ(status, expected);
    jthrowable pending = env()->ExceptionOccurred();
    env()->ExceptionClear();
    EXPECT_TRUE(env()->IsSameObject(pending, thrown));
    env()->DeleteLocalRef(pending);
    env()->Throw(thrown);
  };

  heapbridge_bridge* bridge = nullptr;
  heapbridge_peer peer = 0;
  jobject result = nullptr;
  expect_pending(heapbridge_create(env(), &bridge), HEAPBRIDGE_OK);
  expect_pending(heapbridge_peer_create(bridge, env(), object, HEAPBRIDGE_HOLDER, &peer), HEAPBRIDGE_OK);
  expect_pending(heapbridge_peer_object(bridge, env(), peer, &result), HEAPBRIDGE_OK);
  env()->DeleteLocalRef(result);
  expect_pending(heapbridge_peer_dispose(bridge, env(), peer), HEAPBRIDGE_OK);
  expect_pending(heapbridge_peer_object(bridge, env(), peer, &result), HEAPBRIDGE_PEER_DISPOSED);
  expect_pending(heapbridge_peers_release(bridge, env(), &peer, 1), HEAPBRIDGE_OK);
  heapbridge_destroy(bridge, env());

  heapbridge_status status = HEAPBRIDGE_OK;
  under({.fault = faults::Fault::kBeforeJavaCall, .nth = 1}, [&] { status = world.round(); });
  expect_pending(status, HEAPBRIDGE_JAVA_FAILURE);
  expect_pending(world.round(), HEAPBRIDGE_OK);

  env()->ExceptionClear();
  for (jobject local : std::array<jobject, 3>{object, type, thrown}) env()->DeleteLocalRef(local);
  EXPECT_TRUE(world.was_exact());
}

// ctest fails a run whose output matches JNI_COMPLAINT. That means something only if a complaint would.
TEST(JniCheckTest, IsOnAndComplainsInTheExpectedWords) {
  jclass type = env()->FindClass("java/lang/Thread");
  jmethodID method = env()->GetStaticMethodID(type, "onSpinWait", "()V");
  testing::internal::CaptureStdout();
  env()->CallStaticVoidMethod(type, method);
  env()->GetVersion();  // With no check for an exception in between.
  const std::string output = testing::internal::GetCapturedStdout();
  env()->DeleteLocalRef(type);
  EXPECT_TRUE(testing::internal::RE::PartialMatch(output, JNI_COMPLAINT)) << output;
}

}  // namespace
}  // namespace heapbridge::test
