// Carries the changes that one side made to its copy of a primitive array over to the other side's array.
// Other elements are never written, since other threads may be using them. `before` is the copy as it was
// made. Throws Error.
#pragma once

#include <jni.h>

#include <cstddef>

#include "hosts/coreclr/calls/value.h"

namespace heapbridge::coreclr {

size_t size_of(Kind element);

void read_changes(JNIEnv* env, jobject copy, Kind element, jsize length, const void* before,
                  void* destination);
void write_changes(JNIEnv* env, jobject array, Kind element, jsize length, const void* before,
                   const void* copy);

}  // namespace heapbridge::coreclr
