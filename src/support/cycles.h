#pragma once

#include <chrono>
#include <cstdint>

namespace heapbridge {

// A counter that is cheap enough to read on every call into Java, as the system clock is not. It may jump
// when a thread changes processor, so use it only for work that can be done early or often.
inline std::uint64_t read_cycles() noexcept {
#if defined(__x86_64__) || defined(__i386__)
  return __builtin_ia32_rdtsc();
#else
  return static_cast<std::uint64_t>(
      std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count());
#endif
}

// Roughly: processors run that counter at between 2 and 5 GHz.
constexpr std::uint64_t to_cycles(std::chrono::nanoseconds time) {
#if defined(__x86_64__) || defined(__i386__)
  time = time * 5 / 2;
#endif
  return static_cast<std::uint64_t>(time.count());
}

}  // namespace heapbridge
