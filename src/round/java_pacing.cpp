#include "round/java_pacing.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace heapbridge::round {
namespace {

// Collecting the host costs little next to making an object this many times the size of its heap.
constexpr std::int64_t kCheapFactor = 4;
constexpr unsigned kFutileCollectionsAllowed = 4;

}  // namespace

JavaPacing::JavaPacing(std::int64_t heap_limit) : limit_(heap_limit), appetites_(heap_limit / 16) {}

JavaPacing::Step JavaPacing::next(const Reading& now) {
  learn(now);
  if (!now.has_peers) return Step::kNone;

  Step step = Step::kNone;
  const bool suspect = is_suspect(now.next_callee);
  if (needs_room(now) || suspect || retained_ - accepted_ > share_of_room(accepted_, 3)) {
    accepted_ = retained_;
    at_acceptance_ = now;
    step = now.has_weakly_held && retained_ > limit_ / 4 ? Step::kExactRound : Step::kCollectAll;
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
  // What Java's collections leave swings with its own garbage. While no peer comes or goes, only a new peak
  // is news.
  if (now.peers_made != at_acceptance_.peers_made || now.peers_let_go != at_acceptance_.peers_let_go) {
    accepted_ = std::min(accepted_, retained_);
  }

  if (now.next_callee != kNoCallee) {
    const Heap before = std::exchange(before_call_, now.java);
    const std::int64_t meal =
        appetites_.note(now.last_callee, now.java.used - before.used, has_collected(before, now.java));
    if (meal > std::max(limit_ * 2 / 5, kCheapFactor * now.host_bytes)) suspect_all();
    if (retained_ < limit_ * 2 / 5) suspects_ = 0;
  }
  if (now.host_collections != last_.host_collections) {
    grown_ = 0;
    peers_at_collection_ = last_.peers_made;
  }
  grown_ += std::max<std::int64_t>(growth, 0);
  last_ = now;
}

// At most once for each large object, and less and less often for as long as no peer is let go.
bool JavaPacing::needs_room(const Reading& now) {
  Appetites::Appetite* appetite = appetites_.find(now.next_callee);
  if (appetite == nullptr || appetite->eaten == 0) return false;
  // The next object may be larger still, so do not wait until room is short if collecting costs little.
  const bool is_cheap = appetite->eaten > kCheapFactor * now.host_bytes;
  if (!is_cheap && appetite->bytes <= share_of_room(retained_, 4)) return false;
  appetite->eaten = 0;
  if (std::exchange(let_go_at_last_need_, now.peers_let_go) != now.peers_let_go) futile_needs_ = 0;
  ++futile_needs_;
  return futile_needs_ <= kFutileCollectionsAllowed || std::has_single_bit(futile_needs_);
}

void JavaPacing::suspect_all() {
  suspects_ = ~std::uint64_t{0};
  cleared_ = {};
  cleared_count_ = 0;
}

bool JavaPacing::is_suspect(Callee callee) {
  if (suspects_ == 0 || callee == kNoCallee || std::ranges::count(cleared_, callee) != 0) return false;
  cleared_.at(cleared_count_++) = callee;
  suspects_ = cleared_count_ == cleared_.size() ? 0 : suspects_ & ~Appetites::filter_bit(callee);
  return true;
}

// A concurrent collector frees memory between its pauses.
bool JavaPacing::has_collected(Heap before, Heap after) const {
  return after.pauses != before.pauses || after.used < before.used - limit_ / 64;
}

std::int64_t JavaPacing::share_of_room(std::int64_t taken, int parts) const {
  return std::max((limit_ - taken) / parts, limit_ / 64);
}

}  // namespace heapbridge::round
