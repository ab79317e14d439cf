// Calls from Java into C#: the native methods of heapbridge.calls.Upcalls.
#pragma once

#include <jni.h>

#include <cstdint>

#include "hosts/coreclr/calls/value.h"

namespace heapbridge::coreclr {

// Runs the C# method number `callback` of the holder in values[0], on the values after it. Sets `result` to
// a primitive, kNull, kReference or kThrown, or to kVoid for a void method; returns false if it could not.
using Dispatcher = bool (*)(std::int32_t callback, Value* values, Value* result);

void register_upcalls(JNIEnv* env, Dispatcher dispatcher);

}  // namespace heapbridge::coreclr
