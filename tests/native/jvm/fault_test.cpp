// Fails the n-th Java call or allocation of a C API call, for every n.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>

#include "world.h"

namespace heapbridge::test {
namespace {

using faults::Fault;
using faults::Outcome;
using faults::Plan;
using faults::Schedule;
using java::env;

// A bridge keeps spare canaries, so that it can do without a new one.
bool is_harmless(const Outcome& outcome) {
  return outcome.faults == 0 || std::string_view(outcome.first_fault) == "AllocObject";
}

class FaultTest : public testing::TestWithParam<std::tuple<Fault, Schedule>> {
 protected:
  // Calls `attempt` with a plan for each n, until there is no n-th chance. Returns how many there were.
  template <typename Attempt>
  static std::int64_t for_every_n(const Attempt& attempt) {
    const auto [fault, schedule] = GetParam();
    for (std::int64_t nth = 1;; ++nth) {
      SCOPED_TRACE(testing::Message() << "n = " << nth);
      const Outcome outcome = attempt(Plan{.fault = fault, .schedule = schedule, .nth = nth});
      EXPECT_FALSE(HasFailure()) << "the first fault was in " << outcome.first_fault;
      if (outcome.faults == 0 || HasFailure()) return nth - 1;
    }
  }

  static void expect_clean(const Outcome& outcome) {
    EXPECT_FALSE(env()->ExceptionCheck());
    EXPECT_EQ(outcome.locals, 0);
  }

  static heapbridge_status failure() {
    return std::get<Fault>(GetParam()) == Fault::kAllocation ? HEAPBRIDGE_OUT_OF_MEMORY
                                                             : HEAPBRIDGE_JAVA_FAILURE;
  }
};

std::string name_of(const testing::TestParamInfo<FaultTest::ParamType>& info) {
  const auto [fault, schedule] = info.param;
  const std::string where = fault == Fault::kAllocation       ? "Allocation"
                            : fault == Fault::kBeforeJavaCall ? "BeforeJavaCall"
                                                              : "AfterJavaCall";
  return where + (schedule == Schedule::kOnce ? "Once" : "FromThen");
}

INSTANTIATE_TEST_SUITE_P(Faults, FaultTest,
                         testing::Combine(testing::Values(Fault::kBeforeJavaCall, Fault::kAfterJavaCall,
                                                          Fault::kAllocation),
                                          testing::Values(Schedule::kOnce, Schedule::kFromThen)),
                         name_of);

TEST_P(FaultTest, ARoundLosesNothingSaysSoAndIsExactNextTime) {
  const std::int64_t chances = for_every_n([](const Plan& plan) {
    World world(live_and_dead_clusters());  // A new bridge has no buffers to reuse.
    heapbridge_status status = HEAPBRIDGE_OK;
    const Outcome outcome = under(plan, [&] { status = world.round(); });
    expect_clean(outcome);
    const bool reported = world.bridge().statistics().failures > 0;
    EXPECT_TRUE(reported || is_harmless(outcome));
    if (status == HEAPBRIDGE_OK) {
      EXPECT_TRUE(world.was_exact());
    } else {
      EXPECT_EQ(status, failure()) << heapbridge_last_error();
      EXPECT_TRUE(reported);
      EXPECT_EQ(std::ranges::count(world.keep(), 1), world.keep().size());
      EXPECT_TRUE(world.lost_nothing());
    }
    EXPECT_TRUE(world.next_round_is_exact());

    // Whatever the failure left behind must not keep the survivors alive either.
    java::clear_roots();
    EXPECT_EQ(world.round(), HEAPBRIDGE_OK);
    EXPECT_EQ(std::ranges::count(world.keep(), 1), 0);
    return outcome;
  });
  EXPECT_GT(chances, 10);
}

// The host keeps everything after a failed round, and may store any of it in a root of its own.
TEST_P(FaultTest, AFailedRoundRootsItsSurvivorsAgain) {
  const std::int64_t chances = for_every_n([](const Plan& plan) {
    World world(live_and_dead_clusters());
    const Outcome outcome = under(plan, [&] { (void)world.round(); });
    java::clear_roots();
    EXPECT_TRUE(world.lost_nothing());
    return outcome;
  });
  EXPECT_GT(chances, 10);
}

TEST_P(FaultTest, CreatingABridgeLeavesNothingBehind) {
  const std::int64_t chances = for_every_n([](const Plan& plan) {
    heapbridge_status status = HEAPBRIDGE_OK;
    const Outcome outcome = under(plan, [&] {
      heapbridge_bridge* bridge = nullptr;
      status = heapbridge_create(env(), &bridge);
      if (status == HEAPBRIDGE_OK) heapbridge_destroy(bridge, env());
    });
    expect_clean(outcome);
    EXPECT_TRUE(status != HEAPBRIDGE_OK || is_harmless(outcome));
    EXPECT_EQ(outcome.globals, 0);
    EXPECT_EQ(outcome.weak_globals, 0);
    return outcome;
  });
  EXPECT_GT(chances, 1);
}

TEST_P(FaultTest, CreatingAPeerLeavesNothingBehind) {
  const std::int64_t chances = for_every_n([](const Plan& plan) {
    const Bridge bridge;
    jobject object = java::new_node(7);
    const java::Watch watch(object);
    heapbridge_status status = HEAPBRIDGE_OK;
    const Outcome outcome = under(plan, [&] {
      heapbridge_peer peer = 0;
      status = heapbridge_peer_create(bridge.get(), env(), object, HEAPBRIDGE_HOLDER, &peer);
    });
    env()->DeleteLocalRef(object);
    expect_clean(outcome);
    const bool made = outcome.faults == 0;
    EXPECT_EQ(status, made ? HEAPBRIDGE_OK : failure());
    EXPECT_EQ(bridge.statistics().slots, made ? 1 : 0);
    EXPECT_EQ(outcome.weak_globals, made ? 1 : 0);
    EXPECT_EQ(watch.survives_collection(), made);
    EXPECT_EQ(bridge.id_of(bridge.adopt(java::new_node(8), HEAPBRIDGE_HOLDER)), 8);
    return outcome;
  });
  EXPECT_GT(chances, 0);
}

}  // namespace
}  // namespace heapbridge::test
