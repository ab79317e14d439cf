#pragma once

#include <jni.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.h"

namespace heapbridge::round {

// Where a peer of .NET for Android keeps its root, a global reference that managed code reads directly.
// Two pointers, because before .NET 10 these are fields of the managed object.
struct ControlBlock {
  jobject* handle;
  int* handle_type;  // A jobjectRefType.
};

// A round's input as a runtime reports it: strongly connected components of peers, and the references between
// them. Keep one from round to round, for its buffers. Every function throws Error on malformed input.
class Components {
 public:
  // Starts afresh. Then add exactly this many components, and only then the references.
  void reset(std::size_t component_count, std::size_t reference_count);

  // Adds to the component that is not yet ended. Leaves out a disposed peer, and then returns false.
  bool add_peer(ControlBlock block) {
    if (*block.handle == nullptr) return false;
    all_global_ &= *block.handle_type == JNIGlobalRefType;
    peers_.push_back(block);
    return true;
  }
  void end_component() { first_peer_.push_back(static_cast<std::uint32_t>(peers_.size())); }

  void add_reference(std::size_t source, std::size_t target) {
    if (source >= size() || target >= size()) throw_bad_reference(source, target);
    if (source == target) return;
    references_.push_back({static_cast<graph::NodeId>(source), static_cast<graph::NodeId>(target)});
  }

  [[nodiscard]] graph::NodeId size() const { return static_cast<graph::NodeId>(first_peer_.size() - 1); }
  [[nodiscard]] std::span<const ControlBlock> peers() const { return peers_; }
  [[nodiscard]] std::span<const ControlBlock> peers(graph::NodeId component) const {
    return {peers_.data() + first_peer_[component], peers_.data() + first_peer_[component + 1]};
  }
  [[nodiscard]] std::span<const graph::Edge> references() const { return references_; }
  [[nodiscard]] bool all_global() const { return all_global_; }

  // The verdict, which is in the handles, whether or not the round failed.
  [[nodiscard]] bool is_dead(graph::NodeId component) const {
    const std::span members = peers(component);
    return !members.empty() &&
           std::ranges::all_of(members, [](ControlBlock peer) { return *peer.handle == nullptr; });
  }

 private:
  [[noreturn]] void throw_bad_reference(std::size_t source, std::size_t target) const;

  std::vector<ControlBlock> peers_;
  std::vector<std::uint32_t> first_peer_{0};
  std::vector<graph::Edge> references_;
  bool all_global_ = true;
};

}  // namespace heapbridge::round
