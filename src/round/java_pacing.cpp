#include "round/java_pacing.h"

#include <algorithm>

namespace heapbridge::round {

JavaPacing::Step JavaPacing::next(const Reading& now) {
  const std::int64_t growth = now.used - last_.used;
  if (now.java_pauses != last_.java_pauses || growth < -limit_ / 64) {
    retained_ = now.used;
  } else if (growth > limit_ / 8) {
    retained_ += growth;  // An object this large can fill the heap with no collection to warn of it.
  }
  accepted_ = std::min(accepted_, retained_);

  if (now.host_collections != last_.host_collections) {
    grown_ = 0;
    peers_at_collection_ = last_.peers_made;
  }
  grown_ += std::max<std::int64_t>(growth, 0);
  last_ = now;
  if (!now.has_peers) return Step::kNone;

  Step step = Step::kNone;
  if (retained_ - accepted_ > share_of_room(accepted_, 3)) {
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

std::int64_t JavaPacing::share_of_room(std::int64_t taken, int parts) const {
  return std::max((limit_ - taken) / parts, limit_ / 64);
}

}  // namespace heapbridge::round
