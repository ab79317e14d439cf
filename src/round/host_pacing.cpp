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

  // Java's verdicts can stall for good: on pins, on young mirror arrays, or behind dead wrappers.
  const bool java_did_not_help =
      taken == Step::kCollectJava && retained > std::max(2 * floor_, 4 * after_exact_);
  if (java_did_not_help || now.weakly_held > std::max(floor_, 2 * after_exact_)) {
    last_step_ = Step::kExactRound;
  } else if (now.freed - after_host_ > std::max(floor_ / 2, heap_bytes / 4)) {
    // The host took these for survivors, and raised its budget to match. Left alone, that would compound.
    last_step_ = Step::kCollectHost;
  } else if (in_java > std::max(floor_, 2 * after_java_)) {
    last_step_ = Step::kCollectJava;
  } else if (is_due_for_a_second_look(now, retained)) {
    last_step_ = now.weakly_held > now.undecided ? Step::kExactRound : Step::kCollectJava;
  }
  return last_step_;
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
