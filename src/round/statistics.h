#pragma once

#include <heapbridge/heapbridge.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <mutex>

#include "support/error.h"

namespace heapbridge::round {

// The counters of heapbridge_statistics, safe to use from any thread.
class Statistics {
 public:
  using Counter = std::int64_t heapbridge_statistics::*;
  using Message = std::array<char, 512>;

  template <typename Integer>
  void add(Counter counter, Integer amount) {
    __atomic_fetch_add(at(counter), static_cast<std::int64_t>(amount), __ATOMIC_RELAXED);
  }
  template <typename Integer>
  void subtract(Counter counter, Integer amount) {
    __atomic_fetch_sub(at(counter), static_cast<std::int64_t>(amount), __ATOMIC_RELAXED);
  }
  void set(Counter counter, std::int64_t value) { __atomic_store_n(at(counter), value, __ATOMIC_RELAXED); }
  [[nodiscard]] std::int64_t get(Counter counter) const {
    return __atomic_load_n(at(counter), __ATOMIC_RELAXED);
  }
  [[nodiscard]] heapbridge_statistics read() const;

  // Counts a failed round whose cause is this thread's last error.
  void record_failure() noexcept;
  // Runs `body` where no caller is there to be told of a failure, and returns whether it succeeded.
  // A failure is counted, and the first few are also logged.
  template <typename Body>
  bool run_or_report(const Body& body) noexcept {
    if (catch_errors(body) == HEAPBRIDGE_OK) return true;
    report_failure();
    return false;
  }
  [[nodiscard]] Message last_failure() const;

 private:
  void report_failure() noexcept;
  // For the compiler's atomics: the libc++ of Android's NDK has no std::atomic_ref.
  [[nodiscard]] std::int64_t* at(Counter counter) const { return &(counters_.*counter); }

  alignas(8) mutable heapbridge_statistics counters_{};
  mutable std::mutex failure_mutex_;
  Message last_failure_{};
};

// Adds its lifetime, in nanoseconds, to a counter.
class TimeScope {
 public:
  TimeScope(Statistics& statistics, Statistics::Counter counter)
      : statistics_(statistics), counter_(counter) {}
  TimeScope(const TimeScope&) = delete;
  TimeScope& operator=(const TimeScope&) = delete;
  ~TimeScope() {
    statistics_.add(counter_, std::chrono::nanoseconds(std::chrono::steady_clock::now() - start_).count());
  }

 private:
  Statistics& statistics_;
  Statistics::Counter counter_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

using Counters = heapbridge_statistics;

}  // namespace heapbridge::round
