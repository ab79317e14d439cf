#pragma once

#include <jni.h>

#include "jvm/references.h"

namespace heapbridge::round {

// heapbridge.android.Leftovers: what a failed round leaves for a later one to put right. It is kept in Java,
// because the runtime may free a control block at any time between rounds. Each function throws Error.
class Leftovers {
 public:
  explicit Leftovers(JNIEnv* env);

  // Roots an object with no JNI reference.
  void pin(JNIEnv* env, jobject peer) const { call(env, pin_, peer, "pinning a survivor"); }
  void unpin(JNIEnv* env, jobject peer) const { call(env, unpin_, peer, "unpinning a survivor"); }

  void add_uncleared(JNIEnv* env, jobject peer);
  // Empty if there are none. An element is null if its peer has died.
  jvm::Local<jobjectArray> take_uncleared(JNIEnv* env);

 private:
  void call(JNIEnv* env, jmethodID method, jobject peer, const char* doing) const;

  jclass type_;
  jmethodID pin_;
  jmethodID unpin_;
  jmethodID add_uncleared_;
  jmethodID take_uncleared_;
  bool has_uncleared_ = false;
};

}  // namespace heapbridge::round
