#include "round/java_pacing.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace heapbridge::round {
namespace {

constexpr unsigned kFutileCollectionsAllowed = 4;

}  // namespace

JavaPacing::JavaPacing(std::int64_t heap_limit) : limit_(heap_limit), appetites_(heap_limit / 16) {}

JavaPacing::Step JavaPacing::next(const Reading& now) {
  learn(now);
  if (!now.has_peers) return Step::kNone;

  Step step = Step::kNone;
  if (needs_room(now) || retained_ - accepted_ > share_of_room(accepted_, 3)) {
    accepted_ = retained_;
    dead_at_acceptance_ = now.peers_dead;
    step = now.has_weakly_held ? Step::kExactRound : Step::kCollectAll;
  } else if (grown_ > share_of_room(retained_, 4) && now.peers_made != peers_at_collection_) {
    step = Step::kCollectYoung;
  }
  if (step != Step::kNone) {
    grown_ = 0;
    peers_at_collection_ = now.peers_made;
  }
  return step;
}

void JavaPacing::learn(const Reading& now) {
  const std::int64_t growth = now.java.used - last_.java.used;
  if (has_collected(last_.java, now.java)) {
    retained_ = now.java.used;
  } else if (growth > limit_ / 8) {
    retained_ += growth;  // An object this large can fill the heap with no collection to warn of it.
  }
  // A concurrent collector's leavings swing widely. Until a peer dies, only a new peak is news.
  if (now.peers_dead != dead_at_acceptance_) accepted_ = std::min(accepted_, retained_);

  if (now.next_callee != kNoCallee) {
    const Heap before = std::exchange(before_call_, now.java);
    eaten_ += appetites_.note(now.last_callee, now.java.used - before.used, has_collected(before, now.java));
  }
  if (now.host_collections != last_.host_collections) {
    grown_ = 0;
    peers_at_collection_ = last_.peers_made;
  }
  grown_ += std::max<std::int64_t>(growth, 0);
  last_ = now;
}

// At most once for each large object, and less and less often for as long as no peer dies.
bool JavaPacing::needs_room(const Reading& now) {
  const std::int64_t appetite = appetites_.of(now.next_callee);
  if (appetite == 0 || eaten_ == 0) return false;
  // The next object may be larger still, so do not wait until room is short if collecting costs little.
  const bool is_cheap = eaten_ > 4 * now.host_bytes;
  if (!is_cheap && appetite <= share_of_room(retained_, 4)) return false;
  eaten_ = 0;
  if (std::exchange(dead_at_last_need_, now.peers_dead) != now.peers_dead) futile_needs_ = 0;
  ++futile_needs_;
  return futile_needs_ <= kFutileCollectionsAllowed || std::has_single_bit(futile_needs_);
}

// A concurrent collector frees memory between its pauses.
bool JavaPacing::has_collected(Heap before, Heap after) const {
  return after.pauses != before.pauses || after.used < before.used - limit_ / 64;
}

std::int64_t JavaPacing::share_of_room(std::int64_t taken, int parts) const {
  return std::max((limit_ - taken) / parts, limit_ / 64);
}

}  // namespace heapbridge::round
