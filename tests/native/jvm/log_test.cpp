// The reference log, the counters and the limit, through the C API.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
#include <vector>

#include "bridge.h"

namespace heapbridge::test {
namespace {

using Lines = std::vector<std::string>;

class Log : public testing::Test {
 protected:
  ~Log() override { (void)heapbridge_log_start(nullptr); }

  void start(const char* items) {
    lines.clear();
    const heapbridge_log_options options{
        .items = items,
        .write = [](void* context, int, const char*,
                    const char* line) { static_cast<Lines*>(context)->emplace_back(line); },
        .describe_caller = [](void*, heapbridge_caller* caller) { *caller = {"toy", 9, "   at Toy.Main()"}; },
        .context = &lines};
    require_ok(heapbridge_log_start(&options));
  }

  [[nodiscard]] std::ptrdiff_t count(std::string_view part) const {
    return std::ranges::count_if(
        lines, [&](const std::string& line) { return line.find(part) != std::string::npos; });
  }

  Lines lines;
};

// Holder 0, which Java keeps, refers to holder 1. Holder 2 is dead.
faults::Outcome run_round(const Bridge& bridge) {
  jobject kept = java::new_node(0);
  java::root(kept);
  const std::array peers{bridge.adopt(kept, HEAPBRIDGE_HOLDER),
                         bridge.adopt(java::new_node(1), HEAPBRIDGE_HOLDER),
                         bridge.adopt(java::new_node(2), HEAPBRIDGE_HOLDER)};
  const std::array<std::uint32_t, 4> first_edge{0, 1, 1, 1};
  const std::uint32_t edge = 1;
  const heapbridge_graph graph{
      .node_count = 3, .peers = peers.data(), .first_edge = first_edge.data(), .edges = &edge};
  std::array<std::uint8_t, 3> keep{};
  const faults::Outcome outcome =
      under({}, [&] { require_ok(heapbridge_round(bridge.get(), java::env(), &graph, keep.data())); });
  java::clear_roots();
  return outcome;
}

TEST_F(Log, CountsAreRightWhetherOrNotItIsOn) {
  for (const char* items : {"", "gref-", "gc"}) {
    start(items);
    EXPECT_EQ(heapbridge_log_is_on(), *items == '\0' ? 0 : 1);
    const Bridge observer;
    {
      const Bridge bridge;
      run_round(bridge);
      const heapbridge_peer disposed = bridge.adopt(java::new_node(3), HEAPBRIDGE_WRAPPER);
      EXPECT_EQ(observer.statistics().global_references, 3);
      for (int repeat = 0; repeat < 2; ++repeat)
        require_ok(heapbridge_peer_dispose(bridge.get(), java::env(), disposed));
      require_ok(heapbridge_peers_release(bridge.get(), java::env(), &disposed, 1));
      EXPECT_EQ(observer.statistics().global_references, 2);
      EXPECT_EQ(observer.statistics().weak_references, 0);
    }
    EXPECT_EQ(observer.statistics().global_references, 0);
  }
}

TEST_F(Log, SpewIsPrintedExactlyWhenItIsOnAndLeaksNoLocal) {
  for (const int on : {0, 1}) {
    start(on != 0 ? "gref-,gc" : "gref-");
    EXPECT_EQ(run_round(Bridge()).locals, 0);
    EXPECT_EQ(count("+w+ "), 3);
    EXPECT_EQ(count("cross references callback invoked with 3 sccs and 1 xrefs."), on);
    EXPECT_EQ(count(" with 1 objects"), 3 * on);
    EXPECT_EQ(count("[::holder] handle 0x"), 3 * on);
    EXPECT_EQ(count("xref [0] 0 -> 1"), on);
    EXPECT_EQ(count("MCW type: `holder`: was collected by a Java GC"), on);
    EXPECT_EQ(count("GC cleanup summary: 3 objects tested - resurrecting 2."), on);
    EXPECT_EQ(count(" kind=exact cause=host peers=3 total="), on);
  }
}

TEST_F(Log, LocalCountsAreExactAfterADeleteAndAfterHandingOneBack) {
  start("lref-");
  const Bridge bridge;
  const heapbridge_peer peer = bridge.adopt(java::new_node(0), HEAPBRIDGE_WRAPPER);
  EXPECT_TRUE(lines.back().starts_with("-l- lrefc 0 ")) << lines.back();
  lines.clear();
  bridge.with_object(peer, [&](jobject object) {
    std::array<char, 64> tail{};
    (void)std::snprintf(tail.data(), tail.size(), " handle %p/L from thread 'toy'(9)",
                        static_cast<void*>(object));
    EXPECT_EQ(lines,
              (Lines{std::string("+l+ lrefc 1") + tail.data(), std::string("-l- lrefc 0") + tail.data()}));
  });
}

TEST_F(Log, CannotBeReplacedUnderABridge) {
  const Bridge bridge;
  EXPECT_EQ(heapbridge_log_start(nullptr), HEAPBRIDGE_INVALID_ARGUMENT);
}

TEST_F(Log, TheLimitCollectsWithBackOffAndNamesTheTypes) {
  start("");
  const Bridge bridge;
  int collections = 0;
  const auto collect = [](void* context) { ++*static_cast<int*>(context); };
  EXPECT_EQ(heapbridge_set_reference_limit(bridge.get(), 2000, nullptr, nullptr),
            HEAPBRIDGE_INVALID_ARGUMENT);
  require_ok(heapbridge_set_reference_limit(bridge.get(), 2000, collect, &collections));
  for (int id = 0; id < 1950; ++id) {
    bridge.adopt(id % 3 == 0 ? java::env()->NewByteArray(1) : java::new_node(id), HEAPBRIDGE_WRAPPER);
  }
  EXPECT_EQ(collections, 2);
  EXPECT_EQ(lines,
            Lines{"heapbridge: 1800 references are alive after a full collection, and the limit is 2000. "
                  "Most are to fixtures/Node (1200), [B (600)"});
}

// Needs -Xint: a compiler holds references of its own while it works.
TEST(Interpreted, TheJvmsOwnCountIsTheCountersPlusTheDocumentedOverhead) {
  constexpr int kBridgeOverhead = 11;
  constexpr int kSlotsPerTable = 4096;
  (void)java::count_jni_references();
  const int before = java::count_jni_references();
  const Bridge bridge;
  EXPECT_EQ(java::count_jni_references() - before, kBridgeOverhead);
  for (int id = 0; id < 5000; ++id) bridge.adopt(java::new_node(id), HEAPBRIDGE_WRAPPER);
  const heapbridge_statistics now = bridge.statistics();
  EXPECT_EQ(java::count_jni_references() - before,
            now.global_references + now.weak_references + kBridgeOverhead + (5000 / kSlotsPerTable + 1));
}

}  // namespace
}  // namespace heapbridge::test
