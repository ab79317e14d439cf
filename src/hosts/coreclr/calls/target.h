// What a request from C# resolves to. Throws Error or PendingJavaException.
#pragma once

#include <jni.h>

#include <cstdint>
#include <vector>

#include "hosts/coreclr/calls/value.h"

namespace heapbridge::coreclr {

// Keep in step with Operation.cs and Target.java.
enum class Operation : std::uint8_t {
  kConstruct = 0,
  kCallStatic = 1,
  kCallInstance = 2,
  kGetStatic = 3,
  kGetInstance = 4,
  kSetStatic = 5,
  kSetInstance = 6,
  kCallSuper = 7,  // Only as a request: Supers.java resolves it to a kCallInstance.
};

constexpr bool is_on_instance(Operation operation) {
  return operation == Operation::kCallInstance || operation == Operation::kGetInstance ||
         operation == Operation::kSetInstance;
}

struct Parameter {
  Kind kind;   // A primitive or kObject.
  jweak type;  // As declared.

  // The first overload_type() that was found to fit, which then needs no check. Use it atomically.
  mutable std::int32_t accepted = kUnknownClass;
};

// Holds nothing strongly, so a class loader can still be collected. A target is used only with a live
// receiver or class, which keeps the member and its parameter types loaded.
struct Target {
  Operation operation;
  Kind result;  // kVoid, a primitive or kObject. A constructor may make a kHolder.
  bool packs;   // Whether the last parameter is an array of the remaining arguments.
  jmethodID method;
  jfieldID field;
  Parameter owner;  // The class that declares the member, and so the type of its receiver.
  std::vector<Parameter> parameters;
  jclass trampoline;  // If set, `method` is a static method of it, which takes the receiver last.
};

// From a heapbridge.calls.Target. Its weak references are never deleted.
Target read_target(JNIEnv* env, jobject resolved);

}  // namespace heapbridge::coreclr
