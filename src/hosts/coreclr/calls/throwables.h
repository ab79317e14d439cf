#pragma once

#include <jni.h>

#include "hosts/coreclr/calls/value.h"

namespace heapbridge::coreclr {

// Keep in step with ThrowableParts in Throwables.cs. A part that Java would not give is kNull.
struct ThrowableParts {
  Value carrier;  // For a .NET exception on its way back, the holder that carries it. Nothing else is set.
  Value wrapper;
  Value class_name;
  Value message;
  Value cause;                      // kThrown.
  const char* fallback_class_name;  // The best name that can be had without running Java code.
};

// Consumes `throwable`. Does what it can when the Java heap or this thread's stack is exhausted, since that
// is often the very thing to report.
ThrowableParts describe_throwable(JNIEnv* env, jvm::Local<> throwable) noexcept;

}  // namespace heapbridge::coreclr
