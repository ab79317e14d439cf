// Which peers each .NET collection must look at.
//
// A peer's object is held in its slot, not in a GC handle: every handle costs time in each search for weak
// doors, and some in each young collection, while an old peer here costs nothing until its generation is
// collected. In return, we have to report these references to the collector ourselves.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "hosts/coreclr/shim.h"
#include "round/rounds.h"
#include "round/slot_table.h"

namespace heapbridge::coreclr {

// Null until managed code has stored the object, and again once the object is gone.
inline Object*& object_in(round::Slot& slot) {
  return reinterpret_cast<Object*&>(slot.host_object);
}

class PeerGenerations {
 public:
  explicit PeerGenerations(const round::SlotTable& slots) : slots_(slots) {}

  void add(round::SlotIndex index) { peers_.push_back(index); }

  // A collection begins, of this generation and the younger ones.
  void condemn(int generation);
  [[nodiscard]] std::span<const round::SlotIndex> condemned() const {
    return std::span(peers_).subspan(first_condemned_);
  }
  // Reports the condemned peers' references, and passes those that are gone to `rounds`. Returns how many.
  std::size_t scan(const WeakScan& scan, round::Rounds& rounds) noexcept;
  // Files the survivors under the generations that the collector has put them in.
  void sort(Interface* heap) noexcept;

 private:
  const round::SlotTable& slots_;
  std::vector<round::SlotIndex> peers_;  // Oldest generation first; otherwise in order of creation.
  std::array<std::size_t, round::kOldestGeneration + 1> first_{};  // Of each generation.
  std::size_t first_condemned_ = 0;
  int unsorted_generation_ = -1;
};

}  // namespace heapbridge::coreclr
