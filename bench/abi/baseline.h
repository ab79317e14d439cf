#pragma once

#include <heapbridge/android.h>

#include <vector>

namespace heapbridge::driver {

// The algorithm of .NET for Android's bridge, at its best: method IDs are cached, and there is no logging,
// counting or type check. It makes a call for each edge, and swaps each peer's global reference for a weak
// one and back. Like the original, it aborts at an exception.
class Baseline {
 public:
  // The peers' methods are looked up in `peer_type`.
  Baseline(JNIEnv* env, const char* peer_type);

  void prepare(JNIEnv* env, const heapbridge_cross_references& round);
  void collect(JNIEnv* env) const;
  void clean_up(JNIEnv* env, const heapbridge_cross_references& round) const;

 private:
  void add_reference(JNIEnv* env, jobject source, jobject target) const;

  jmethodID add_reference_;
  jmethodID clear_references_;
  jclass stand_in_class_;
  jmethodID stand_in_constructor_;
  jobject runtime_;
  jmethodID gc_;
  std::vector<jobject> stand_ins_;  // Per component, if it is empty.
};

}  // namespace heapbridge::driver
