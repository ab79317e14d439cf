// Java's strings. Throws Error or PendingJavaException.
#pragma once

#include <jni.h>

#include "jvm/references.h"

namespace heapbridge::coreclr {

jvm::Local<> new_string(JNIEnv* env, const jchar* characters, jsize length);

// -1 if `object` is not a string.
jsize string_length(JNIEnv* env, jobject object);

// Managed code has checked the range.
void read_string(JNIEnv* env, jobject string, jsize start, jsize length, void* destination);

}  // namespace heapbridge::coreclr
