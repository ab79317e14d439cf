// Calls from C# into Java, and uses of Java's fields. Throws Error or PendingJavaException.
//
// A class comes as a Value that refers to its Class object, but has the id of the class itself.
#pragma once

#include <jni.h>

#include <span>
#include <string_view>

#include "hosts/coreclr/calls/target.h"
#include "hosts/coreclr/calls/value.h"

namespace heapbridge::coreclr {

// `receiver` is a peer if the operation is on an instance, and otherwise a class. Fills in each class id that
// it had to ask Java for, so that managed code can remember it.
Value call_java(JNIEnv* env, Operation operation, Value& receiver, std::u16string_view name,
                std::span<Value> arguments, Kind wanted);

// Finds a method, or with a null `name` a constructor, and returns its signature as a string. `key` is any
// text that names just that request.
Value look_up(JNIEnv* env, const Value& type, std::u16string_view key, const Value& name,
              const Value& parameter_types, const Target*& found);

// For a target that look_up() found in `type`. The first argument of an instance method is its receiver.
Value call_target(JNIEnv* env, const Target& target, const Value& type, std::span<const Value> arguments,
                  Kind wanted);

}  // namespace heapbridge::coreclr
