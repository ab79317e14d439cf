// The process's counts of global and weak references, which are kept whether or not anything is logged.
#pragma once

#include <atomic>
#include <cstdint>

namespace heapbridge::refs {

struct Counts {
  std::int32_t global = 0;
  std::int32_t weak = 0;

  [[nodiscard]] std::int64_t total() const { return std::int64_t{global} + weak; }
  friend bool operator==(Counts, Counts) = default;
};

// Both counts share one word, so one atomic operation changes either, or a whole batch of both, and returns
// a pair that really existed.
class alignas(64) Counters {
 public:
  // Returns the counts after the change.
  Counts add(Counts change) noexcept {
    const std::uint64_t amount = pack(change);
    return unpack(word_.fetch_add(amount, std::memory_order_relaxed) + amount);
  }
  [[nodiscard]] Counts read() const noexcept { return unpack(word_.load(std::memory_order_relaxed)); }

 private:
  // A negative global count borrows from the weak one, and unpack() pays that back.
  static constexpr std::uint64_t pack(Counts counts) {
    return (static_cast<std::uint64_t>(counts.weak) << 32) + static_cast<std::uint64_t>(counts.global);
  }
  static constexpr Counts unpack(std::uint64_t word) {
    const auto global = static_cast<std::int32_t>(word);
    return {.global = global,
            .weak = static_cast<std::int32_t>((word - static_cast<std::uint64_t>(global)) >> 32)};
  }

  std::atomic<std::uint64_t> word_{0};
};

inline constinit Counters counters;

}  // namespace heapbridge::refs
