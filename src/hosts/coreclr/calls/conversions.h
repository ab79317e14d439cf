// Turns Values into Java's objects and primitives, and back. Throws Error or PendingJavaException.
#pragma once

#include <jni.h>

#include <cstdint>
#include <span>

#include "hosts/coreclr/calls/value.h"
#include "jvm/references.h"

namespace heapbridge::coreclr {

// ---- To Java ----

// Boxes a primitive, copies a string or an array, and rescues a peer. A stand-in stays one.
jvm::Local<> to_object(JNIEnv* env, const Value& value);

jvm::Local<jobjectArray> to_object_array(JNIEnv* env, std::span<const Value> values);

// The bits of `value` as the primitive `kind`, unboxed and widened as Java would.
std::int64_t to_primitive(JNIEnv* env, Value value, Kind kind);

// What decides which overloads accept `value`: an object's ClassId, or else its Kind. kUnknownClass if only
// Java can say.
inline std::int32_t known_overload_type(const Value& value) {
  const bool has_class =
      value.kind == Kind::kObject || value.kind == Kind::kReference || value.kind == Kind::kStandIn;
  return has_class ? value.class_id : static_cast<std::int32_t>(value.kind);
}

// Asks Java for it, and notes an object's class in `value`.
std::int32_t find_overload_type(JNIEnv* env, Value& value);

inline std::int32_t overload_type(JNIEnv* env, Value& value) {
  const std::int32_t known = known_overload_type(value);
  return known != kUnknownClass ? known : find_overload_type(env, value);
}

// ---- From Java ----

// A wrapper in a new slot, whose cell managed code must fill.
Value wrap(JNIEnv* env, jobject object, ClassId class_id);

// Brings a local reference, which it consumes, as near to `wanted` as it can. Managed code reports a result
// that is still of the wrong kind.
Value from_java(JNIEnv* env, jobject reference, Kind wanted);

// The same for an upcall's argument, a primitive or a kReference. It may run a .NET collection, so hold no
// lock.
Value from_upcall(JNIEnv* env, Value value, Kind wanted);

// The second step for a string or a primitive array, once managed code has made room for it at `destination`,
// and for a holder, once managed code has loaded its .NET object: that order is what makes the rescue safe.
void take(JNIEnv* env, Value& value, void* destination);

// For a value from Java that managed code could not take.
void discard(JNIEnv* env, Value& value) noexcept;

}  // namespace heapbridge::coreclr
