// Classes that C# names. Throws Error or PendingJavaException.
#pragma once

#include <jni.h>

#include "hosts/coreclr/calls/value.h"

namespace heapbridge::coreclr {

// Keep in step with LoadedClass.cs.
struct LoadedClass {
  jclass type;  // A global reference, never deleted: the application's classes never unload.
  ClassId id;
};

LoadedClass load_class(JNIEnv* env, const Value& name);

}  // namespace heapbridge::coreclr
