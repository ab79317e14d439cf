#pragma once

#include <cstdint>

namespace heapbridge::round {

// Keeps Java from running out of memory when the host, which cannot see it, has no reason to collect.
//
// Java's use of its heap includes its own garbage, so mere growth earns only a cheap collection of the host's
// young objects. A full one waits until what Java's collections leave behind has taken a third of the room
// that there was. If all of it is alive, that happens only a few times before the heap is full.
class JavaPacing {
 public:
  enum class Step : std::uint8_t { kNone, kCollectYoung, kCollectAll, kExactRound };

  struct Reading {
    std::int64_t used = 0;
    std::uint64_t java_pauses = 0;
    std::uint64_t host_collections = 0;
    std::uint64_t peers_made = 0;
    bool has_peers = false;
    bool has_weakly_held = false;
  };

  explicit JavaPacing(std::int64_t heap_limit) : limit_(heap_limit) {}

  Step next(const Reading& now);

 private:
  [[nodiscard]] std::int64_t share_of_room(std::int64_t taken, int parts) const;

  std::int64_t limit_;
  Reading last_;
  std::int64_t retained_ = 0;  // An estimate of what a Java collection would leave.
  std::int64_t accepted_ = 0;  // The least of that since the last full host collection that we asked for.
  std::int64_t grown_ = 0;     // Since the last host collection.
  std::uint64_t peers_at_collection_ = 0;
};

}  // namespace heapbridge::round
