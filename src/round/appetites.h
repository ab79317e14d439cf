#pragma once

#include <array>
#include <cstdint>

namespace heapbridge::round {

// Identifies the Java method that a call runs.
using Callee = std::uintptr_t;
inline constexpr Callee kNoCallee = 0;

// The few Java methods that have lately taken a large part of the heap in one call.
class Appetites {
 public:
  struct Appetite {
    Callee callee = kNoCallee;
    std::int64_t bytes = 0;
    std::int64_t eaten = 0;  // By any of them, since room was last made for this one.
  };

  explicit Appetites(std::int64_t large) : large_(large) {}

  // Notes how much the heap grew over a call, and returns how much of a large appetite that showed.
  std::int64_t note(Callee callee, std::int64_t growth, bool java_collected);

  // Null if the method has no large appetite.
  Appetite* find(Callee callee);

  // Has the bit of every method with a large appetite.
  [[nodiscard]] std::uint64_t filter() const;
  static constexpr std::uint64_t filter_bit(Callee callee) {
    return std::uint64_t{1} << (callee * 0x9e3779b97f4a7c15 >> 58);
  }

 private:
  std::int64_t measure(Callee callee, std::int64_t growth, bool java_collected);

  std::int64_t large_;
  std::array<Appetite, 8> known_{};
};

}  // namespace heapbridge::round
