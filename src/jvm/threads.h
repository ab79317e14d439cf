#pragma once

#include <jni.h>

namespace heapbridge::jvm {

// This thread's JNIEnv. A new thread is attached as a daemon, under `name` if given, with the application's
// context class loader, and is detached when it ends. Attaching runs Java code that takes locks, so never
// do it inside a host collector's pause. Throws Error.
JNIEnv* attach_current_thread(JavaVM* vm, const char* name = nullptr);

}  // namespace heapbridge::jvm
