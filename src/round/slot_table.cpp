#include "round/slot_table.h"

#include <fmt/format.h>

#include "support/error.h"

namespace heapbridge::round {

SlotTable::SlotTable(Statistics& statistics, SlotIndex capacity)
    : statistics_(statistics),
      capacity_(capacity),
      chunks_(new std::array<Slot, kChunkSize>*[(capacity + kChunkSize - 1) / kChunkSize]) {}

Handle SlotTable::allocate(Kind kind) {
  const std::scoped_lock lock(mutex_);
  SlotIndex index = first_vacant_;
  if (index != kNoSlot) {
    first_vacant_ = (*this)[index].next;
  } else {
    index = size();
    if (index == capacity_) {
      throw Error(HEAPBRIDGE_LIMIT_EXCEEDED, fmt::format("a bridge holds at most {} peers", capacity_));
    }
    if (index % kChunkSize == 0) {
      owned_.push_back(std::make_unique<std::array<Slot, kChunkSize>>());
      chunks_[index / kChunkSize] = owned_.back().get();
    }
    size_.store(index + 1, std::memory_order_release);
  }
  Slot& slot = (*this)[index];
  slot.stamp_bits.store(Stamp(slot.stamp().generation() + 1, kind).bits(), std::memory_order_release);
  statistics_.add(&Counters::slots, 1);
  if (kind != Kind::kArray) statistics_.add(&Counters::peers, 1);
  return handle_at(index);
}

Stamp SlotTable::seal(Slot& slot, Stamp::Fate fate) const noexcept {
  const Stamp before(slot.stamp_bits.fetch_or(fate));
  if (before.is_live_peer()) statistics_.subtract(&Counters::peers, 1);
  return before;
}

void SlotTable::Vacancies::add(SlotIndex index) noexcept {
  Slot& slot = table_[index];
  tally_.released(slot);
  const Stamp stamp = slot.stamp();
  if (stamp.is_live_peer()) table_.statistics_.subtract(&Counters::peers, 1);
  slot.stamp_bits.store(Stamp(stamp.generation(), Kind::kVacant).bits(), std::memory_order_release);
  slot.claim.store(kUnclaimed, std::memory_order_relaxed);
  slot.weak = nullptr;
  ++count_;
  // A slot that has used up its generations retires, so that no handle ever names two peers.
  if (stamp.generation() == Stamp::kLastGeneration) return;
  slot.next = first_;
  first_ = index;
  if (last_ == kNoSlot) last_ = index;
}

SlotTable::Vacancies::~Vacancies() {
  if (count_ != 0) table_.statistics_.subtract(&Counters::slots, count_);
  if (first_ == kNoSlot) return;
  const std::scoped_lock lock(table_.mutex_);
  table_[last_].next = table_.first_vacant_;
  table_.first_vacant_ = first_;
}

}  // namespace heapbridge::round
