#pragma once

#include <array>
#include <cstdint>

namespace heapbridge::round {

// Identifies the Java method that a call is about to run.
using Callee = std::uintptr_t;
inline constexpr Callee kNoCallee = 0;

// Keeps Java from running out of memory when the host, which cannot see it, has no reason to collect.
//
// Java's use of its heap includes its own garbage, so mere growth earns only a cheap collection of the host's
// young objects. A full one waits until what Java's collections leave behind has taken a third of the room
// that there was. If all of it is alive, that happens only a few times before the heap is full.
//
// An object can also be so large that one stale predecessor leaves it no room. The only time to collect then
// is just before it is made, so this remembers which methods have had such an appetite.
class JavaPacing {
 public:
  enum class Step : std::uint8_t { kNone, kCollectYoung, kCollectAll, kExactRound };

  struct Reading {
    std::int64_t used = 0;
    std::uint64_t java_pauses = 0;
    std::uint64_t host_collections = 0;
    std::uint64_t peers_made = 0;
    std::int64_t peers_dead = 0;
    bool has_peers = false;
    bool has_weakly_held = false;
    Callee last_callee = kNoCallee;
    Callee next_callee = kNoCallee;
  };

  explicit JavaPacing(std::int64_t heap_limit) : limit_(heap_limit) {}

  Step next(const Reading& now);

  // A filter of the methods before which it wants a reading, however recent the last one was.
  [[nodiscard]] std::uint64_t watched_callees() const;
  static constexpr std::uint64_t filter_bit(Callee callee) {
    return std::uint64_t{1} << (callee * 0x9e3779b97f4a7c15 >> 58);
  }

 private:
  struct Appetite {
    Callee callee = kNoCallee;
    std::int64_t bytes = 0;
  };

  void learn(const Reading& now);
  bool needs_room_for(Callee callee, const Reading& now);
  Appetite* appetite_of(Callee callee);
  [[nodiscard]] std::int64_t share_of_room(std::int64_t taken, int parts) const;

  std::int64_t limit_;
  Reading last_;
  std::int64_t retained_ = 0;  // An estimate of what a Java collection would leave.
  std::int64_t accepted_ = 0;  // The least of that since the last full host collection that we asked for.
  std::int64_t grown_ = 0;     // Since the last host collection.
  std::uint64_t peers_at_collection_ = 0;

  std::array<Appetite, 8> appetites_{};
  std::int64_t grown_since_room_ = 0;
  std::int64_t dead_at_last_need_ = 0;
  unsigned futile_needs_ = 0;
};

}  // namespace heapbridge::round
