#include "refs/limit.h"

#include <algorithm>
#include <limits>

namespace heapbridge::refs {
namespace {

constexpr std::int64_t kCollecting = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t kLeastStep = 16;

}  // namespace

bool Limit::claim_collection(std::int64_t count) noexcept {
  std::int64_t next = next_.load(std::memory_order_relaxed);
  if (next == kCollecting) return false;
  if (count >= next) return next_.compare_exchange_strong(next, kCollecting);
  // What made us back off has gone.
  if (count < threshold_ / 2 && next != threshold_) next_.compare_exchange_strong(next, threshold_);
  return false;
}

void Limit::after_collection(std::int64_t before, std::int64_t after) noexcept {
  const std::int64_t least = std::max(most_ / 20, kLeastStep);
  const bool was_futile = before - after < least / 2;
  step_ = was_futile ? std::clamp(2 * step_, least, std::max(after, least)) : least;
  next_.store(std::max(threshold_, after + step_));
}

}  // namespace heapbridge::refs
