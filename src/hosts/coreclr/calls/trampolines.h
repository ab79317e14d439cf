// The native half of Trampolines.java.
#pragma once

#include <jni.h>

namespace heapbridge::coreclr {

void register_trampolines(JNIEnv* env);

}  // namespace heapbridge::coreclr
