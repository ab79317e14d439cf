// Every way to call the C API wrongly gives an error, and harms nothing.
#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <string>
#include <thread>

#include "world.h"

namespace heapbridge::test {
namespace {

using java::env;

testing::AssertionResult is_invalid(heapbridge_status status, const char* word) {
  const std::string message = heapbridge_last_error();
  if (status == HEAPBRIDGE_INVALID_ARGUMENT && message.find(word) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "status " << status << ": " << message;
}

TEST(ArgumentTest, StartingAndAttaching) {
  JavaVM* vm = nullptr;
  JNIEnv* attached = nullptr;
  EXPECT_TRUE(is_invalid(heapbridge_jvm_start(nullptr, nullptr), "null"));
  EXPECT_EQ(heapbridge_jvm_start(nullptr, &vm), HEAPBRIDGE_UNAVAILABLE);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "already", heapbridge_last_error());
  EXPECT_TRUE(is_invalid(heapbridge_jvm_attach(nullptr, &attached), "null"));
  EXPECT_TRUE(is_invalid(heapbridge_jvm_attach(java::vm(), nullptr), "null"));
}

TEST(ArgumentTest, NoBridgeOrNoEnv) {
  const Bridge bridge;
  heapbridge_peer peer = bridge.adopt(java::new_node(7), HEAPBRIDGE_WRAPPER);
  const java::Watch watch = bridge.watch(peer);
  using Pair = std::pair<heapbridge_bridge*, JNIEnv*>;
  for (const auto& [some_bridge, some_env] : {Pair(nullptr, env()), Pair(bridge.get(), nullptr)}) {
    jobject object = nullptr;
    const heapbridge_graph empty{};
    EXPECT_TRUE(is_invalid(
        heapbridge_peer_create(some_bridge, some_env, watch.weak(), HEAPBRIDGE_WRAPPER, &peer), "null"));
    EXPECT_TRUE(is_invalid(heapbridge_peer_object(some_bridge, some_env, peer, &object), "null"));
    EXPECT_TRUE(is_invalid(heapbridge_peer_dispose(some_bridge, some_env, peer), "null"));
    EXPECT_TRUE(is_invalid(heapbridge_peers_release(some_bridge, some_env, &peer, 1), "null"));
    EXPECT_TRUE(is_invalid(heapbridge_round(some_bridge, some_env, &empty, nullptr), "null"));
    heapbridge_destroy(some_bridge, some_env);
  }
  heapbridge_bridge* created = nullptr;
  EXPECT_TRUE(is_invalid(heapbridge_create(nullptr, &created), "null"));
  EXPECT_TRUE(is_invalid(heapbridge_create(env(), nullptr), "null"));
  EXPECT_EQ(bridge.id_of(peer), 7);
}

TEST(ArgumentTest, Peers) {
  const Bridge bridge;
  jobject text = env()->NewStringUTF("no holder");
  heapbridge_peer peer = 0;
  const auto create = [&](jobject object, int kind, heapbridge_peer* place) {
    return heapbridge_peer_create(bridge.get(), env(), object, static_cast<heapbridge_peer_kind>(kind),
                                  place);
  };
  EXPECT_TRUE(is_invalid(create(nullptr, HEAPBRIDGE_WRAPPER, &peer), "null"));
  EXPECT_TRUE(is_invalid(create(text, HEAPBRIDGE_WRAPPER, nullptr), "null"));
  EXPECT_TRUE(is_invalid(create(text, 0, &peer), "wrapper or a holder"));
  EXPECT_TRUE(is_invalid(create(text, 3, &peer), "wrapper or a holder"));
  EXPECT_TRUE(is_invalid(create(text, HEAPBRIDGE_HOLDER, &peer), "heapbridge.Holder"));
  EXPECT_EQ(bridge.statistics().slots, 0);

  peer = bridge.adopt(text, HEAPBRIDGE_WRAPPER);
  EXPECT_TRUE(is_invalid(heapbridge_peer_object(bridge.get(), env(), peer, nullptr), "null"));
  EXPECT_TRUE(is_invalid(heapbridge_peers_release(bridge.get(), env(), nullptr, 1), "null"));
  EXPECT_EQ(heapbridge_peers_release(bridge.get(), env(), nullptr, 0), HEAPBRIDGE_OK);
}

TEST(ArgumentTest, StatisticsFillJustTheGivenSize) {
  const Bridge bridge;
  bridge.adopt(java::new_node(7), HEAPBRIDGE_WRAPPER);
  std::array<heapbridge_statistics, 2> room{};
  EXPECT_TRUE(is_invalid(heapbridge_get_statistics(nullptr, room.data(), sizeof room), "null"));
  EXPECT_TRUE(is_invalid(heapbridge_get_statistics(bridge.get(), nullptr, sizeof room), "null"));

  room[0].slots = room[1].slots = -1;
  ASSERT_EQ(heapbridge_get_statistics(bridge.get(), room.data(), offsetof(heapbridge_statistics, slots)),
            HEAPBRIDGE_OK);
  EXPECT_EQ(room[0].peers, 1);
  EXPECT_EQ(room[0].slots, -1);

  // To a caller with a later header, the fields that this version lacks are 0.
  ASSERT_EQ(heapbridge_get_statistics(bridge.get(), room.data(), sizeof room), HEAPBRIDGE_OK);
  EXPECT_EQ(room[0].slots, 1);
  EXPECT_EQ(room[1].slots, 0);
}

TEST(ArgumentTest, EachThreadHasItsOwnLastError) {
  ASSERT_TRUE(is_invalid(heapbridge_jvm_start(nullptr, nullptr), "vm"));
  const std::string mine = heapbridge_last_error();
  std::thread([] {
    EXPECT_STREQ(heapbridge_last_error(), "");
    EXPECT_TRUE(is_invalid(heapbridge_create(nullptr, nullptr), "JNIEnv"));
  }).join();
  EXPECT_EQ(heapbridge_last_error(), mine);
}

// Each test spoils one part of a good graph, in which everything is garbage.
class MalformedGraphTest : public testing::Test {
 protected:
  heapbridge_status round() { return heapbridge_round(bridge.get(), env(), &graph, keep.data()); }

