// The frame of each export that the C# library calls.
#pragma once

#include <heapbridge/heapbridge.h>
#include <jni.h>

#include <new>

#include "hosts/coreclr/calls/java_api.h"
#include "hosts/coreclr/calls/value.h"
#include "hosts/coreclr/peers.h"
#include "jvm/threads.h"
#include "support/error.h"

namespace heapbridge::coreclr {

template <typename Body>
heapbridge_status with_env(const Body& body) noexcept {
  return catch_errors([&] {
    void* env = nullptr;
    const bool is_attached = java_api().vm->GetEnv(&env, JNI_VERSION_1_8) == JNI_OK;
    body(is_attached ? static_cast<JNIEnv*>(env) : jvm::attach_current_thread(java_api().vm));
  });
}

// A Java exception is not a failure: it comes back in `result`, as kThrown.
template <typename Body>
heapbridge_status produce(Value* result, const Body& body) noexcept {
  return with_env([&](JNIEnv* env) {
    try {
      // In place: a copy would read the value in wider pieces than it was written in, and stall the
      // processor.
      ::new (result) Value(body(env));
    } catch (const PendingJavaException&) {
      jthrowable thrown = env->ExceptionOccurred();
      env->ExceptionClear();
      if (env->IsInstanceOf(thrown, java_api().out_of_memory_error) == JNI_TRUE) note_java_out_of_memory();
      *result = reference_value(thrown, Kind::kThrown);
    }
  });
}

}  // namespace heapbridge::coreclr
