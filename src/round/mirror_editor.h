#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "round/java_heap.h"
#include "round/life_story.h"
#include "round/slot_table.h"
#include "round/statistics.h"

namespace heapbridge::round {

// Changes roots and mirrors in the Java heap, and keeps the slots' record of them. The record is always
// enough for dissolve() to undo it all, however a call fails. One thread at a time uses it.
class MirrorEditor {
 public:
  MirrorEditor(SlotTable& slots, Statistics& statistics) : slots_(slots), statistics_(statistics) {}

  // Roots those that are unrooted. One whose object was collected becomes freed. Does not allocate.
  void root(JavaHeap& java, std::span<const SlotIndex> indices);
  void unroot(JavaHeap& java, std::span<const SlotIndex> indices);
  // Every source and target must be rooted or freed. Records only that each holder may have an edge.
  void link(JavaHeap& java, std::span<const JavaHeap::Link> links);
  // Clears the mirrors of those that have one, which must be rooted or freed. Does not allocate.
  void unlink(JavaHeap& java, std::span<const SlotIndex> indices);

  // Records the verdicts that slots' objects were collected, and updates the statistics once for them all.
  class Verdicts {
   public:
    explicit Verdicts(MirrorEditor& editor) : editor_(editor) {}
    Verdicts(const Verdicts&) = delete;
    Verdicts& operator=(const Verdicts&) = delete;
    ~Verdicts();

    void declare_freed(Slot& slot) noexcept {
      const Stamp before(slot.stamp_bits.fetch_or(Stamp::kFreed));
      tally_.collected(slot);
      peers_ += before.is_live_peer() ? 1 : 0;
      if (before.has(Stamp::kFreed) || before.kind() != Kind::kHolder) return;
      ++holders_;
      bytes_ += slot.weight;
      slot.link = kNoHandle;
    }

   private:
    MirrorEditor& editor_;
    Tally tally_;
    std::int64_t peers_ = 0;
    std::int64_t holders_ = 0;
    std::int64_t bytes_ = 0;
  };

  // Recycles a slot whose host object is gone, or an array that is no longer needed.
  void release(JavaHeap& java, SlotIndex index, SlotTable::Vacancies& vacancies) noexcept;
  void release(JavaHeap& java, std::span<const SlotIndex> indices, SlotTable::Vacancies& vacancies) noexcept;
  void release_unrooted(JavaHeap& java, SlotIndex index, SlotTable::Vacancies& vacancies) noexcept;

  // Roots every peer, and only then clears every mirror and releases every array. Does not allocate.
  void dissolve(JavaHeap& java);
  // dissolve() after a failure, which is the one that gets reported.
  void recover(JavaHeap& java) noexcept;

  void set_weight(Slot& slot, std::uint32_t weight) noexcept;
  // Host memory of the holders that wait for a verdict, and of freed ones that the host has yet to collect.
  [[nodiscard]] std::int64_t undecided_bytes() const { return undecided_bytes_; }
  [[nodiscard]] std::int64_t freed_bytes() const { return freed_bytes_; }
  [[nodiscard]] std::int64_t ever_freed_bytes() const { return ever_freed_bytes_; }

 private:
  SlotTable& slots_;
  Statistics& statistics_;
  std::int64_t undecided_bytes_ = 0;
  std::int64_t freed_bytes_ = 0;
  std::int64_t ever_freed_bytes_ = 0;
};

// Takes `kept` out of a list of slots to unroot.
void leave_rooted(std::vector<SlotIndex>& to_unroot, std::vector<SlotIndex>& kept);

}  // namespace heapbridge::round
