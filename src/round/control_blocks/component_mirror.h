#pragma once

#include <jni.h>

#include <cstdint>
#include <span>
#include <vector>

#include "round/control_blocks/components.h"
#include "round/control_blocks/edge_batches.h"
#include "round/control_blocks/leftovers.h"
#include "round/control_blocks/peer_interfaces.h"
#include "round/control_blocks/reporter.h"

namespace heapbridge::round {

// Writes components into the Java heap, and clears them again: a ring through each one's peers, a stand-in
// for each with none, and an edge for each reference. The runtime has already reduced the graph.
//
// An edge cannot be made if its source is a plain Java object, or throws. Then its target is anchored: it
// stays rooted for this round, with all that it reaches.
class ComponentMirror {
 public:
  ComponentMirror(JNIEnv* env, Leftovers& leftovers, Reporter& reporter)
      : interfaces_(env), batches_(env, interfaces_), leftovers_(leftovers), reporter_(reporter) {}

  // Mirrors a few stand-ins, so that the first round does not pay for first calls and fresh pages.
  void rehearse(JNIEnv* env);

  // Returns a flag for each component, set if it is anchored. Valid until the next call.
  std::span<const std::uint8_t> write(JNIEnv* env, const Components& components);
  // Clears whatever write() may have written, even if that threw. Every survivor must be rooted.
  void clear(JNIEnv* env, const Components& components) noexcept;

 private:
  void plan(const Components& components);
  [[nodiscard]] graph::NodeId component_of(graph::NodeId node) const;
  template <typename Visit>
  void for_each_edge(const Components& components, const Visit& visit) const;
  void write_in_batches(JNIEnv* env, const Components& components, jobjectArray nodes);
  void write_singly(JNIEnv* env, const Components& components);
  template <typename Attempt>
  void add_or_anchor(JNIEnv* env, graph::Edge edge, const Attempt& attempt);
  void anchor_what_is_reached(const Components& components);

  void clear_or_defer(JNIEnv* env, jobject source) noexcept;
  void clear_leftovers(JNIEnv* env);

  PeerInterfaces interfaces_;
  EdgeBatches batches_;
  Leftovers& leftovers_;
  Reporter& reporter_;

  // A node is a peer or a stand-in that some edge touches.
  std::vector<jobject> nodes_;             // Null for a stand-in.
  std::vector<graph::NodeId> touched_;     // The components that have nodes.
  std::vector<graph::NodeId> first_node_;  // Per component, if it has any.
  std::vector<std::uint8_t> ends_;         // Per component: which ends of edges it is.
  std::vector<graph::NodeId> rings_;       // The components of several peers.
  std::vector<graph::NodeId> sources_;     // The components to clear.
  std::vector<graph::NodeId> anchors_;
  std::vector<std::uint8_t> anchored_;
  bool uses_batches_ = false;
  bool has_named_plain_source_ = false;
  int exceptions_ = 0;
};

}  // namespace heapbridge::round
