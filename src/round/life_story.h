// Counts and logs a slot's peer as dotnet/android would its references: a rooted peer is a global reference,
// and an unrooted one is a weak reference. The JNI reference behind both never changes.
#pragma once

#include <jni.h>

#include <cstdint>
#include <string_view>

#include "refs/counters.h"
#include "refs/records.h"
#include "round/handle.h"
#include "round/slot.h"

namespace heapbridge::round {

// On the thread that makes the peer, before any other can see it. `source` is the reference it was made from.
void count_new_peer(Slot& slot, jobject source) noexcept;
void name_peer(Slot& slot, std::string_view host_type, std::uint32_t instance) noexcept;

// On the thread that disposes it. Its root goes then, or when its round ends.
void note_disposing(const Slot& slot) noexcept;
enum class Actor : std::uint8_t { kProgram, kBridge };
// Counts once, however many threads call it.
void count_root_dropped(Slot& slot, Actor actor) noexcept;

// The changes that the mirror's thread makes. With the log off, they all share one atomic operation.
class Tally {
 public:
  Tally() = default;
  Tally(const Tally&) = delete;
  Tally& operator=(const Tally&) = delete;
  ~Tally() {
    if (pending_ != refs::Counts{}) refs::counters.add(pending_);
  }

  void unrooted(Slot& slot) noexcept { move(slot, Counted::kGlobal, Counted::kWeak); }
  void rooted(Slot& slot) noexcept { move(slot, Counted::kWeak, Counted::kGlobal); }
  void collected(Slot& slot) noexcept { move(slot, Counted::kWeak, Counted::kNot); }
  void released(Slot& slot) noexcept {
    const Counted counted = slot.counted.load(std::memory_order_relaxed);
    slot.counted.store(Counted::kNot, std::memory_order_relaxed);
    slot.label ? log_release(slot, counted) : change(counted, Counted::kNot);
  }

 private:
  // No other thread changes the count of a peer that is in a round, or is gone.
  void move(Slot& slot, Counted from, Counted to) noexcept {
    if (slot.counted.load(std::memory_order_relaxed) != from) return;
    slot.counted.store(to, std::memory_order_relaxed);
    slot.label ? log_move(*slot.label, to) : change(from, to);
  }
  void change(Counted from, Counted to) noexcept {
    pending_.global += int{to == Counted::kGlobal} - int{from == Counted::kGlobal};
    pending_.weak += int{to == Counted::kWeak} - int{from == Counted::kWeak};
  }
  static void log_move(const Label& label, Counted to) noexcept;
  static void log_release(Slot& slot, Counted counted) noexcept;

  refs::Counts pending_;
};

// How the log writes a peer. As in ART, a handle's low bits tell its kind.
refs::Reference as_global(const Label& label);
refs::Identity identity_of(const Label& label);

}  // namespace heapbridge::round
