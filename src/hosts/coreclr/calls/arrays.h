// Java arrays that stay in Java. `element` is a primitive kind or kObject, and managed code has checked each
// range. Throws Error or PendingJavaException.
#pragma once

#include <jni.h>

#include "hosts/coreclr/calls/value.h"

namespace heapbridge::coreclr {

// A new wrapper. `type` is the class of the elements, if they are objects.
Value new_array(JNIEnv* env, Kind element, const Value& type, jsize length);

// -1 if `object` is not an array of such elements.
jsize array_length(JNIEnv* env, jobject object, Kind element);

// For arrays of primitives.
void read_array(JNIEnv* env, jobject array, Kind element, jsize start, jsize length, void* destination);
void write_array(JNIEnv* env, jobject array, Kind element, jsize start, jsize length, const void* source);

// For arrays of objects.
Value get_element(JNIEnv* env, jobject array, jsize index, Kind wanted);
void set_element(JNIEnv* env, jobject array, jsize index, const Value& element);

}  // namespace heapbridge::coreclr
