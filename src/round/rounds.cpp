#include "round/rounds.h"

#include <array>
#include <span>
#include <utility>

#include "round/peers.h"
#include "round/round_spew.h"
#include "support/buffers.h"

namespace heapbridge::round {
namespace {

constexpr std::size_t kMaxBacklog = 8;

}  // namespace

Rounds::Rounds(SlotTable& slots, Statistics& statistics, Executor& executor)
    : slots_(slots),
      statistics_(statistics),
      executor_(executor),
      census_(slots, statistics),
      editor_(slots, statistics),
      planner_(slots, statistics),
      exact_(slots, editor_, statistics),
      standing_(slots, editor_, planner_) {}

void Rounds::decide(HostHeap& heap, int generation, RoundKind kind, std::string_view cause) noexcept {
  if (statistics_.run_or_report([&] { try_to_decide(heap, generation, kind, cause); })) return;
  // Nothing was committed, so the standing rounds stand on, as they do through any lesser collection.
  heap.keep_all_holders();
}

void Rounds::try_to_decide(HostHeap& heap, int generation, RoundKind kind, std::string_view cause) {
  if (current_.empty()) {
    const std::scoped_lock lock(mutex_);
    current_.splice(current_.end(), spare_);
  }
  if (current_.empty()) current_.emplace_back();
  Decision& decision = current_.front();
  if (is_oversized(decision.peers, decision.peers.size())) decision = Decision();
  decision.generation = generation;
  decision.exact = kind == RoundKind::kExact;
  decision.cause = cause;
  census_.survey(heap, decision);

  if (!decision.exact) heap.keep({});
  if (!decision.exact || !census_.found_work()) account(decision);
  if (!census_.found_work()) return;

  census_.commit(decision);
  const bool exact = decision.exact;
  std::size_t backlog = 0;
  {
    const std::scoped_lock lock(mutex_);
    queue_.splice(queue_.end(), current_);
    backlog = queue_.size();
  }
  has_news_ = true;
  if (exact || backlog > kMaxBacklog) executor_.drain();
  // The last decision to be carried out is the spare one, which only a later pause will touch.
  if (exact) {
    heap.keep(decision.keep);
    account(decision);
  }
}

void Rounds::account(const Decision& decision) {
  const auto generation = static_cast<std::size_t>(decision.generation);
  for (std::size_t ended = 0; ended < generation; ++ended) weakly_held_.at(ended) = 0;
  weakly_held_[generation == 0 ? 0 : 1] += decision.weakly_held_bytes;
  has_news_ |= decision.weakly_held_bytes != 0;

  const bool full = decision.generation == kOldestGeneration;
  const std::int64_t proven = full ? decision.bytes_of(decision.keep) : 0;
  const std::scoped_lock lock(mutex_);
  retention_.weakly_held = weakly_held_[0] + weakly_held_[1];
  if (!full) return;
  retention_.proven = proven;
  ++retention_.full_collections;
  if (decision.exact) ++retention_.exact_collections;
}

void Rounds::note_gone(SlotIndex index) noexcept {
  slots_.seal(slots_[index], Stamp::kGone);
  slots_[index].next = std::exchange(first_gone_, index);
  if (last_gone_ == kNoSlot) last_gone_ = index;
  gone_peers_.store(gone_peers_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
}

void Rounds::end_collection() noexcept {
  if (first_gone_ != kNoSlot) {
    const std::scoped_lock lock(mutex_);
    slots_[last_gone_].next = std::exchange(queued_gone_, first_gone_);
    first_gone_ = last_gone_ = kNoSlot;
    has_news_ = true;
  }
  if (!std::exchange(has_news_, false)) return;
  ++ended_collections_;
  executor_.wake();
}

void Rounds::catch_up(JavaHeap& java) noexcept {
  const std::uint64_t ended = ended_collections_.load();
  SlotIndex gone = kNoSlot;
  std::size_t count = 0;
  {
    // Together, since a peer may be released only after every decision that names it.
    const std::scoped_lock lock(mutex_);
    gone = std::exchange(queued_gone_, kNoSlot);
    count = queue_.size();
  }
  for (; count > 0; --count) {
    std::unique_lock lock(mutex_);
    Decision& decision = queue_.front();
    lock.unlock();
    carry_out(java, decision, gone);
    std::list<Decision> surplus;
    lock.lock();
    surplus.swap(spare_);
    spare_.splice(spare_.end(), queue_, queue_.begin());
    lock.unlock();
  }
  release(java, gone);
  publish();
  settled_collections_.store(ended);
}

void Rounds::carry_out(JavaHeap& java, Decision& decision, SlotIndex& gone) noexcept {
  const RoundTrace trace(statistics_, decision.cause, decision.peers, decision.walk_time);
  statistics_.run_or_report([&] {
    if (decision.exact) {
      const TimeScope timer(statistics_, &Counters::mirror_ns);
      standing_.dissolve(java);
    } else {
      statistics_.add(&Counters::rounds, 1);
      standing_.apply(java, decision);
      unrooted_peers_.store(standing_.ever_unrooted(), std::memory_order_relaxed);
    }
  });
  settle(java, decision);
  if (!decision.exact) return;

  release(java, gone);  // Their roots would keep cycles alive, and a full Java heap needs the room.
  const bool decided = statistics_.run_or_report([&] {
    exact_.run(java, planner_.plan(decision.candidates()), decision.peers);
    decision.keep.resize(decision.peers.size());
    exact_.find_survivors(decision.candidates(), decision.keep);
  });
  if (!decided) decision.keep.clear();
}

// The mirror no longer needs the ended rounds' pins, nor its claims on the departing.
void Rounds::settle(JavaHeap& java, Decision& decision) noexcept {
  for (jobject pin : decision.pins) java.delete_pin(pin);
  for (const Handle peer : decision.departing) {
    statistics_.run_or_report([&] { drop_claim(java, slots_, peer, decision.number); });
  }
}

void Rounds::release(JavaHeap& java, SlotIndex& gone) noexcept {
  SlotTable::Vacancies vacancies(slots_);
  std::array<SlotIndex, 1024> batch;
  while (gone != kNoSlot) {
    std::size_t count = 0;
    for (; count < batch.size() && gone != kNoSlot; gone = slots_[gone].next) {
      slots_[gone].stands_until = 0;
      batch[count++] = gone;
    }
    editor_.release(java, std::span(batch).first(count), vacancies);
  }
}

void Rounds::harvest(JavaHeap& java) noexcept {
  standing_.harvest(java);
  publish();
}

void Rounds::publish() noexcept {
  const std::scoped_lock lock(mutex_);
  retention_.undecided = editor_.undecided_bytes();
  retention_.undecided_peers = static_cast<std::int64_t>(standing_.size());
  retention_.freed = editor_.freed_bytes();
  retention_.ever_freed = editor_.ever_freed_bytes();
  statistics_.set(&Counters::undecided_bytes, retention_.undecided + retention_.weakly_held);
}

Retention Rounds::retention() const {
  const std::scoped_lock lock(mutex_);
  return retention_;
}

std::int64_t Rounds::progress() const {
  return gone_peers_.load(std::memory_order_relaxed) + unrooted_peers_.load(std::memory_order_relaxed) +
         statistics_.get(&Counters::freed_holders);
}

}  // namespace heapbridge::round
