#pragma once

#include <array>
#include <cstddef>
#include <mutex>
#include <string_view>

#include "support/error.h"

namespace heapbridge::round {

// Tells the log what went wrong in a round, since the runtime's ABI has no way to hear of it.
class Reporter {
 public:
  // A failure may repeat for every peer. While this lasts, only the first few causes are printed, once each.
  class RoundScope {
   public:
    explicit RoundScope(Reporter& reporter) : reporter_(reporter) { reporter_.set_in_round(true); }
    RoundScope(const RoundScope&) = delete;
    RoundScope& operator=(const RoundScope&) = delete;
    ~RoundScope() { reporter_.set_in_round(false); }

   private:
    Reporter& reporter_;
  };

  void report(std::string_view cause) noexcept;

  // Returns whether `body` succeeded.
  template <typename Body>
  bool run_or_report(const Body& body) noexcept {
    if (catch_errors(body) == HEAPBRIDGE_OK) return true;
    report(last_error());
    return false;
  }

 private:
  void set_in_round(bool is_in_round) noexcept {
    const std::scoped_lock lock(mutex_);
    is_in_round_ = is_in_round;
    printed_count_ = 0;
  }

  std::mutex mutex_;
  bool is_in_round_ = false;
  std::size_t printed_count_ = 0;
  std::array<std::size_t, 8> printed_{};  // Hashes.
};

}  // namespace heapbridge::round
