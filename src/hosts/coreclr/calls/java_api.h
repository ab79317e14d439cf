// The Java classes and members that calls use, looked up once.
#pragma once

#include <jni.h>

#include <array>
#include <cstddef>
#include <exception>

#include "hosts/coreclr/calls/value.h"

namespace heapbridge::coreclr {

struct JavaApi {
  // What a Kind is in Java: a box, String, DotNetHolder, or an array class.
  struct KindClass {
    jclass type;
    jmethodID value_of;  // Boxes only.
    jfieldID value;      // Boxes only.
  };

  [[nodiscard]] const KindClass& of(Kind kind) const { return kinds[static_cast<size_t>(kind)]; }

  JavaVM* vm;
  bool checks_jni;  // -Xcheck:jni.
  std::array<KindClass, static_cast<size_t>(Kind::kStandIn) + 1> kinds;
  jclass object;
  jmethodID class_name;

  jclass classes;
  jmethodID find_class;
  jmethodID id_of_class;
  jmethodID classify;

  jclass target;
  jmethodID resolve;
  jmethodID look_up;
  jmethodID target_signature;
  jfieldID target_operation;
  jfieldID target_member;
  jfieldID target_owner;
  jfieldID target_parameters;
  jfieldID target_kinds;
  jfieldID target_packs;
  jfieldID target_trampoline;

  jclass stand_in;
  jmethodID resolve_stand_in;
  jmethodID type_id_of_stand_in;
  jclass loose_array;
  jmethodID pack_varargs;
  jmethodID store_stand_in;

  jmethodID holder_handle;

  jmethodID throwable_message;
  jmethodID throwable_cause;
  jclass stack_overflow_error;
  jclass out_of_memory_error;
  jclass illegal_state_exception;
  jclass dotnet_exception;
  jfieldID dotnet_exception_carrier;
};

void load_java_api(JavaVM* vm, JNIEnv* env);

inline constinit JavaApi loaded_java_api{};

// Valid once load_java_api() has returned.
inline const JavaApi& java_api() {
  return loaded_java_api;
}

// Unwinds to the export, leaving the Java exception pending so that it can be handed to the C# caller.
// (jvm::check() is for the bridge's own failures, and reduces the exception to a message.)
class PendingJavaException final : public std::exception {};

inline void propagate_java_exception(JNIEnv* env) {
  if (env->ExceptionCheck() == JNI_TRUE) throw PendingJavaException();
}

// Owns the result of the JNI call just made, or propagates its exception.
template <typename T>
jvm::Local<T> own_result(JNIEnv* env, T result) {
  jvm::Local<T> owned(env, result);
  propagate_java_exception(env);
  return owned;
}

}  // namespace heapbridge::coreclr
