// Finds classes as FindClass does: through the loader of the Java code that called in, if any.
#pragma once

#include <jni.h>

#include "jvm/references.h"

namespace heapbridge::jvm {

// Empty if the class cannot be loaded.
inline Local<jclass> optional_class(JNIEnv* env, const char* name) {
  Local type(env, env->FindClass(name));
  if (!type) env->ExceptionClear();
  return type;
}

// Throws an Error that names the class.
Local<jclass> require_class(JNIEnv* env, const char* name);

}  // namespace heapbridge::jvm
