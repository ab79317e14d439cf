#pragma once

#include <cstddef>
#include <string>

#include "scenario.h"

namespace heapbridge::test {

struct SearchResult {
  std::size_t states = 0;
  std::string counterexample;  // The broken promise, and the actions that led to it. Empty if there is none.
};

// Visits every state that the scenario can reach. The round code cannot be copied, so each state is reached
// by playing its actions afresh.
SearchResult search(const Scenario& scenario);

}  // namespace heapbridge::test
