#pragma once

#include <cstdint>

#include "round/rounds.h"

namespace heapbridge::round {

// Keeps the host's memory bounded when Java, which cannot see it, has no reason to collect.
//
// Each threshold is a multiple of what the last attempt left alive. So a program whose peers really are
// alive pays for a number of collections that grows only with the logarithm of their size.
class HostPacing {
 public:
  enum class Step : std::uint8_t {
    kNone,
    kCollectJava,  // In the background.
    kCollectHost,  // In full, with a deferred round.
    kExactRound,
  };

  explicit HostPacing(std::int64_t heap_limit);

  // The caller takes the step, and asks again.
  Step next(const Retention& now, std::int64_t heap_bytes);
  // Whether it also wants to be asked as the host's heap grows.
  [[nodiscard]] bool watches_growth() const { return least_heap_ != kNotWatching; }

 private:
  static constexpr std::int64_t kNotWatching = -1;

  void watch_growth(Step taken, const Retention& now, std::int64_t heap_bytes);
  bool is_due_for_a_second_look(const Retention& now, std::int64_t retained);

  std::int64_t limit_;
  std::int64_t floor_;  // Less than this is never worth a collection.
  Step last_step_ = Step::kNone;
  std::int64_t after_java_ = 0;
  std::int64_t after_exact_ = 0;
  std::int64_t after_host_ = 0;
  std::int64_t least_heap_ = kNotWatching;  // Since the last collection of ours that had much to decide.
  std::int64_t last_held_ = 0;
  std::int64_t exact_collections_ = 0;
  std::int64_t last_look_ = 0;  // In full host collections.
  std::int64_t look_interval_ = 1;
};

}  // namespace heapbridge::round
