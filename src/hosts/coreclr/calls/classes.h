// Classes that C# names, and new instances of holder classes. Throws Error or PendingJavaException.
#pragma once

#include <jni.h>

#include "hosts/coreclr/calls/value.h"

namespace heapbridge::coreclr {

// Keep in step with LoadedClass.cs.
struct LoadedClass {
  jclass type;            // A global reference, never deleted: the application's classes never unload.
  jfieldID handle_field;  // Only for a generated holder class.
  ClassId id;
};

LoadedClass load_class(JNIEnv* env, const Value& name);

// The Java half of a new holder, in a new slot whose cell managed code must fill.
Value create_holder(JNIEnv* env, const LoadedClass& holder_class);

}  // namespace heapbridge::coreclr
