#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "round/rounds.h"

namespace heapbridge::round {

// Keeps the host's memory bounded when Java, which cannot see it, has no reason to collect.
//
// Each threshold is a multiple of what the last attempt left alive. So a program whose peers really are
// alive pays for a number of collections that grows only with the logarithm of their size.
class HostPacing {
 public:
  enum class Step : std::uint8_t {
    kNone,
    kHastenJava,   // Its next young collection.
    kCollectJava,  // In the background.
    kCollectHost,  // In full, with a deferred round.
    kExactRound,
  };
  struct HeapBytes {
    std::int64_t now;
    std::int64_t after_full_collection;
  };
  static constexpr std::int64_t kNoGoal = std::numeric_limits<std::int64_t>::max();

  explicit HostPacing(std::int64_t heap_limit);

  // The caller takes the step, and asks again.
  Step next(const Retention& now, HeapBytes heap);

  // The size of the host's heap at which it wants to be asked again.
  [[nodiscard]] std::int64_t heap_goal() const { return heap_goal_; }
  // Never changes, so any thread may ask.
  [[nodiscard]] std::int64_t floor() const { return floor_; }

 private:
  [[nodiscard]] std::int64_t threshold(std::int64_t known_alive) const {
    return std::max(floor_, 2 * known_alive);
  }
  void learn(Step taken, const Retention& now);
  void set_heap_goal(const Retention& now, HeapBytes heap);
  bool is_due_for_a_second_look(const Retention& now);

  std::int64_t limit_;
  std::int64_t floor_;  // Less than this is never worth a collection.
  Step last_step_ = Step::kNone;
  Retention last_;

  // What was left by the last step of each kind, or less if it has shrunk since.
  std::int64_t after_java_ = 0;
  std::int64_t after_exact_ = 0;
  std::int64_t after_host_ = 0;
  std::int64_t peers_after_hastening_ = 0;

  std::int64_t goal_expiry_ = 0;  // In full host collections.
  std::int64_t heap_goal_ = kNoGoal;

  std::int64_t last_look_ = 0;  // In full host collections.
  std::int64_t look_interval_ = 1;
};

}  // namespace heapbridge::round
