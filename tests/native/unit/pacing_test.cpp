#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "round/host_pacing.h"
#include "round/java_pacing.h"

namespace heapbridge::round {
namespace {

constexpr std::int64_t kMegabyte = 1 << 20;

// A host in which nothing but pacing ever collects, and whose candidates are all alive or all dead.
class HostPacingTest : public testing::Test {
 protected:
  void add(std::int64_t Retention::* kind, std::int64_t megabytes) {
    for (std::int64_t i = 0; i < megabytes; ++i) {
      now.*kind += kMegabyte;
      peak = std::max(peak, held());
      while (take(pacing.next(now, {.now = held(), .after_full_collection = held()}))) ++steps;
    }
  }

  bool take(HostPacing::Step step) {
    if (step == HostPacing::Step::kCollectJava && !alive && java_gives_verdicts) {
      now.ever_freed += now.undecided;
      now.freed += std::exchange(now.undecided, 0);
    }
    if (step == HostPacing::Step::kCollectHost || step == HostPacing::Step::kExactRound) {
      now.freed = 0;
      ++now.full_collections;
    }
    if (step == HostPacing::Step::kExactRound) {
      now.proven = alive ? held() : 0;
      now.undecided = now.weakly_held = 0;
      ++now.exact_collections;
    }
    return step != HostPacing::Step::kNone;
  }

  [[nodiscard]] std::int64_t held() const { return now.undecided + now.weakly_held + now.proven + now.freed; }

  HostPacing pacing{1'000'000 * kMegabyte};
  Retention now;
  bool alive = false;
  bool java_gives_verdicts = true;
  std::int64_t peak = 0;
  int steps = 0;
};

TEST_F(HostPacingTest, GarbageStaysBoundedWithNoExactRound) {
  add(&Retention::undecided, 10'000);
  EXPECT_LE(peak, 64 * kMegabyte);
  EXPECT_EQ(now.exact_collections, 0);
}

TEST_F(HostPacingTest, ExactRoundsCoverForACollectorThatGivesNoVerdicts) {
  java_gives_verdicts = false;
  add(&Retention::undecided, 10'000);
  EXPECT_LE(peak, 128 * kMegabyte);
}

TEST_F(HostPacingTest, ExactRoundsFreeWhatWeakDoorsHold) {
  add(&Retention::weakly_held, 10'000);
  EXPECT_LE(peak, 64 * kMegabyte);
  EXPECT_EQ(steps, now.exact_collections);
}

TEST_F(HostPacingTest, LivePeersCostALogarithmicNumberOfCollections) {
  alive = true;
  add(&Retention::undecided, 10'000);
  EXPECT_LE(steps, 16);
  EXPECT_LE(now.exact_collections, 4);
}

TEST_F(HostPacingTest, LivePeersBelowTheFloorCostNothing) {
  alive = true;
  add(&Retention::undecided, 20);
  EXPECT_EQ(pacing.next(now, {.now = 500 * kMegabyte, .after_full_collection = held()}),
            HostPacing::Step::kNone);
  EXPECT_EQ(steps, 0);
}

TEST_F(HostPacingTest, ACollectionThatCatchesThePeersInUseDoesNotEraseTheBackOff) {
  alive = true;
  add(&Retention::undecided, 100);
  const std::int64_t live = held();
  now.proven = 0;
  for (const std::int64_t undecided : {std::int64_t{0}, live}) {
    now.undecided = undecided;
    ++now.full_collections;
    EXPECT_EQ(pacing.next(now, {.now = live, .after_full_collection = live}), HostPacing::Step::kNone);
  }
}

class JavaPacingTest : public testing::Test {
 protected:
  static constexpr Callee kCallee = 0x1000;

  // Reads the heap before a call, which then allocates.
  JavaPacing::Step call(std::int64_t megabytes) {
    const JavaPacing::Step step = pacing.next(now);
    if (step != JavaPacing::Step::kNone) ++now.host_collections;
    if (step == JavaPacing::Step::kCollectAll) ++full_collections;
    now.java.used += megabytes * kMegabyte;
    ++now.peers_made;
    return step;
  }

  JavaPacing pacing{1000 * kMegabyte};
  JavaPacing::Reading now{.java = {}, .has_peers = true, .last_callee = kCallee, .next_callee = kCallee};
  int full_collections = 0;
};

TEST_F(JavaPacingTest, JavasOwnGarbageEarnsNoFullCollection) {
  pacing.after_step({.used = 100 * kMegabyte, .pauses = 0});
  for (int cycle = 0; cycle < 100; ++cycle) {
    now.java = {.used = 100 * kMegabyte, .pauses = now.java.pauses + 1};
    for (int i = 0; i < 600; ++i) call(1);
  }
  EXPECT_EQ(full_collections, 0);
  EXPECT_GT(now.host_collections, 0);
}

TEST_F(JavaPacingTest, AHeapThatFillsWithLiveObjectsEarnsAFew) {
  for (int i = 0; i < 990; ++i, ++now.java.pauses) call(1);
  EXPECT_GE(full_collections, 5);
  EXPECT_LE(full_collections, 12);
}

TEST_F(JavaPacingTest, RoomIsMadeBeforeEachHugeObjectThoughJavaHidesItsGrowth) {
  now.host_bytes = 1000 * kMegabyte;
  call(400);
  for (int i = 0; i < 20; ++i, ++now.java.pauses, ++now.peers_let_go)
    EXPECT_EQ(call(0), JavaPacing::Step::kCollectAll);
}

TEST_F(JavaPacingTest, MakingRoomBacksOffWhileNoPeerIsLetGo) {
  call(400);
  for (int i = 0; i < 1000; ++i, ++now.java.pauses) call(0);
  EXPECT_LE(full_collections, 12);
}

}  // namespace
}  // namespace heapbridge::round
