#include "analyzer/ledger/holdings.h"

namespace heapbridge::analyzer {

HoldingId Holdings::find_by_hash(std::uint32_t hash) const {
  const auto found = by_hash_.find(hash);
  return found == by_hash_.end() ? 0 : found->second;
}

HoldingId Holdings::add() {
  if (free_.empty()) {
    all_.emplace_back();
    return static_cast<HoldingId>(all_.size() - 1);
  }
  const HoldingId id = free_.back();
  free_.pop_back();
  all_[id] = {};
  return id;
}

HoldingId Holdings::attach(HoldingId id, Table table, std::uint64_t handle) {
  const HoldingId previous = std::exchange(by_handle_[static_cast<std::size_t>(table)][handle], id);
  ++all_[id].handles_in(table);
  all_[id].handle = handle;
  if (previous != 0) --all_[previous].handles_in(table);
  return previous;
}

HoldingId Holdings::detach(Table table, std::uint64_t handle) {
  auto& handles = by_handle_[static_cast<std::size_t>(table)];
  const auto found = handles.find(handle);
  if (found == handles.end()) return 0;
  const HoldingId id = found->second;
  handles.erase(found);
  --all_[id].handles_in(table);
  return id;
}

void Holdings::remove(HoldingId id) {
  Holding& holding = all_[id];
  if (holding.has_hash) {
    const auto found = by_hash_.find(holding.hash);
    if (found != by_hash_.end() && found->second == id) by_hash_.erase(found);
  }
  leave_family(holding);
  free_.push_back(id);
}

HoldingId Holdings::set_hash(HoldingId id, std::uint32_t hash) {
  all_[id].hash = hash;
  all_[id].has_hash = true;
  const HoldingId other = std::exchange(by_hash_[hash], id);
  if (other == 0 || other == id) return 0;
  all_[id].shares_hash = all_[other].shares_hash = true;
  return other;
}

void Holdings::relate(HoldingId added, HoldingId existing, Kinship kinship) {
  Holding& first = all_[existing];
  Holding& second = all_[added];
  if (kinship == Kinship::kCertain) second.object = first.object;
  if (first.family == 0) ++families_[first.family = first.object].members;
  ++families_[first.family].members;
  leave_family(second);
  second.family = first.family;
}

void Holdings::leave_family(Holding& holding) {
  if (holding.family != 0 && --families_[holding.family].members == 0) families_.erase(holding.family);
  holding.family = 0;
}

void Holdings::note_peer_gone(const Holding& holding) {
  if (holding.family != 0) families_[holding.family].peer_is_gone = true;
}

bool Holdings::outlived_peer(const Holding& holding) const {
  return holding.is_abandoned ||
         (holding.family != 0 && !holding.is_peer && families_.at(holding.family).peer_is_gone);
}

}  // namespace heapbridge::analyzer
