#include "refs/limit.h"

#include <algorithm>

namespace heapbridge::refs {

Limit::Limit(std::int64_t most)
    : most_(most),
      threshold_(most - most / 10),
      least_step_(std::max<std::int64_t>(most / 20, 16)),
      next_(threshold_) {}

// The excess over the threshold may double, so a heap that is all alive costs a logarithmic number of
// collections.
std::int64_t Limit::next_after(std::int64_t count) const {
  return std::max(threshold_, count + std::max(least_step_, count - threshold_));
}

bool Limit::claim_collection(std::int64_t count) noexcept {
  std::int64_t next = next_.load(std::memory_order_relaxed);
  if (count >= next) return next_.compare_exchange_strong(next, count + least_step_);
  // The back-off shrinks with the count, however the references went.
  if (const std::int64_t sooner = next_after(count); sooner < next)
    next_.compare_exchange_strong(next, sooner);
  return false;
}

}  // namespace heapbridge::refs
