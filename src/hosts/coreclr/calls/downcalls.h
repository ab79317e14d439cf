// Calls from C# into Java. Throws Error or PendingJavaException.
#pragma once

#include <jni.h>

#include <cstddef>
#include <span>
#include <string_view>

#include "hosts/coreclr/calls/target_cache.h"
#include "hosts/coreclr/calls/value.h"

namespace heapbridge::coreclr {

inline constexpr size_t kMaxArguments = 255;  // The JVM's own limit.

// `receiver` is a peer for an instance method, and otherwise a kReference to a class, with that class's id.
Value call_java(JNIEnv* env, Operation operation, const Value& receiver, std::u16string_view name,
                std::span<const Value> arguments, Kind wanted);

}  // namespace heapbridge::coreclr
