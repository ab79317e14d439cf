#include "hosts/coreclr/calls/throwables.h"

#include "hosts/coreclr/calls/conversions.h"
#include "hosts/coreclr/calls/java_api.h"
#include "support/error.h"

namespace heapbridge::coreclr {
namespace {

template <typename Getter>
Value or_null(JNIEnv* env, const Getter& get) noexcept {
  Value value(Kind::kNull);
  if (catch_errors([&] { value = get(); }) != HEAPBRIDGE_OK) env->ExceptionClear();
  return value;
}

jobject call_getter(JNIEnv* env, jobject object, jmethodID getter) {
  return own_result(env, env->CallObjectMethodA(object, getter, nullptr)).release();
}

Value call_string_getter(JNIEnv* env, jobject object, jmethodID getter) noexcept {
  return or_null(env, [&] { return from_java(env, call_getter(env, object, getter), Kind::kString); });
}

}  // namespace

ThrowableParts describe_throwable(JNIEnv* env, jvm::Local<> throwable) noexcept {
  const JavaApi& api = java_api();
  const auto is_a = [&](jclass type) { return env->IsInstanceOf(throwable.get(), type) == JNI_TRUE; };

  ThrowableParts parts{};
  if (is_a(api.dotnet_exception)) {
    parts.carrier = or_null(env, [&] {
      jobject carrier = env->GetObjectField(throwable.get(), api.dotnet_exception_carrier);
      return from_java(env, carrier, Kind::kHolder);
    });
    if (parts.carrier.kind == Kind::kHolder) return parts;
  }

  parts.fallback_class_name = "java.lang.Throwable";
  if (is_a(api.stack_overflow_error)) parts.fallback_class_name = "java.lang.StackOverflowError";
  if (is_a(api.out_of_memory_error)) parts.fallback_class_name = "java.lang.OutOfMemoryError";

  const jvm::Local type(env, env->GetObjectClass(throwable.get()));
  parts.class_name = call_string_getter(env, type.get(), api.class_name);
  parts.message = call_string_getter(env, throwable.get(), api.throwable_message);
  parts.cause = or_null(env, [&] {
    return reference_value(call_getter(env, throwable.get(), api.throwable_cause), Kind::kThrown);
  });
  parts.wrapper = or_null(env, [&] { return from_java(env, throwable.release(), Kind::kObject); });
  return parts;
}

}  // namespace heapbridge::coreclr
