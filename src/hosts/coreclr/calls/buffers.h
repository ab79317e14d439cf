#pragma once

#include <jni.h>

#include "hosts/coreclr/calls/value.h"

namespace heapbridge::coreclr {

// A wrapper of a new direct ByteBuffer over .NET's `memory`. The buffer, and every view of it, keeps alive
// the holder that owns that memory. Throws Error or PendingJavaException.
Value new_buffer(JNIEnv* env, void* memory, jint capacity, round::Handle owner);

}  // namespace heapbridge::coreclr
