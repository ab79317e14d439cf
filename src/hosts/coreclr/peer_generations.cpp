#include "hosts/coreclr/peer_generations.h"

#include <algorithm>

namespace heapbridge::coreclr {

void PeerGenerations::condemn(int generation) {
  const auto oldest = static_cast<std::size_t>(generation);
  first_condemned_ = first_.at(oldest);
  // Until they are sorted, they all count as young, which is always safe.
  std::fill_n(first_.begin(), oldest, first_condemned_);
  unsorted_generation_ = generation;
}

std::size_t PeerGenerations::scan(const WeakScan& scan, round::Rounds& rounds) noexcept {
  const auto first = peers_.begin() + static_cast<std::ptrdiff_t>(first_condemned_);
  const auto is_gone = [&](round::SlotIndex index) {
    round::Slot& slot = slots_[index];
    if (object_in(slot) != nullptr) {
      scan(&object_in(slot));
      if (object_in(slot) != nullptr) return false;
    } else if (!slot.stamp().has(round::Stamp::kDisposed)) {
      return false;  // Still being made, rather than abandoned.
    }
    rounds.note_gone(index);
    return true;
  };
  const std::size_t before = peers_.size();
  peers_.erase(std::remove_if(first, peers_.end(), is_gone), peers_.end());
  return before - peers_.size();
}

void PeerGenerations::sort(Interface* heap) noexcept {
  if (unsorted_generation_ < 0) return;
  auto first = peers_.begin() + static_cast<std::ptrdiff_t>(first_condemned_);
  // Survivors of generation 0 that skip generation 1 stay filed under it, behind those that were there.
  const auto oldest = static_cast<unsigned>(unsorted_generation_ == 0 ? 1 : round::kOldestGeneration);
  for (unsigned generation = oldest; generation > 0; --generation) {
    // Stable, since the order of holders decides the order of their rings. It copes with having no memory.
    first = std::stable_partition(first, peers_.end(), [&](round::SlotIndex index) {
      Object* object = object_in(slots_[index]);
      return object != nullptr && heap::WhichGeneration::call(heap, object) >= generation;
    });
    first_[generation - 1] = static_cast<std::size_t>(first - peers_.begin());
  }
  unsorted_generation_ = -1;
}

}  // namespace heapbridge::coreclr
