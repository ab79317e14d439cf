#pragma once

#include <jni.h>

#include <chrono>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "round/candidates.h"
#include "round/host_heap.h"

namespace heapbridge::round {

inline constexpr int kOldestGeneration = 2;

// What one host collection decided: which rounds ended, and the new round that takes their place.
// The pause writes it; the mirror's thread carries it out later, in order.
struct Decision {
  Claim number = kUnclaimed;
  int generation = 0;
  bool exact = false;
  std::string_view cause;  // For the log, as is the time.
  std::chrono::nanoseconds walk_time{};

  Walk walk;
  std::vector<Handle> peers;           // Per node.
  std::vector<std::uint8_t> anchored;  // Per node, or empty.
  std::int64_t weakly_held_bytes = 0;  // What stays rooted only because of a weak door.

  std::vector<Handle> departing;  // Members of the ended rounds that are not in the new one.
  std::vector<jobject> pins;      // The ended rounds' rescues, which must outlast their mirror.

  // An exact decision's answer, per node. Empty if the round failed.
  std::vector<std::uint8_t> keep;

  [[nodiscard]] Candidates candidates() const {
    return {.graph = walk.graph(), .peers = peers, .anchored = anchored};
  }

  [[nodiscard]] std::int64_t bytes_of(graph::NodeId node) const {
    constexpr std::int64_t kPeerOverhead = 128;  // Roughly a slot, a weak reference and a small Java object.
    return walk.sizes[node] + (peers[node] == kNoHandle ? 0 : kPeerOverhead);
  }

  [[nodiscard]] std::int64_t bytes_of(std::span<const std::uint8_t> flags) const {
    std::int64_t bytes = 0;
    for (graph::NodeId node = 0; node < flags.size(); ++node) bytes += flags[node] != 0 ? bytes_of(node) : 0;
    return bytes;
  }
};

}  // namespace heapbridge::round
