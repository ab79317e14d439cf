// What dotnet/HeapBridge/Native.Downcalls.cs imports. These are private to that assembly, and trust it.
#include <heapbridge/heapbridge.h>

#include <cstdint>
#include <string_view>

#include "hosts/coreclr/calls/array_changes.h"
#include "hosts/coreclr/calls/arrays.h"
#include "hosts/coreclr/calls/buffers.h"
#include "hosts/coreclr/calls/conversions.h"
#include "hosts/coreclr/calls/downcalls.h"
#include "hosts/coreclr/calls/export_support.h"
#include "hosts/coreclr/calls/strings.h"

namespace heapbridge::coreclr {
namespace {

std::u16string_view text_of(const Value& string) {
  return {static_cast<const char16_t*>(string.data), static_cast<size_t>(string.length)};
}

}  // namespace

extern "C" {

HEAPBRIDGE_API heapbridge_status heapbridge_clr_call(Operation operation, Value* receiver, const Value* name,
                                                     Value* arguments, std::uint32_t count, Kind wanted,
                                                     Value* result) {
  return produce(result, [&](JNIEnv* env) {
    return call_java(env, operation, *receiver, text_of(*name), {arguments, count}, wanted);
  });
}

// `request` is the key, the name and the parameters' types.
HEAPBRIDGE_API heapbridge_status heapbridge_clr_look_up(const Value* type, const Value* request,
                                                        const Target** found, Value* result) {
  return produce(result, [&](JNIEnv* env) {
    return look_up(env, *type, text_of(request[0]), request[1], request[2], *found);
  });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_call_target(const Target* target, const Value* type,
                                                            const Value* arguments, std::uint32_t count,
                                                            Kind wanted, Value* result) {
  return produce(result,
                 [&](JNIEnv* env) { return call_target(env, *target, *type, {arguments, count}, wanted); });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_convert(round::Handle peer, Kind wanted, Value* result) {
  return produce(result,
                 [&](JNIEnv* env) { return from_java(env, peer_object(env, peer).release(), wanted); });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_class_of(Value* peer, Value* result) {
  return produce(result, [&](JNIEnv* env) { return primitive_value(Kind::kInt, overload_type(env, *peer)); });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_is_instance(round::Handle peer, const Value* type,
                                                            Value* result) {
  return produce(result, [&](JNIEnv* env) {
    return primitive_value(
        Kind::kBoolean,
        env->IsInstanceOf(peer_object(env, peer).get(), static_cast<jclass>(to_object(env, *type).get())));
  });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_new_array(Kind element, const Value* type, jsize length,
                                                          Value* result) {
  return produce(result, [&](JNIEnv* env) { return new_array(env, element, *type, length); });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_array_length(round::Handle peer, Kind element,
                                                             jsize* length) {
  return with_env([&](JNIEnv* env) { *length = array_length(env, peer_object(env, peer).get(), element); });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_read_array(round::Handle array, Kind element, jsize start,
                                                           jsize length, void* destination) {
  return with_env([&](JNIEnv* env) {
    read_array(env, peer_object(env, array).get(), element, start, length, destination);
  });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_write_array(round::Handle array, Kind element, jsize start,
                                                            jsize length, const void* source) {
  return with_env(
      [&](JNIEnv* env) { write_array(env, peer_object(env, array).get(), element, start, length, source); });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_write_changes(round::Handle array, Kind element, jsize length,
                                                              const void* before, const void* copy) {
  return with_env(
      [&](JNIEnv* env) { write_changes(env, peer_object(env, array).get(), element, length, before, copy); });
}

// `array` is a peer, or an array from Java that managed code will discard once it has taken each element.
HEAPBRIDGE_API heapbridge_status heapbridge_clr_get_element(const Value* array, jsize index, Kind wanted,
                                                            Value* result) {
  return produce(result, [&](JNIEnv* env) {
    return array->kind == Kind::kObject
               ? get_element(env, peer_object(env, array->handle).get(), index, wanted)
               : get_element(env, array->reference, index, wanted);
  });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_set_element(round::Handle array, jsize index,
                                                            const Value* element, Value* result) {
  return produce(result, [&](JNIEnv* env) {
    set_element(env, peer_object(env, array).get(), index, *element);
    return Value();
  });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_new_string(const jchar* characters, jsize length,
                                                           Value* result) {
  return produce(result, [&](JNIEnv* env) {
    pace_call(env, &java_api().of(Kind::kString));
    return wrap(env, new_string(env, characters, length).get(), kUnknownClass);
  });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_string_length(round::Handle peer, jsize* length) {
  return with_env([&](JNIEnv* env) { *length = string_length(env, peer_object(env, peer).get()); });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_read_string(round::Handle string, jsize start, jsize length,
                                                            void* destination) {
  return with_env(
      [&](JNIEnv* env) { read_string(env, peer_object(env, string).get(), start, length, destination); });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_new_buffer(void* memory, jint capacity, round::Handle owner,
                                                           Value* result) {
  return produce(result, [&](JNIEnv* env) { return new_buffer(env, memory, capacity, owner); });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_buffer_address(round::Handle buffer, void** address) {
  return with_env(
      [&](JNIEnv* env) { *address = env->GetDirectBufferAddress(peer_object(env, buffer).get()); });
}

}  // extern "C"
}  // namespace heapbridge::coreclr
