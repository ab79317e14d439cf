#pragma once

#include <jni.h>

#include <cstddef>
#include <span>

#include "graph/graph.h"
#include "jvm/references.h"
#include "round/control_blocks/peer_interfaces.h"

namespace heapbridge::round {

// heapbridge.android.Edges: the peers' interfaces, called from loops in Java. Each function throws Error.
class EdgeBatches {
 public:
  // As in Edges.java. HotSpot passes up to 14 arguments without parsing the signature on each call.
  static constexpr std::size_t kObjectsPerCall = 12;
  static constexpr std::size_t kEdgesPerCall = 2048;

  EdgeBatches(JNIEnv* env, const PeerInterfaces& interfaces);

  // False if the helper's class loader does not see the app's interfaces.
  [[nodiscard]] bool is_usable() const { return type_ != nullptr; }

  // An array of the objects, in which null asks for a stand-in.
  [[nodiscard]] jvm::Local<jobjectArray> load(JNIEnv* env, std::span<const jobject> objects) const;

  // Hands Java up to kEdgesPerCall edges between loaded objects.
  void stage(JNIEnv* env, std::span<const graph::Edge> edges) const;
  // Adds staged edges until one fails, and returns its index, or else `end`.
  std::size_t add(JNIEnv* env, jobjectArray nodes, std::size_t first, std::size_t end) const;
  // Throws what made add() stop, unless that was a source with no room for edges.
  static void rethrow(JNIEnv* env, jobjectArray nodes);

  // Up to kObjectsPerCall of them. If one throws, those after it keep their edges too.
  void clear(JNIEnv* env, std::span<const jobject> sources) const;

 private:
  jclass type_ = nullptr;
  jclass object_class_ = nullptr;
  jintArray pairs_ = nullptr;
  jmethodID load_ = nullptr;
  jmethodID add_ = nullptr;
  jmethodID clear_ = nullptr;
};

}  // namespace heapbridge::round
