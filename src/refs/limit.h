#pragma once

#include <atomic>
#include <cstdint>

namespace heapbridge::refs {

// Says when the references are near enough to their limit to be worth a collection. dotnet/android collects
// for every new reference above the threshold, and so live-locks when they are all alive.
class Limit {
 public:
  explicit Limit(std::int64_t most);

  [[nodiscard]] std::int64_t most() const { return most_; }
  [[nodiscard]] std::int64_t threshold() const { return threshold_; }

  // If true, the caller must collect and then call after_collection(). A thread that runs on meanwhile is
  // soon told to collect as well, which holds it back without a lock.
  [[nodiscard]] bool claim_collection(std::int64_t count) noexcept;
  void after_collection(std::int64_t survivors) noexcept { next_ = next_after(survivors); }

 private:
  [[nodiscard]] std::int64_t next_after(std::int64_t count) const;

  std::int64_t most_;
  std::int64_t threshold_;
  std::int64_t least_step_;
  std::atomic<std::int64_t> next_;
};

}  // namespace heapbridge::refs
