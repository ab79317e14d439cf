#include "round/census.h"

#include <algorithm>

namespace heapbridge::round {
namespace {

bool stands_through(const Slot& slot, int generation) {
  return slot.stands_until > generation;
}

}  // namespace

void Census::survey(HostHeap& heap, Decision& decision) {
  decision.anchored.clear();
  decision.departing.clear();
  decision.pins.clear();
  decision.keep.clear();
  decision.weakly_held_bytes = 0;
  joining_.clear();

  find_ending(heap, decision.generation);
  const std::int64_t walk_ns = statistics_.get(&Counters::walk_ns);
  take_graph(heap, decision);
  decision.walk_time = std::chrono::nanoseconds(statistics_.get(&Counters::walk_ns) - walk_ns);
  if (!decision.exact && !holders_.empty()) anchor(heap, decision);
  for (graph::NodeId node = 0; node < decision.peers.size(); ++node) {
    if (decision.peers[node] == kNoHandle) continue;
    if (decision.anchored.empty() || decision.anchored[node] == 0) joining_.push_back(decision.peers[node]);
  }

  decision.departing.reserve(ending_.size());
  decision.pins.reserve(ending_.size() + joining_.size());
  if (const std::size_t needed = young_members_.size() + joining_.size();
      decision.generation == 0 && needed > young_members_.capacity()) {
    young_members_.reserve(2 * needed);
  }
}

void Census::find_ending(HostHeap& heap, int generation) {
  ending_.clear();
  if (generation == kOldestGeneration) {
    for (const SlotIndex index : heap.peers()) {
      if (slots_[index].stands_until != 0) ending_.push_back(slots_.handle_at(index));
    }
  } else if (generation > 0) {
    // Not from heap.peers(): a collector may have moved a member up two generations at once. Such a member
    // counts as marked, and so departs, but its round must still end as a whole.
    for (const Handle member : young_members_) {
      const Stamp stamp = slots_.of(member).stamp();
      if (stamp.matches(member) && !stamp.has(Stamp::kGone)) ending_.push_back(member);
    }
  }
}

void Census::take_graph(HostHeap& heap, Decision& decision) {
  const TimeScope timer(statistics_, &Counters::walk_ns);
  holders_.clear();
  wrappers_.clear();
  for (const SlotIndex index : heap.peers()) {
    const Slot& slot = slots_[index];
    const Stamp stamp = slot.stamp();
    // A disposed peer is a plain object, except that its mirror stands for as long as its round does.
    const bool counts =
        stamp.is_live_peer() || (!stamp.has(Stamp::kFreed) && stands_through(slot, decision.generation));
    if (!counts || heap.is_marked(index)) continue;
    (stamp.kind() == Kind::kHolder ? holders_ : wrappers_).push_back(index);
  }

  heap.walk(holders_, decision.walk);
  decision.peers.assign(decision.walk.sizes.size(), kNoHandle);
  if (holders_.empty()) return;
  std::ranges::transform(holders_, decision.peers.begin(),
                         [&](SlotIndex index) { return slots_.handle_at(index); });
  for (const SlotIndex index : wrappers_) {
    const graph::NodeId node = heap.node_of(index);
    if (node != graph::kNoNode) decision.peers[node] = slots_.handle_at(index);
  }
  statistics_.add(&Counters::walked_objects, decision.peers.size());
}

void Census::anchor(HostHeap& heap, Decision& decision) {
  const graph::Graph graph = decision.walk.graph();
  decision.anchored.assign(graph.size(), 0);

  // The members of a standing round are roots: no mirror of theirs leads to what they have gained since.
  pending_.clear();
  for (graph::NodeId node = 0; node < graph.size(); ++node) {
    const Handle peer = decision.peers[node];
    if (peer != kNoHandle && stands_through(slots_.of(peer), decision.generation)) pending_.push_back(node);
  }
  graph::flag_reachable(graph, pending_, decision.anchored);
  // Finding weak doors means visiting every handle, which is wasted if no holder is left to decide.
  if (std::ranges::count(std::span(decision.anchored).first(holders_.size()), 0) == 0) return;

  heap.find_weak_targets(pending_);
  if (pending_.empty()) return;
  const std::int64_t standing_bytes = decision.bytes_of(decision.anchored);
  graph::flag_reachable(graph, pending_, decision.anchored);
  decision.weakly_held_bytes = decision.bytes_of(decision.anchored) - standing_bytes;
}

void Census::commit(Decision& decision) noexcept {
  if (++last_number_ == kUnclaimed) ++last_number_;
  decision.number = last_number_;

  // A rescue that raced the end of an earlier round may have left a pin on one that joins, too.
  const auto take_pin = [&](Slot& slot) {
    if (slot.pin.load() == nullptr) return;
    if (jobject pin = slot.pin.exchange(nullptr); pin != nullptr) decision.pins.push_back(pin);
  };
  for (const Handle member : ending_) {
    take_pin(slots_.of(member));
    slots_.of(member).stands_until = 0;
  }
  for (const Handle member : joining_) take_pin(slots_.of(member));
  if (decision.generation > 0) young_members_.clear();

  if (!decision.exact) {
    const int stands_until = std::min(decision.generation + 1, kOldestGeneration);
    for (const Handle member : joining_) {
      Slot& slot = slots_.of(member);
      slot.stands_until = static_cast<std::uint8_t>(stands_until);
      slot.claim.store(decision.number, std::memory_order_release);
    }
    if (decision.generation == 0)
      young_members_.insert(young_members_.end(), joining_.begin(), joining_.end());
  }

  for (const Handle member : ending_) {
    Slot& slot = slots_.of(member);
    if (slot.stands_until != 0) continue;
    slot.claim.store(decision.number, std::memory_order_release);
    decision.departing.push_back(member);
  }
}

}  // namespace heapbridge::round
