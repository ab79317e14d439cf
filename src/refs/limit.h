#pragma once

#include <atomic>
#include <cstdint>

namespace heapbridge::refs {

// Says when the references are near enough to their limit to be worth a collection. dotnet/android collects
// for every new reference above the threshold, and so live-locks when they are all alive.
class Limit {
 public:
  explicit Limit(std::int64_t most) : most_(most), threshold_(most - most / 10), next_(threshold_) {}

  [[nodiscard]] std::int64_t most() const { return most_; }
  [[nodiscard]] std::int64_t threshold() const { return threshold_; }

  // True for one caller at a time, who must collect and then call after_collection().
  [[nodiscard]] bool claim_collection(std::int64_t count) noexcept;
  void after_collection(std::int64_t before, std::int64_t after) noexcept;

 private:
  std::int64_t most_;
  std::int64_t threshold_;
  std::atomic<std::int64_t> next_;
  std::int64_t step_ = 0;  // The collecting caller's.
};

}  // namespace heapbridge::refs
