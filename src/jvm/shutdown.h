// Ends a JVM that heapbridge started, for a host that exits without waiting for Java's threads.
#pragma once

#include <jni.h>

namespace heapbridge::jvm {

// Returns when they have finished. The JVM runs on, but accepts no more hooks. Throws Error.
void run_shutdown_hooks(JavaVM* vm);

// exit() runs HotSpot's static destructors, and a collection after that crashes. This makes exit() stop the
// JVM first. Call it once the JVM has started: an exit handler older than that must not use JNI. Throws
// Error.
void stop_at_exit(JavaVM* vm);

}  // namespace heapbridge::jvm
