#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <string_view>

#include "support/error.h"

namespace heapbridge::round {

// Tells the log what went wrong in a round, since the runtime's ABI has no way to hear of it.
class Reporter {
 public:
  // A message that keeps coming is printed at its 1st, 2nd, 4th... time, so that it cannot flood logcat.
  void report(std::string_view cause) noexcept;

  // Returns whether `body` succeeded.
  template <typename Body>
  bool run_or_report(const Body& body) noexcept {
    if (catch_errors(body) == HEAPBRIDGE_OK) return true;
    report(last_error());
    return false;
  }

 private:
  struct Recent {
    std::size_t hash = 0;
    std::uint64_t times = 0;
  };

  std::mutex mutex_;
  std::array<Recent, 16> recent_{};
  std::size_t oldest_ = 0;
};

}  // namespace heapbridge::round
