#include "hosts/coreclr/calls/upcalls.h"

#include <array>
#include <string>
#include <vector>

#include "hosts/coreclr/calls/conversions.h"
#include "hosts/coreclr/calls/java_api.h"
#include "jvm/references.h"
#include "jvm/signals.h"
#include "support/error.h"

namespace heapbridge::coreclr {
namespace {

Dispatcher dispatch;

// Upcalls.java describes how a call is laid out.
constexpr unsigned kBitsPerKind = 4;

struct Site {
  jlong handle;
  jint callback;
  jint kinds;

  [[nodiscard]] Kind result_kind() const { return kind_at(0); }
  [[nodiscard]] Kind parameter_kind(size_t index) const { return kind_at(index + 1); }
  [[nodiscard]] Kind kind_at(size_t position) const {
    return static_cast<Kind>((static_cast<unsigned>(kinds) >> (position * kBitsPerKind)) & 0xfU);
  }

  [[nodiscard]] Value argument(size_t index, jlong primitive, jobject reference) const {
    const Kind kind = parameter_kind(index);
    Value value(is_primitive(kind) ? kind : reference != nullptr ? Kind::kReference : Kind::kNull);
    value.bits = primitive;
    value.reference = reference;
    return value;
  }
};

// Local references need no care in any of this: the JVM drops them when the native method returns.

template <typename Body>
jvalue or_throw_in_java(JNIEnv* env, const Body& body) noexcept {
  jvalue answer{.j = 0};
  if (catch_errors([&] { answer = body(); }) != HEAPBRIDGE_OK && env->ExceptionCheck() == JNI_FALSE) {
    env->ThrowNew(java_api().illegal_state_exception, last_error());
  }
  return answer;
}

[[gnu::noinline]] jvalue convert_result(JNIEnv* env, const Value* result, Kind kind) noexcept {
  return or_throw_in_java(env, [&]() -> jvalue {
    if (result == nullptr) {
      throw Error(HEAPBRIDGE_JAVA_FAILURE,
                  "a .NET method threw an exception that could not be passed to Java");
    }
    if (result->kind == Kind::kThrown) {
      env->Throw(static_cast<jthrowable>(result->reference));
      return {.j = 0};
    }
    if (kind != Kind::kObject) return {.j = to_primitive(env, *result, kind)};
    return {.l = result->kind == Kind::kReference ? result->reference : to_object(env, *result).release()};
  });
}

[[gnu::always_inline]] inline jvalue run(JNIEnv* env, const Site& site, Value* arguments) noexcept {
  // Before CoreCLR first sees a Java thread and gives it a smaller one.
  jvm::ensure_signal_stack();
  const auto holder = static_cast<round::Handle>(site.handle);
  Upcall call{.door = find_door(holder),
              .holder = holder,
              .callback = site.callback,
              .arguments = arguments,
              .result = {}};
  const bool has_result = dispatch(&call);
  if (has_result && call.result.kind == site.result_kind()) [[likely]] {
    return {.j = call.result.bits};
  }
  return convert_result(env, has_result ? &call.result : nullptr, site.result_kind());
}

jvalue run_boxed(JNIEnv* env, const Site& site, jobjectArray boxed) noexcept {
  return or_throw_in_java(env, [&] {
    const jsize count = env->GetArrayLength(boxed);
    env->EnsureLocalCapacity(count + 16);
    propagate_java_exception(env);
    std::vector<Value> arguments;
    arguments.reserve(static_cast<size_t>(count));
    for (jsize i = 0; i < count; ++i) {
      arguments.push_back(reference_value(own_result(env, env->GetObjectArrayElement(boxed, i)).release()));
    }
    return run(env, site, arguments.data());
  });
}

// The holder's Java half is unused, but as an argument it stays alive until managed code has rescued it.
template <typename Result, Result jvalue::* kMember>
struct Natives {
  static Result JNICALL narrow(JNIEnv* env, jclass /*upcalls*/, jobject /*holder*/, jlong handle,
                               jint callback, jint kinds, jlong p0, jobject r0, jlong p1,
                               jobject r1) noexcept {
    const Site site{.handle = handle, .callback = callback, .kinds = kinds};
    std::array arguments{site.argument(0, p0, r0), site.argument(1, p1, r1)};
    return run(env, site, arguments.data()).*kMember;
  }

  static Result JNICALL wide(JNIEnv* env, jclass /*upcalls*/, jobject /*holder*/, jlong handle, jint callback,
                             jint kinds, jlong p0, jobject r0, jlong p1, jobject r1, jlong p2, jobject r2,
                             jlong p3, jobject r3) noexcept {
    const Site site{.handle = handle, .callback = callback, .kinds = kinds};
    if (site.parameter_kind(0) == Kind::kAny) {
      return run_boxed(env, site, static_cast<jobjectArray>(r0)).*kMember;
    }
    std::array arguments{site.argument(0, p0, r0), site.argument(1, p1, r1), site.argument(2, p2, r2),
                         site.argument(3, p3, r3)};
    return run(env, site, arguments.data()).*kMember;
  }
};

}  // namespace

void register_upcalls(JNIEnv* env, Dispatcher dispatcher) {
  dispatch = dispatcher;

  const char* doing = "registering native methods";
  const jvm::Local upcalls(env, jvm::checked(env, env->FindClass("heapbridge/calls/Upcalls"), doing));
  const auto add = [&](std::string name, size_t parameters, const char* result, auto* function) {
    std::string signature = "(Ljava/lang/Object;JII";
    for (size_t i = 0; i < parameters; ++i) signature += "JLjava/lang/Object;";
    signature.append(")").append(result);
    const JNINativeMethod method{name.data(), signature.data(), reinterpret_cast<void*>(function)};
    if (env->RegisterNatives(upcalls.get(), &method, 1) != JNI_OK) jvm::throw_failure(env, doing);
  };
  using ForPrimitive = Natives<jlong, &jvalue::j>;
  using ForObject = Natives<jobject, &jvalue::l>;
  add("callForPrimitive", 2, "J", &ForPrimitive::narrow);
  add("callForPrimitive", 4, "J", &ForPrimitive::wide);
  add("callForObject", 2, "Ljava/lang/Object;", &ForObject::narrow);
  add("callForObject", 4, "Ljava/lang/Object;", &ForObject::wide);
}

}  // namespace heapbridge::coreclr
