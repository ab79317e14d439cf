// Three parties share a slot: the program's threads, the host collector's pause, and the one thread that
// edits the mirror. Each field says who may write it.
#pragma once

#include <jni.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>

#include "round/handle.h"

namespace heapbridge::round {

inline constexpr SlotIndex kMaxSlots = SlotIndex{1} << 26;
inline constexpr SlotIndex kNoSlot = ~SlotIndex{0};

// A slot's generation, kind and fate, in one word so that one load checks a handle.
class Stamp {
 public:
  enum Fate : std::uint8_t {
    kDisposed = 1,
    kFreed = 2,  // The Java object was collected.
    kGone = 4,   // The host object was collected.
  };
  static constexpr std::uint32_t kLastGeneration = (1U << 27) - 1;

  constexpr explicit Stamp(std::uint32_t bits) : bits_(bits) {}
  constexpr Stamp(std::uint32_t generation, Kind kind)
      : bits_(generation << 5 | static_cast<std::uint32_t>(kind) << 3) {}

  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
  [[nodiscard]] constexpr std::uint32_t generation() const { return bits_ >> 5; }
  [[nodiscard]] constexpr Kind kind() const { return static_cast<Kind>(bits_ >> 3 & 3); }
  [[nodiscard]] constexpr bool has(Fate fate) const { return (bits_ & fate) != 0; }
  [[nodiscard]] constexpr bool is_peer() const { return kind() == Kind::kWrapper || kind() == Kind::kHolder; }
  [[nodiscard]] constexpr bool is_live_peer() const {
    return is_peer() && !has(kDisposed) && !has(kFreed) && !has(kGone);
  }
  [[nodiscard]] constexpr bool matches(Handle handle) const {
    return generation() == handle >> 32 && kind() != Kind::kVacant;
  }

 private:
  std::uint32_t bits_;
};

// The number of the last decision to name a slot. A peer that has left its round stays claimed until the
// mirror has caught up with that decision.
using Claim = std::uint32_t;
inline constexpr Claim kUnclaimed = 0;

// Which of the reference counters includes a peer.
enum class Counted : std::uint8_t { kNot, kGlobal, kWeak };

// What the log says of a peer, even once its objects are gone.
struct Label {
  Handle handle = kNoHandle;
  std::uint32_t key = 0;
  std::uint32_t instance = 0;
  std::string java_type{};
  std::string host_type{};
};

struct Slot {
  [[nodiscard]] Stamp stamp() const { return Stamp(stamp_bits.load()); }

  std::atomic<std::uint32_t> stamp_bits{0};
  std::atomic<Claim> claim{kUnclaimed};  // Set by the pause, cleared by the mirror's thread.
  jweak weak = nullptr;                  // Set before the handle is given out.
  std::atomic<jobject> pin{nullptr};     // A rescue's global reference. The pause takes it away.
  void* host_object = nullptr;           // The host's own.
  std::unique_ptr<Label> label;          // Only while logging. Complete before a round can see the peer.

  // The mirror's thread's. These err on the side of "may be", so they hold even if a JNI call fails.
  Handle link = kNoHandle;   // What a holder's Java half points to.
  std::uint32_t weight = 0;  // Host memory that waits for this holder's verdict, or to be collected after it.
  bool unrooted = false;
  bool watched = false;

  std::atomic<Counted> counted{Counted::kNot};  // See life_story.h.
  std::uint8_t stands_until = 0;  // The pause's: the generation whose collection ends a member's round.
  SlotIndex next = kNoSlot;       // In whichever list of gone or vacant slots holds it.
};

}  // namespace heapbridge::round
