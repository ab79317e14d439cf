#include "search.h"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <unordered_set>
#include <vector>

#include "world.h"

namespace heapbridge::test {
namespace {

constexpr std::uint32_t kStart = ~std::uint32_t{0};

struct Transition {
  std::uint32_t from;  // A visited state, or kStart.
  Action action;
};

std::vector<Action> script_for(Transition last, const std::vector<Transition>& visited) {
  std::vector<Action> script;
  for (; last.from != kStart; last = visited[last.from]) script.push_back(last.action);
  std::ranges::reverse(script);
  return script;
}

// A dot is a step of the mirror's thread.
std::string explain(const std::string& violation, const std::vector<Action>& script) {
  std::string text = violation + ", after:";
  for (const Action action : script) text += action.type == Action::kStep ? " ." : "\n  " + action.describe();
  return text;
}

}  // namespace

SearchResult search(const Scenario& scenario) {
  std::unordered_set<std::uint64_t> fingerprints;
  std::vector<Transition> visited;
  // By number of moves, so that each state is first seen with the most moves still to come.
  std::deque<Transition> frontier{{.from = kStart, .action = {Action::kStep}}};
  std::deque<Transition> after_a_move;
  for (int moves = 0; !frontier.empty(); ++moves, frontier.swap(after_a_move)) {
    for (; !frontier.empty(); frontier.pop_front()) {
      const Transition transition = frontier.front();
      const std::vector<Action> script = script_for(transition, visited);
      World world(scenario);
      world.play(script, [&] {
        if (!fingerprints.insert(world.fingerprint()).second) return false;
        const auto state = static_cast<std::uint32_t>(visited.size());
        visited.push_back(transition);
        for (const Action action : world.possible_actions()) {
          if (!action.is_move()) frontier.push_back({state, action});
          if (action.is_move() && moves < scenario.moves) after_a_move.push_back({state, action});
        }
        return true;
      });
      if (!world.violation().empty())
        return {.states = visited.size(), .counterexample = explain(world.violation(), script)};
    }
  }
  return {.states = visited.size(), .counterexample = {}};
}

}  // namespace heapbridge::test
