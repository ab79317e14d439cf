// A rescue decides that it is needed, and then stalls while its round ends. The model cannot reach this,
// since a rescue is one step there.
#include <gtest/gtest.h>

#include <functional>

#include "round/peers.h"
#include "round/rounds.h"
#include "simulated_host.h"
#include "simulated_java.h"

namespace heapbridge::test {
namespace {

class LateRescue : public testing::Test, round::Rounds::Executor {
 protected:
  // Leaves a holder that only .NET reaches, with a pin that came after its round.
  void rescue_late(const std::function<void()>& meanwhile) {
    host.alive = only(0);
    host.objects[0].peer = peer;
    host.collect(rounds, 2, round::RoundKind::kDeferred, {});
    drain();
    host.roots = only(0);
    host.collect(rounds, 2, round::RoundKind::kDeferred, {});
    ASSERT_TRUE(round::needs_rescue(slots.of(peer)));

    SimulatedJava::View stalling(java);
    stalling.before_pin = [&] {
      drain();
      meanwhile();
    };
    round::rescue(stalling, slots.of(peer), statistics);
  }

  void wake() noexcept override {}
  void drain() noexcept override { rounds.catch_up(view); }

  round::Statistics statistics;
  round::SlotTable slots{statistics, kMaxObjects};
  round::Rounds rounds{slots, statistics, *this};
  SimulatedJava java;
  SimulatedJava::View view{java};
  SimulatedHost host;
  round::Handle peer = java.add_peer(slots, round::Kind::kHolder);
};

TEST_F(LateRescue, DoesNotOutliveAnExactRound) {
  rescue_late([] {});
  host.roots = 0;
  host.collect(rounds, 2, round::RoundKind::kExact, {});
  EXPECT_EQ(host.alive, 0);
}

TEST_F(LateRescue, DoesNotOutliveADispose) {
  rescue_late([&] { round::dispose(view, slots, peer); });
  java.collect();
  EXPECT_EQ(java.alive.get(), 0);
}

}  // namespace
}  // namespace heapbridge::test
