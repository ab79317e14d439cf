// The native half of the slot store.
//
// A peer's root is an element of a Java array, at the slot's index, and native code reaches the object
// through one weak global reference that never changes. Unrooting is an array store, so no thread can be
// left holding a reference that a round has just deleted. That is the flaw of the alternative, which swaps
// each peer's global reference for a weak one and back, and which also costs four JNI calls a peer a round.
//
// Three parties share a slot: the program's threads, the host collector's pause, and the one thread that
// edits the mirror. Each field says who may write it.
#pragma once

#include <jni.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "round/handle.h"
#include "round/statistics.h"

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

struct Slot {
  [[nodiscard]] Stamp stamp() const { return Stamp(stamp_bits.load()); }

  std::atomic<std::uint32_t> stamp_bits{0};
  std::atomic<Claim> claim{kUnclaimed};  // Set by the pause, cleared by the mirror's thread.
  jweak weak = nullptr;                  // Set before the handle is given out.
  std::atomic<jobject> pin{nullptr};     // A rescue's global reference. The pause takes it away.
  void* host_object = nullptr;           // The host's own.

  // The mirror's thread's. These err on the side of "may be", so they hold even if a JNI call fails.
  Handle link = kNoHandle;   // What a holder's Java half points to.
  std::uint32_t weight = 0;  // Host memory that waits for this holder's verdict, or to be collected after it.
  bool unrooted = false;
  bool watched = false;

  std::uint8_t stands_until = 0;  // The pause's: the generation whose collection ends a member's round.
  SlotIndex next = kNoSlot;       // In whichever list of gone or vacant slots holds it.
};

class SlotTable {
 public:
  explicit SlotTable(Statistics& statistics, SlotIndex capacity = kMaxSlots);

  // Throws Error at the limit.
  Handle allocate(Kind kind);

  // Slots to give back in one go. They keep their place in the table, and get a new generation.
  class Vacancies {
   public:
    explicit Vacancies(SlotTable& table) : table_(table) {}
    Vacancies(const Vacancies&) = delete;
    Vacancies& operator=(const Vacancies&) = delete;
    ~Vacancies();

    void add(SlotIndex index) noexcept;

   private:
    SlotTable& table_;
    SlotIndex first_ = kNoSlot;
    SlotIndex last_ = kNoSlot;
    std::size_t count_ = 0;
  };

  // Slots never move, so these take no lock.
  [[nodiscard]] SlotIndex size() const { return size_.load(std::memory_order_acquire); }
  [[nodiscard]] Slot& operator[](SlotIndex index) const {
    return (*chunks_[index / kChunkSize])[index % kChunkSize];
  }
  [[nodiscard]] Slot& of(Handle handle) const { return (*this)[index_of(handle)]; }
  [[nodiscard]] Slot* find(Handle handle) const {
    return index_of(handle) < size() && of(handle).stamp().matches(handle) ? &of(handle) : nullptr;
  }
  [[nodiscard]] Handle handle_at(SlotIndex index) const {
    return Handle{(*this)[index].stamp().generation()} << 32 | index;
  }

  // Seals a slot's fate, and returns its stamp from before.
  Stamp seal(Slot& slot, Stamp::Fate fate) const noexcept;

  static constexpr SlotIndex kChunkSize = 256;

 private:
  Statistics& statistics_;
  SlotIndex capacity_;
  std::unique_ptr<std::array<Slot, kChunkSize>*[]> chunks_;  // NOLINT(*-avoid-c-arrays): left untouched
  std::vector<std::unique_ptr<std::array<Slot, kChunkSize>>> owned_;
  std::atomic<SlotIndex> size_{0};
  std::mutex mutex_;
  SlotIndex first_vacant_ = kNoSlot;
};

}  // namespace heapbridge::round
