#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "round/appetites.h"

namespace heapbridge::round {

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

  struct Heap {
    std::int64_t used = 0;
    std::uint64_t pauses = 0;
  };
  struct Reading {
    Heap java;
    std::uint64_t host_collections = 0;
    std::int64_t host_bytes = 0;  // What its last full collection left.
    std::uint64_t peers_made = 0;
    std::int64_t peers_let_go = 0;
    bool has_peers = false;
    bool has_weakly_held = false;
    // Of the calling thread, if the reading comes before a call.
    Callee last_callee = kNoCallee;
    Callee next_callee = kNoCallee;
  };

  explicit JavaPacing(std::int64_t heap_limit);

  Step next(const Reading& now);
  // The step has been taken. What it did to Java's heap is no call's doing.
  void after_step(Heap java) { before_call_ = java; }
  void note_out_of_memory() { suspect_all(); }

  // It wants a reading before these methods, however recent the last one was.
  [[nodiscard]] std::uint64_t watched_callees() const { return appetites_.filter() | suspects_; }

 private:
  void learn(const Reading& now);
  bool needs_room(const Reading& now);
  void suspect_all();
  bool is_suspect(Callee callee);
  [[nodiscard]] bool has_collected(Heap before, Heap after) const;
  [[nodiscard]] std::int64_t share_of_room(std::int64_t taken, int parts) const;

  std::int64_t limit_;
  Reading last_;
  std::int64_t retained_ = 0;  // An estimate of what a Java collection would leave.
  std::int64_t accepted_ = 0;  // The least of that since the last full host collection that we asked for.
  Reading at_acceptance_;
  std::int64_t grown_ = 0;  // Since the last host collection.
  std::uint64_t peers_at_collection_ = 0;

  Appetites appetites_;
  Heap before_call_;
  std::int64_t let_go_at_last_need_ = 0;
  unsigned futile_needs_ = 0;
  // After a huge object, or after running out, any method not yet called since may be the one that needs
  // room.
  std::uint64_t suspects_ = 0;  // A filter, as for appetites. 0 if there are none.
  std::array<Callee, 8> cleared_{};
  std::size_t cleared_count_ = 0;
};

}  // namespace heapbridge::round
