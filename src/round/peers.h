// What the program's threads do to peers. None of it waits for a round or takes a lock of ours.
//
// The caller keeps the peer's host object reachable, so the peer cannot join a round or be released
// meanwhile. It can leave one.
#pragma once

#include "round/java_heap.h"
#include "round/slot_table.h"
#include "round/statistics.h"

namespace heapbridge::round {

[[noreturn]] void throw_unusable(const Slot* slot);

// The slot of a peer that is neither disposed, freed nor released. Throws Error otherwise.
inline Slot& live_slot(const SlotTable& slots, Handle handle) {
  Slot* slot = slots.find(handle);
  if (slot == nullptr || !slot->stamp().is_live_peer()) throw_unusable(slot);
  return *slot;
}

// Even one that has left its round: its root is not back until the mirror's thread has caught up.
inline bool needs_rescue(const Slot& slot) {
  return slot.claim.load() != kUnclaimed && slot.pin.load() == nullptr;
}

// The door by which code gets back to a member of a standing round. Pins its Java object, and so, through
// its mirror, all that it reached when the round was made, until the round is decided again.
void rescue(JavaHeap& java, Slot& slot, Statistics& statistics);

void dispose(JavaHeap& java, const SlotTable& slots, Handle handle);

// The mirror's thread's side of both: the decision `claim`, by which the peer left its round, is carried out.
void drop_claim(JavaHeap& java, const SlotTable& slots, Handle handle, Claim claim);

}  // namespace heapbridge::round
