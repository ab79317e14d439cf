#pragma once

#include <jni.h>

#include <vector>

#include "round_arguments.h"
#include "shapes.h"

namespace heapbridge::bench {

// A shape on fresh peers, as .NET for Android would post it.
class PostedRound {
 public:
  PostedRound(JNIEnv* env, const Shape& shape);
  PostedRound(const PostedRound&) = delete;
  PostedRound& operator=(const PostedRound&) = delete;
  ~PostedRound();

  [[nodiscard]] heapbridge_cross_references* get() const { return round_; }
  void verify_verdicts() const;

 private:
  JNIEnv* env_;
  const Shape& shape_;
  std::vector<driver::ControlBlock> blocks_;
  jobject held_;
  driver::RoundArguments arguments_;
  heapbridge_cross_references* round_;
};

}  // namespace heapbridge::bench
