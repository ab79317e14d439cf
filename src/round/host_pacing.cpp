#include "round/host_pacing.h"

#include <algorithm>
#include <utility>

namespace heapbridge::round {
namespace {

constexpr std::int64_t kLargestFloor = std::int64_t{32} << 20;
constexpr std::int64_t kLongestLookInterval = 256;

}  // namespace

HostPacing::HostPacing(std::int64_t heap_limit)
    : limit_(heap_limit), floor_(std::min(kLargestFloor, heap_limit / 8)) {}

HostPacing::Step HostPacing::next(const Retention& now, std::int64_t heap_bytes) {
  const std::int64_t in_java = now.undecided + now.proven;
  const std::int64_t retained = in_java + now.weakly_held;
  const Step taken = std::exchange(last_step_, Step::kNone);

  if (taken == Step::kCollectJava) after_java_ = in_java;
  if (taken == Step::kCollectHost) after_host_ = now.freed;
  // A failed exact round proves nothing, but repeating it at once would not help either.
  if (taken == Step::kExactRound || exact_collections_ != now.exact_collections) {
    after_java_ = after_exact_ = retained;
    exact_collections_ = now.exact_collections;
  }
  after_java_ = std::min(after_java_, in_java);
  after_exact_ = std::min(after_exact_, retained);
  after_host_ = std::min(after_host_, now.freed);
  watch_growth(taken, now, heap_bytes);

  // Java's verdicts can stall for good: on pins, on young mirror arrays, or behind dead wrappers.
  const bool java_did_not_help =
      taken == Step::kCollectJava && retained > std::max(2 * floor_, 4 * after_exact_);
  if (java_did_not_help || now.weakly_held > std::max(floor_, 2 * after_exact_)) {
    last_step_ = Step::kExactRound;
  } else if (now.freed - after_host_ > std::max(floor_ / 2, heap_bytes / 4) ||
             (watches_growth() && heap_bytes > 2 * (least_heap_ + floor_))) {
    last_step_ = Step::kCollectHost;
  } else if (in_java > std::max(floor_, 2 * after_java_)) {
    last_step_ = Step::kCollectJava;
  } else if (is_due_for_a_second_look(now, retained)) {
    last_step_ = now.weakly_held > now.undecided ? Step::kExactRound : Step::kCollectJava;
  }
  return last_step_;
}

// The host takes candidates for survivors, and raises its budgets to match. Each collection would then find
// more than the last, so while they keep dying in bulk, we set the pace of its full collections ourselves.
void HostPacing::watch_growth(Step taken, const Retention& now, std::int64_t heap_bytes) {
  const std::int64_t held = now.undecided + now.proven + now.weakly_held + now.freed;
  const std::int64_t held_before = std::exchange(last_held_, held);
  if (taken == Step::kCollectHost || taken == Step::kExactRound) {
    least_heap_ = std::max(held, held_before) - after_java_ > floor_ / 2 ? heap_bytes : kNotWatching;
  }
  least_heap_ = std::min(least_heap_, heap_bytes);
}

// What was alive may have died without growing. That matters once it is a large share of the limit.
bool HostPacing::is_due_for_a_second_look(const Retention& now, std::int64_t retained) {
  if (retained < limit_ / 8) {
    look_interval_ = 1;
    last_look_ = now.full_collections;
  }
  if (now.proven != 0 || now.full_collections - last_look_ <= look_interval_) return false;
  last_look_ = now.full_collections;
  look_interval_ = std::min(4 * look_interval_, kLongestLookInterval);
  return true;
}

}  // namespace heapbridge::round
