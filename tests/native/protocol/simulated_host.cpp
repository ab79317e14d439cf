#include "simulated_host.h"

#include <algorithm>
#include <cstdlib>

namespace heapbridge::test {

ObjectSet SimulatedHost::reachable_from(ObjectSet set) const {
  return closure(set, [&](unsigned object) { return objects.at(object).fields; });
}

void SimulatedHost::collect(round::Rounds& rounds, int generation, round::RoundKind kind, Ageing ageing) {
  ObjectSet condemned = 0;
  condemned_peers_.clear();
  for_each(alive, [&](unsigned object) {
    if (objects.at(object).generation > generation) return;
    condemned |= only(object);
    if (objects.at(object).peer != round::kNoHandle)
      condemned_peers_.push_back(round::index_of(objects.at(object).peer));
  });
  marked_ = reachable_from(roots | (alive & ~condemned));

  rounds.decide(*this, generation, kind);

  for_each(condemned, [&](unsigned id) {
    Object& object = objects.at(id);
    if (!contains(marked_, id)) {
      if (object.peer != round::kNoHandle) rounds.note_gone(round::index_of(object.peer));
      object = {};
    } else if (!contains(ageing.stay, id)) {
      object.generation =
          std::min(object.generation + (contains(ageing.skip, id) ? 2 : 1), round::kOldestGeneration);
    }
  });
  alive &= marked_;
  weak &= alive;
  rounds.end_collection();
}

void SimulatedHost::walk(std::span<const round::SlotIndex> holders, round::Walk& walk) {
  nodes_.clear();
  walked = 0;
  const auto add = [&](unsigned object) {
    if (!contains(walked, object)) nodes_.push_back(object);
    walked |= only(object);
  };
  for (const round::SlotIndex holder : holders) add(object_of(holder));
  walk.first_edge.assign(1, 0);
  walk.edges.clear();
  for (std::size_t node = 0; node < nodes_.size(); ++node) {  // NOLINT(modernize-loop-convert): it grows
    for_each(objects.at(nodes_[node]).fields & ~marked_, [&](unsigned target) {
      add(target);
      walk.edges.push_back(node_of_object(target));
    });
    walk.first_edge.push_back(static_cast<std::uint32_t>(walk.edges.size()));
  }
  walk.sizes.assign(nodes_.size(), 24);
}

void SimulatedHost::find_weak_targets(std::vector<graph::NodeId>& nodes) {
  for_each(weak & walked, [&](unsigned object) { nodes.push_back(node_of_object(object)); });
}

void SimulatedHost::keep(std::span<const std::uint8_t> flags) noexcept {
  for (std::size_t node = 0; node < nodes_.size(); ++node) {
    if (flags.empty() || flags[node] != 0) marked_ |= only(nodes_[node]);
  }
}

void SimulatedHost::keep_all_holders() noexcept {
  std::abort();  // Nothing fails in these simulations, so no round may.
}

unsigned SimulatedHost::object_of(round::SlotIndex peer) const {
  const auto* found = std::ranges::find_if(objects, [&](const Object& object) {
    return object.peer != round::kNoHandle && round::index_of(object.peer) == peer;
  });
  return static_cast<unsigned>(found - objects.begin());
}

graph::NodeId SimulatedHost::node_of_object(unsigned object) const {
  if (!contains(walked, object)) return graph::kNoNode;
  return static_cast<graph::NodeId>(std::ranges::find(nodes_, object) - nodes_.begin());
}

}  // namespace heapbridge::test
