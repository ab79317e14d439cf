// Calls from Java into C#: the native methods of heapbridge.calls.Upcalls.
#pragma once

#include <jni.h>

#include <cstdint>

#include "hosts/coreclr/calls/value.h"
#include "hosts/coreclr/peers.h"

namespace heapbridge::coreclr {

// Keep in step with Upcall in Upcalls.cs.
struct Upcall {
  Door door;
  round::Handle holder;
  std::int32_t callback;
  Value* arguments;
  Value result;  // Becomes a primitive, kNull, kReference or kThrown, or stays kVoid for a void method.
};

// Runs the holder's C# method number `callback`. Returns false if it could not set the result.
using Dispatcher = bool (*)(Upcall* call);

void register_upcalls(JNIEnv* env, Dispatcher dispatcher);

}  // namespace heapbridge::coreclr
