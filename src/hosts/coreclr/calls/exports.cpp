// What dotnet/HeapBridge/Native.cs imports. These are private to that assembly, and trust it.
//
// Where there is a `result`, a Java exception is not a failure: it comes back there, as kThrown.
#include <heapbridge/heapbridge.h>

#include <cstdint>
#include <utility>

#include "hosts/coreclr/calls/classes.h"
#include "hosts/coreclr/calls/conversions.h"
#include "hosts/coreclr/calls/export_support.h"
#include "hosts/coreclr/calls/java_api.h"
#include "hosts/coreclr/calls/throwables.h"
#include "hosts/coreclr/calls/trampolines.h"
#include "hosts/coreclr/calls/upcalls.h"
#include "hosts/coreclr/peers.h"
#include "jvm/threads.h"
#include "support/error.h"

namespace heapbridge::coreclr {
extern "C" {

HEAPBRIDGE_API heapbridge_status heapbridge_clr_start_calls(JavaVM* vm, Dispatcher dispatcher) {
  return catch_errors([&] {
    JNIEnv* env = jvm::attach_current_thread(vm);
    load_java_api(vm, env);
    register_trampolines(env);
    register_upcalls(env, dispatcher);
  });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_load_class(const Value* name, LoadedClass* loaded,
                                                           Value* result) {
  return produce(result, [&](JNIEnv* env) {
    *loaded = load_class(env, *name);
    return Value();
  });
}

// For an upcall's argument.
HEAPBRIDGE_API heapbridge_status heapbridge_clr_from_java(Value* value, Kind wanted) {
  return produce(value, [&](JNIEnv* env) { return from_upcall(env, std::exchange(*value, {}), wanted); });
}

// For an upcall's result, while managed code still keeps it alive or pinned.
HEAPBRIDGE_API heapbridge_status heapbridge_clr_to_java(const Value* value, Value* result) {
  return produce(result, [&](JNIEnv* env) { return reference_value(to_object(env, *value).release()); });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_take(Value* value, void* destination) {
  return with_env([&](JNIEnv* env) { take(env, *value, destination); });
}

HEAPBRIDGE_API void heapbridge_clr_discard(Value* value) {
  with_env([&](JNIEnv* env) { discard(env, *value); });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_describe_throwable(Value* thrown, ThrowableParts* parts) {
  return with_env(
      [&](JNIEnv* env) { *parts = describe_throwable(env, {env, std::exchange(*thrown, {}).reference}); });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_is_same_object(round::Handle first, round::Handle second,
                                                               bool* same) {
  return with_env([&](JNIEnv* env) {
    *same = env->IsSameObject(peer_object(env, first).get(), peer_object(env, second).get()) == JNI_TRUE;
  });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_dispose(round::Handle handle) {
  return with_env([&](JNIEnv* env) { dispose_peer(env, handle); });
}

}  // extern "C"
}  // namespace heapbridge::coreclr
