// The native half of the slot store.
//
// A peer's root is an element of a Java array, at the slot's index, and native code reaches the object
// through one weak global reference that never changes. Unrooting is an array store, so no thread can be
// left holding a reference that a round has just deleted. That is the flaw of the alternative, which swaps
// each peer's global reference for a weak one and back, and which also costs four JNI calls a peer a round.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "round/handle.h"
#include "round/life_story.h"
#include "round/slot.h"
#include "round/statistics.h"

namespace heapbridge::round {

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
    Tally tally_;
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
