#pragma once

#include <jni.h>

#include <vector>

#include "shapes.h"

namespace heapbridge::bench {

// The algorithm of .NET for Android's bridge, at its best: method IDs are cached, and there is no logging,
// counting or type check. It makes a call for each edge, and swaps each peer's global reference for a weak
// one and back.
class Baseline {
 public:
  explicit Baseline(JNIEnv* env);

  // Runs a round on fresh peers, checks its verdicts, and returns its microseconds outside the Java
  // collection.
  double time_round(const Shape& shape);

 private:
  struct ControlBlock {
    jobject handle;
    bool has_references;
  };

  void add_reference(ControlBlock& source, const ControlBlock& target);
  void prepare(const Shape& shape);
  void clean_up();

  JNIEnv* env_;
  jclass type_;
  jmethodID add_reference_;
  jmethodID clear_references_;
  jclass system_;
  jmethodID gc_;
  std::vector<ControlBlock> peers_;
};

}  // namespace heapbridge::bench
