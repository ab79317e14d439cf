#include "round/mirror_editor.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace heapbridge::round {
namespace {

constexpr std::size_t kBatchSize = 1008;
constexpr int kRecoveryAttempts = 3;
// Equals no handle, so the next round writes or clears the holder's edge whatever it wants there.
constexpr Handle kUnknownLink = ~Handle{0};

bool awaits_root(const Slot& slot) {
  return slot.unrooted && !slot.stamp().has(Stamp::kFreed);
}

template <typename Indices>
void unlink_each(JavaHeap& java, const SlotTable& slots, const Indices& indices) {
  std::array<JavaHeap::Link, kBatchSize> links;  // NOLINT(*-member-init): filled before use
  std::size_t count = 0;
  const auto flush = [&] {
    java.link(std::span(links).first(count));
    for (std::size_t i = 0; i < count; ++i) slots[links[i].source].link = kNoHandle;
    count = 0;
  };
  for (const SlotIndex index : indices) {
    if (slots[index].link == kNoHandle) continue;
    links[count++] = {.source = index, .element = JavaHeap::kHolderField, .target = kNoSlot};
    if (count == links.size()) flush();
  }
  if (count != 0) flush();
}

}  // namespace

void MirrorEditor::root(JavaHeap& java, std::span<const SlotIndex> indices) {
  // NOLINTBEGIN(*-member-init): filled before use
  std::array<SlotIndex, kBatchSize> batch;
  std::array<jweak, kBatchSize> objects;
  std::array<std::uint8_t, kBatchSize> alive;
  // NOLINTEND(*-member-init)
  Verdicts verdicts(*this);
  Tally tally;
  std::size_t count = 0;
  const auto flush = [&] {
    java.root(std::span(batch).first(count), std::span(objects).first(count), std::span(alive).first(count));
    for (std::size_t i = 0; i < count; ++i) {
      if (alive[i] != 0) {
        slots_[batch[i]].unrooted = false;
        tally.rooted(slots_[batch[i]]);
      } else {
        verdicts.declare_freed(slots_[batch[i]]);
      }
    }
    count = 0;
  };
  for (const SlotIndex index : indices) {
    const Slot& slot = slots_[index];
    if (!awaits_root(slot)) continue;
    batch[count] = index;
    objects[count++] = slot.weak;
    if (count == batch.size()) flush();
  }
  if (count != 0) flush();
}

void MirrorEditor::unroot(JavaHeap& java, std::span<const SlotIndex> indices) {
  Tally tally;
  for (const SlotIndex index : indices) {
    slots_[index].unrooted = true;
    tally.unrooted(slots_[index]);
  }
  java.unroot(indices);
}

void MirrorEditor::link(JavaHeap& java, std::span<const JavaHeap::Link> links) {
  for (const JavaHeap::Link& link : links) {
    if (link.element == JavaHeap::kHolderField) slots_[link.source].link = kUnknownLink;
  }
  java.link(links);
  statistics_.add(&Counters::mirrored_edges, links.size());
}

void MirrorEditor::unlink(JavaHeap& java, std::span<const SlotIndex> indices) {
  unlink_each(java, slots_, indices);
}

MirrorEditor::Verdicts::~Verdicts() {
  editor_.statistics_.subtract(&Counters::peers, peers_);
  editor_.statistics_.add(&Counters::freed_holders, holders_);
  editor_.undecided_bytes_ -= bytes_;
  editor_.freed_bytes_ += bytes_;
  editor_.ever_freed_bytes_ += bytes_;
}

void MirrorEditor::set_weight(Slot& slot, std::uint32_t weight) noexcept {
  std::int64_t& total = slot.stamp().has(Stamp::kFreed) ? freed_bytes_ : undecided_bytes_;
  total += std::int64_t{weight} - slot.weight;
  slot.weight = weight;
}

void MirrorEditor::release(JavaHeap& java, SlotIndex index, SlotTable::Vacancies& vacancies) noexcept {
  if (!slots_[index].stamp().has(Stamp::kFreed)) {
    // If this fails, the object stays rooted until the slot's next use.
    statistics_.run_or_report([&] { java.set_root(index, nullptr); });
  }
  release_unrooted(java, index, vacancies);
}

void MirrorEditor::release(JavaHeap& java, std::span<const SlotIndex> indices,
                           SlotTable::Vacancies& vacancies) noexcept {
  // One call into Java costs as much as a few stores. If it fails, each slot gets a try of its own.
  constexpr std::size_t kFewestToBatch = 8;
  const bool unrooted =
      indices.size() >= kFewestToBatch && statistics_.run_or_report([&] { java.unroot(indices); });
  for (const SlotIndex index : indices) {
    unrooted ? release_unrooted(java, index, vacancies) : release(java, index, vacancies);
  }
}

void MirrorEditor::release_unrooted(JavaHeap& java, SlotIndex index,
                                    SlotTable::Vacancies& vacancies) noexcept {
  Slot& slot = slots_[index];
  if (slot.weak != nullptr) java.delete_weak(slot.weak);
  if (slot.pin.load(std::memory_order_relaxed) != nullptr) java.delete_pin(slot.pin.exchange(nullptr));
  set_weight(slot, 0);
  slot.link = kNoHandle;
  slot.unrooted = false;
  slot.watched = false;
  vacancies.add(index);
}

void MirrorEditor::dissolve(JavaHeap& java) {
  const auto all = std::views::iota(SlotIndex{0}, slots_.size());
  Verdicts verdicts(*this);
  Tally tally;
  for (const SlotIndex index : all) {
    Slot& slot = slots_[index];
    if (!awaits_root(slot) || !slot.stamp().is_peer()) continue;
    java.set_root(index, slot.weak);
    if (java.is_collected(slot.weak)) {
      verdicts.declare_freed(slot);
    } else {
      slot.unrooted = false;
      tally.rooted(slot);
      set_weight(slot, 0);
    }
  }
  {
    SlotTable::Vacancies vacancies(slots_);
    for (const SlotIndex index : all) {
      if (slots_[index].stamp().kind() == Kind::kArray) release(java, index, vacancies);
    }
  }
  unlink_each(java, slots_, all);
}

void MirrorEditor::recover(JavaHeap& java) noexcept {
  for (int attempt = 0; attempt < kRecoveryAttempts; ++attempt) {
    try {
      dissolve(java);
      return;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // Only clearing can keep failing, and a stale mirror just keeps its targets alive.
    }
  }
  for (SlotIndex index = 0; index < slots_.size(); ++index) {
    if (slots_[index].link != kNoHandle) slots_[index].link = kUnknownLink;
  }
}

void leave_rooted(std::vector<SlotIndex>& to_unroot, std::vector<SlotIndex>& kept) {
  if (kept.empty()) return;
  std::ranges::sort(kept);
  std::erase_if(to_unroot, [&](SlotIndex index) { return std::ranges::binary_search(kept, index); });
}

}  // namespace heapbridge::round
