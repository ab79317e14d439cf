#pragma once

#include <jni.h>

namespace heapbridge::round {

// The two Java interfaces by which a peer holds mirrored edges, called for one edge at a time.
class PeerInterfaces {
 public:
  explicit PeerInterfaces(JNIEnv* env);

  // Returns false if `source` has neither interface. Both throw Error if the peer does.
  bool add_edge(JNIEnv* env, jobject source, jobject target) const;
  void clear_edges(JNIEnv* env, jobject source) const;

  // A local reference to an object that holds the edges of a component with no peer.
  [[nodiscard]] jobject new_stand_in(JNIEnv* env) const;

  [[nodiscard]] jclass user_peer() const { return user_peer_.type; }
  [[nodiscard]] jclass peerable() const { return peerable_.type; }  // Null in an app that lacks it.

 private:
  struct Interface {
    jclass type = nullptr;
    jmethodID add = nullptr;
    jmethodID clear = nullptr;
  };

  static Interface resolve(JNIEnv* env, jclass type, const char* add, const char* clear);
  const Interface* interface_of(JNIEnv* env, jobject object) const;

  Interface user_peer_;
  Interface peerable_;
  jclass stand_in_class_ = nullptr;
  jmethodID stand_in_constructor_ = nullptr;
};

}  // namespace heapbridge::round
