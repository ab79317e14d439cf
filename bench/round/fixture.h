#pragma once

#include <jni.h>

#include <chrono>
#include <functional>

#include "shapes.h"

namespace heapbridge::bench {

using Clock = std::chrono::steady_clock;

inline double microseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

// Ends the program with `what` unless `condition` holds: a wrong round's time means nothing.
void verify(bool condition, const char* what);

JNIEnv* start_jvm();

// Makes a fresh Java object for each of the shape's peers and passes it to `adopt`. Returns a local
// reference to an array by which Java holds one peer of each surviving component.
jobjectArray make_objects(JNIEnv* env, const Shape& shape, jclass type,
                          const std::function<void(jobject)>& adopt);

}  // namespace heapbridge::bench
