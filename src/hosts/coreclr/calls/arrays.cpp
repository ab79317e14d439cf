#include "hosts/coreclr/calls/arrays.h"

#include "hosts/coreclr/calls/conversions.h"
#include "hosts/coreclr/calls/java_api.h"
#include "hosts/coreclr/calls/primitives.h"
#include "hosts/coreclr/peers.h"
#include "jvm/references.h"

namespace heapbridge::coreclr {

Value new_array(JNIEnv* env, Kind element, const Value& type, jsize length) {
  pace_call(env, &java_api().of(array_of(element)));
  const jvm::Local<> element_class = to_object(env, type);
  const auto array = own_result<jobject>(
      env, element == Kind::kObject
               ? env->NewObjectArray(length, static_cast<jclass>(element_class.get()), nullptr)
               : visit_primitive(
                     element, [&](auto functions) -> jarray { return (env->*functions.new_array)(length); }));
  return wrap(env, array.get(), kUnknownClass);
}

jsize array_length(JNIEnv* env, jobject object, Kind element) {
  if (env->IsInstanceOf(object, java_api().of(array_of(element)).type) == JNI_FALSE) return -1;
  return env->GetArrayLength(static_cast<jarray>(object));
}

void read_array(JNIEnv* env, jobject array, Kind element, jsize start, jsize length, void* destination) {
  visit_primitive(element, [&]<typename F>(F functions) {
    (env->*functions.read_array)(static_cast<typename F::Array>(array), start, length,
                                 static_cast<typename F::Type*>(destination));
  });
  jvm::check(env, "copying from Java");
}

void write_array(JNIEnv* env, jobject array, Kind element, jsize start, jsize length, const void* source) {
  visit_primitive(element, [&]<typename F>(F functions) {
    (env->*functions.write_array)(static_cast<typename F::Array>(array), start, length,
                                  static_cast<const typename F::Type*>(source));
  });
  jvm::check(env, "copying to Java");
}

Value get_element(JNIEnv* env, jobject array, jsize index, Kind wanted) {
  auto element = own_result(env, env->GetObjectArrayElement(static_cast<jobjectArray>(array), index));
  return from_java(env, element.release(), wanted);
}

void set_element(JNIEnv* env, jobject array, jsize index, const Value& element) {
  const jvm::Local<> object = to_object(env, element);
  if (element.kind == Kind::kStandIn) {
    env->CallStaticVoidMethod(java_api().loose_array, java_api().store_stand_in, array, index, object.get());
  } else {
    env->SetObjectArrayElement(static_cast<jobjectArray>(array), index, object.get());
  }
  propagate_java_exception(env);
}

}  // namespace heapbridge::coreclr
