// The Java halves of holders. Throws Error or PendingJavaException.
#pragma once

#include <jni.h>

#include "hosts/coreclr/calls/value.h"

namespace heapbridge::coreclr {

// A class that HolderWriter.java wrote. Keep in step with HolderClass.cs.
struct HolderClass {
  jclass type;
  jfieldID handle_field;    // Null if Java constructs the instances: their Activation has the handle.
  jfieldID original_field;  // Null unless they can be cloned.
  ClassId id;
  bool has_superclass;  // Other than Object.
};

// Fills in the rest, given `type` and `id`.
void inspect_holder_class(JNIEnv* env, HolderClass& holder_class);

// A holder in a new slot, whose cell managed code must fill. Its Java half is `constructed_by_java`, or else
// a new object on which no constructor has run.
Value create_holder(JNIEnv* env, const HolderClass& holder_class, jobject constructed_by_java);

}  // namespace heapbridge::coreclr
