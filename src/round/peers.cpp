#include "round/peers.h"

#include "round/life_story.h"
#include "support/error.h"

namespace heapbridge::round {
namespace {

void drop_pin(JavaHeap& java, Slot& slot) {
  if (jobject pin = slot.pin.exchange(nullptr); pin != nullptr) java.delete_pin(pin);
}

// Then it is in no round, and can join none. The fate must be read first for that to hold.
bool is_disposed_and_unclaimed(const Slot& slot) {
  return slot.stamp().has(Stamp::kDisposed) && slot.claim.load() == kUnclaimed;
}

}  // namespace

void throw_unusable(const Slot* slot) {
  if (slot == nullptr || !slot->stamp().is_peer()) {
    throw Error(HEAPBRIDGE_PEER_UNKNOWN, "the handle names no peer: it was released, or never made");
  }
  if (slot->stamp().has(Stamp::kDisposed)) throw Error(HEAPBRIDGE_PEER_DISPOSED, "the peer was disposed");
  throw Error(HEAPBRIDGE_PEER_FREED,
              "the peer's Java object was collected, since neither heap could reach it (a finalizer cannot "
              "use a peer that died in a cycle across the heaps)");
}

void rescue(JavaHeap& java, Slot& slot, Statistics& statistics) {
  if (!needs_rescue(slot)) return;
  jobject pin = java.make_pin(slot.weak);
  if (pin == nullptr) throw_unusable(&slot);
  if (jobject none = nullptr; slot.pin.compare_exchange_strong(none, pin)) {
    statistics.add(&Counters::rescues, 1);
  } else {
    java.delete_pin(pin);
  }
  // The round may have ended meanwhile. The next takes a pin that came too late, if the peer can join it.
  if (is_disposed_and_unclaimed(slot)) drop_pin(java, slot);
}

void dispose(JavaHeap& java, const SlotTable& slots, Handle handle) {
  Slot* slot = slots.find(handle);
  if (slot == nullptr || !slot->stamp().is_peer()) throw_unusable(slot);
  if (!slot->stamp().has(Stamp::kDisposed)) note_disposing(*slot);
  slots.seal(*slot, Stamp::kDisposed);
  // Other members may hang on this one's pin and mirror, or on a root that the mirror is about to be written
  // from. Whoever clears the claim sees the fate, and unroots it then.
  if (slot->claim.load() != kUnclaimed) return;
  java.set_root(index_of(handle), nullptr);
  drop_pin(java, *slot);
  count_root_dropped(*slot, Actor::kProgram);
}

void drop_claim(JavaHeap& java, const SlotTable& slots, Handle handle, Claim claim) {
  Slot& slot = slots.of(handle);
  // Take the pin first: once the claim is gone, a new round could begin, and a pin would be that round's.
  jobject pin = slot.pin.load() == nullptr ? nullptr : slot.pin.exchange(nullptr);
  const bool dropped = slot.claim.compare_exchange_strong(claim, kUnclaimed);
  if (jobject none = nullptr; pin != nullptr && (dropped || !slot.pin.compare_exchange_strong(none, pin))) {
    java.delete_pin(pin);
  }
  if (!dropped || !is_disposed_and_unclaimed(slot)) return;
  java.set_root(index_of(handle), nullptr);
  drop_pin(java, slot);
  count_root_dropped(slot, Actor::kBridge);
}

}  // namespace heapbridge::round
