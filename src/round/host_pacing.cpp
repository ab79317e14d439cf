#include "round/host_pacing.h"

#include <algorithm>
#include <utility>

namespace heapbridge::round {
namespace {

constexpr std::int64_t kLargestFloor = std::int64_t{32} << 20;
// Small peers weigh little, but each lengthens the pauses of both collectors while it waits.
constexpr std::int64_t kFewestPeers = 15'000;
constexpr std::int64_t kGoalLifetime = 4;  // In full collections.
constexpr std::int64_t kLongestLookInterval = 256;

std::int64_t up_to_java(const Retention& retention) {
  return retention.undecided + retention.proven;
}

std::int64_t retained(const Retention& retention) {
  return up_to_java(retention) + retention.weakly_held;
}

}  // namespace

HostPacing::HostPacing(std::int64_t heap_limit)
    : limit_(heap_limit), floor_(std::min(kLargestFloor, heap_limit / 8)) {}

HostPacing::Step HostPacing::next(const Retention& now, HeapBytes heap) {
  const Step taken = std::exchange(last_step_, Step::kNone);
  learn(taken, now);
  set_heap_goal(now, heap);

  // Java's verdicts can stall for good: on pins, on young mirror arrays, or behind dead wrappers.
  const bool java_did_not_help =
      taken == Step::kCollectJava && after_java_ > std::max(2 * floor_, 4 * after_exact_);
  const bool host_refused = taken == Step::kCollectHost && now.full_collections == last_.full_collections;
  if (java_did_not_help || now.weakly_held > threshold(after_exact_)) {
    last_step_ = Step::kExactRound;
  } else if (up_to_java(now) > threshold(after_java_)) {
    last_step_ = Step::kCollectJava;
  } else if (now.freed - after_host_ > std::max(floor_ / 32, heap.after_full_collection / 4) ||
             (heap.now > heap_goal_ && !host_refused && heap.now > heap.after_full_collection + floor_)) {
    last_step_ = Step::kCollectHost;
  } else if (now.undecided_peers > std::max(kFewestPeers, 2 * peers_after_hastening_)) {
    last_step_ = Step::kHastenJava;
  } else if (is_due_for_a_second_look(now)) {
    last_step_ = now.weakly_held > now.undecided ? Step::kExactRound : Step::kCollectJava;
  }
  last_ = now;
  return last_step_;
}

void HostPacing::learn(Step taken, const Retention& now) {
  // What joined a round while Java was collecting has had no chance to die, and must not pass for alive.
  if (taken == Step::kCollectJava) {
    after_java_ = std::max<std::int64_t>(0, up_to_java(last_) - (now.ever_freed - last_.ever_freed));
  }
  if (taken == Step::kCollectHost) after_host_ = now.freed;
  if (now.exact_collections != last_.exact_collections) {
    after_java_ = after_exact_ = now.proven;
  } else if (taken == Step::kExactRound) {
    after_java_ = after_exact_ = retained(now);  // It failed, and repeating it at once would not help.
  }
  // A drop with no deaths may only mean that a collection caught the program using the objects.
  const auto lower = [&](std::int64_t& known_alive, std::int64_t current) {
    const std::int64_t doubt = now.full_collections != last_.full_collections ? known_alive / 8 : 0;
    known_alive =
        std::min(known_alive, std::max(current, known_alive - (now.ever_freed - last_.ever_freed) - doubt));
  };
  lower(after_java_, up_to_java(now));
  lower(after_exact_, retained(now));
  after_host_ = std::min(after_host_, now.freed);
  if (taken == Step::kHastenJava) peers_after_hastening_ = now.undecided_peers;
  if (now.ever_freed != last_.ever_freed) {
    peers_after_hastening_ = std::min(peers_after_hastening_, now.undecided_peers);
  }
}

// The host takes candidates for survivors, and raises its budgets to match. Each of its full collections
// would then find more than the last, so while candidates come in bulk, we set the pace of those ourselves.
void HostPacing::set_heap_goal(const Retention& now, HeapBytes heap) {
  const bool in_doubt = up_to_java(now) > threshold(after_java_) || now.weakly_held > threshold(after_exact_);
  if (in_doubt || now.freed > floor_ / 2) goal_expiry_ = now.full_collections + kGoalLifetime;
  const std::int64_t excess = retained(now) + now.freed - std::max(after_java_, after_exact_);
  const std::int64_t live = std::max<std::int64_t>(0, heap.after_full_collection - excess);
  heap_goal_ = now.full_collections < goal_expiry_ ? 2 * (live + floor_) : kNoGoal;
}

// What was alive may have died without growing. That matters once it is a large share of the limit.
bool HostPacing::is_due_for_a_second_look(const Retention& now) {
  if (retained(now) < limit_ / 8) {
    look_interval_ = 1;
    last_look_ = now.full_collections;
  }
  if (now.proven != 0 || now.full_collections - last_look_ <= look_interval_) return false;
  last_look_ = now.full_collections;
  look_interval_ = std::min(4 * look_interval_, kLongestLookInterval);
  return true;
}

}  // namespace heapbridge::round
