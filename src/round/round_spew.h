// The GC spew of a round on the slot store. Each function returns at once unless spew is on.
#pragma once

#include <chrono>
#include <span>
#include <string_view>

#include "graph/mirror.h"
#include "refs/spew.h"
#include "round/slot_table.h"
#include "round/statistics.h"

namespace heapbridge::round {

// A ring of holders is one group, and so is a wrapper. An array is a group with no objects.
void spew_mirror(const SlotTable& slots, const graph::Mirror& mirror, std::span<const Handle> peers) noexcept;
// After an exact round.
void spew_verdicts(const SlotTable& slots, const graph::Mirror& mirror,
                   std::span<const Handle> peers) noexcept;

// Prints a round's last line when it is destroyed, if a round was counted meanwhile.
class RoundTrace {
 public:
  RoundTrace(const Statistics& statistics, std::string_view cause, std::span<const Handle> peers,
             std::chrono::nanoseconds walk = {});
  RoundTrace(const RoundTrace&) = delete;
  RoundTrace& operator=(const RoundTrace&) = delete;
  ~RoundTrace();

 private:
  const Statistics* statistics_ = nullptr;  // Null if spew is off.
  refs::RoundReport report_;
  Counters before_;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace heapbridge::round