  void TearDown() override {
    EXPECT_EQ(keep, (Flags{1, 1, 1}));
    EXPECT_EQ(bridge.statistics().failures, 1);
    java::collect();
    EXPECT_EQ(bridge.id_of(holder), 0);

    peers = {holder, 0, wrapper};
    first_edge = {0, 1, 2, 2};
    edges = {1, 2};
    graph = {3, peers.data(), first_edge.data(), edges.data()};
    EXPECT_EQ(round(), HEAPBRIDGE_OK);
    EXPECT_EQ(keep, (Flags{0, 0, 0}));
  }

  Bridge bridge;
  heapbridge_peer holder = bridge.adopt(java::new_node(0), HEAPBRIDGE_HOLDER);
  heapbridge_peer wrapper = bridge.adopt(java::new_node(2), HEAPBRIDGE_WRAPPER);
  std::array<heapbridge_peer, 3> peers{holder, 0, wrapper};
  std::array<std::uint32_t, 4> first_edge{0, 1, 2, 2};
  std::array<std::uint32_t, 2> edges{1, 2};
  heapbridge_graph graph{3, peers.data(), first_edge.data(), edges.data()};
  Flags keep{0, 0, 0};
};

TEST_F(MalformedGraphTest, NoPeers) {
  graph.peers = nullptr;
  EXPECT_TRUE(is_invalid(round(), "null"));
}

TEST_F(MalformedGraphTest, NoOffsets) {
  graph.first_edge = nullptr;
  EXPECT_TRUE(is_invalid(round(), "null"));
}

TEST_F(MalformedGraphTest, NoEdges) {
  graph.edges = nullptr;
  EXPECT_TRUE(is_invalid(round(), "null"));
}

TEST_F(MalformedGraphTest, OffsetsStartAboveZero) {
  first_edge[0] = 1;
  EXPECT_TRUE(is_invalid(round(), "ascend"));
}

TEST_F(MalformedGraphTest, OffsetsDescend) {
  first_edge[1] = 1'000'000;
  EXPECT_TRUE(is_invalid(round(), "ascend"));
}

TEST_F(MalformedGraphTest, AnEdgeLeavesTheGraph) {
  edges[1] = 3;
  EXPECT_TRUE(is_invalid(round(), "not in the graph"));
}

TEST_F(MalformedGraphTest, APeerAppearsTwice) {
  peers[1] = holder;
  EXPECT_TRUE(is_invalid(round(), "node 1"));
}

TEST_F(MalformedGraphTest, APeerWasReleased) {
  peers[1] = bridge.adopt(java::new_node(1), HEAPBRIDGE_HOLDER);
  require_ok(heapbridge_peers_release(bridge.get(), env(), &peers[1], 1));
  EXPECT_EQ(round(), HEAPBRIDGE_PEER_UNKNOWN);
}

TEST_F(MalformedGraphTest, APeerWasNeverMade) {
  peers[1] = ~heapbridge_peer{0};
  EXPECT_EQ(round(), HEAPBRIDGE_PEER_UNKNOWN);
}

TEST(ArgumentTest, ARoundNeedsAGraphAndUnlessThatIsEmptyAPlaceForVerdicts) {
  const Bridge bridge;
  std::uint8_t keep = 0;
  EXPECT_TRUE(is_invalid(heapbridge_round(bridge.get(), env(), nullptr, &keep), "graph"));
  heapbridge_graph graph{};
  EXPECT_EQ(heapbridge_round(bridge.get(), env(), &graph, nullptr), HEAPBRIDGE_OK);
  graph.node_count = 1;
  EXPECT_TRUE(is_invalid(heapbridge_round(bridge.get(), env(), &graph, nullptr), "verdicts"));
  EXPECT_EQ(bridge.statistics().forced_java_collections, 0);
}

}  // namespace
}  // namespace heapbridge::test
