// Follows the armed plan: says which chances become faults, and keeps the outcome.
#pragma once

#include <cstddef>
#include <cstdint>

#include "faults.h"

namespace heapbridge::faults {

// Whether a plan is armed, and covers this thread's Java calls.
bool watches_this_thread();

// Counts a chance for `fault` in `function`, and returns whether to take it.
bool strikes(Fault fault, const char* function, bool can_keep_failing);
bool strikes_allocation(std::size_t size);

void count(std::int64_t Outcome::* counter, std::int64_t change);

}  // namespace heapbridge::faults
