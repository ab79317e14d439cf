#include "round/java_pacing.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace heapbridge::round {
namespace {

constexpr int kLargeShare = 16;  // Of the limit: an appetite worth remembering.
constexpr unsigned kFutileCollectionsAllowed = 4;

}  // namespace

JavaPacing::Step JavaPacing::next(const Reading& now) {
  learn(now);
  if (!now.has_peers) return Step::kNone;

  Step step = Step::kNone;
  if (needs_room_for(now.next_callee, now) || retained_ - accepted_ > share_of_room(accepted_, 3)) {
    accepted_ = retained_;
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
  std::int64_t growth = now.used - last_.used;
  const bool collected = now.java_pauses != last_.java_pauses || growth < -limit_ / 64;
  if (collected) {
    retained_ = now.used;
  } else if (growth > limit_ / 8) {
    retained_ += growth;  // An object this large can fill the heap with no collection to warn of it.
  }
  accepted_ = std::min(accepted_, retained_);

  Appetite* appetite = appetite_of(now.last_callee);
  if (growth > limit_ / kLargeShare && now.last_callee != kNoCallee) {
    if (appetite == nullptr) appetite = &*std::ranges::min_element(appetites_, {}, &Appetite::bytes);
    *appetite = {.callee = now.last_callee, .bytes = std::max(growth, appetite->bytes / 2)};
  } else if (appetite != nullptr && collected) {
    growth = std::max(growth, appetite->bytes);  // The collection may have hidden it.
  } else if (appetite != nullptr) {
    appetite->bytes -= appetite->bytes / 64;
    if (appetite->bytes < limit_ / kLargeShare) *appetite = {};
  }

  if (now.host_collections != last_.host_collections) {
    grown_ = 0;
    peers_at_collection_ = last_.peers_made;
  }
  grown_ += std::max<std::int64_t>(growth, 0);
  grown_since_room_ += std::max<std::int64_t>(growth, 0);
  last_ = now;
}

// Backs off for as long as no peer dies.
bool JavaPacing::needs_room_for(Callee callee, const Reading& now) {
  const Appetite* appetite = appetite_of(callee);
  if (appetite == nullptr || appetite->bytes <= share_of_room(retained_, 4)) return false;
  // With the same method making small things too, once for each large one is enough.
  if (grown_since_room_ < limit_ / kLargeShare) return false;
  grown_since_room_ = 0;
  if (std::exchange(dead_at_last_need_, now.peers_dead) != now.peers_dead) futile_needs_ = 0;
  ++futile_needs_;
  return futile_needs_ <= kFutileCollectionsAllowed || std::has_single_bit(futile_needs_);
}

JavaPacing::Appetite* JavaPacing::appetite_of(Callee callee) {
  auto* found = std::ranges::find(appetites_, callee, &Appetite::callee);
  return callee == kNoCallee || found == appetites_.end() ? nullptr : found;
}

std::uint64_t JavaPacing::watched_callees() const {
  std::uint64_t filter = 0;
  for (const Appetite& appetite : appetites_) {
    if (appetite.callee != kNoCallee) filter |= filter_bit(appetite.callee);
  }
  return filter;
}

std::int64_t JavaPacing::share_of_room(std::int64_t taken, int parts) const {
  return std::max((limit_ - taken) / parts, limit_ / 64);
}

}  // namespace heapbridge::round
