#include "hosts/coreclr/calls/upcalls.h"

#include <array>
#include <string>
#include <vector>

#include "hosts/coreclr/calls/conversions.h"
#include "hosts/coreclr/calls/java_api.h"
#include "hosts/coreclr/peers.h"
#include "jvm/references.h"
#include "jvm/signals.h"
#include "support/error.h"

namespace heapbridge::coreclr {
namespace {

Dispatcher dispatch;

// Upcalls.java describes how a call is laid out.
constexpr size_t kDirectParameters = 4;
constexpr unsigned kBitsPerKind = 4;

struct Upcall {
  jlong handle;
  jint callback;
  jint kinds;
  std::array<jlong, kDirectParameters> primitives;
  std::array<jobject, kDirectParameters> references;

  [[nodiscard]] Kind result_kind() const { return kind_at(0); }
  [[nodiscard]] Kind parameter_kind(size_t index) const { return kind_at(index + 1); }
  [[nodiscard]] Kind kind_at(size_t position) const {
    return static_cast<Kind>((static_cast<unsigned>(kinds) >> (position * kBitsPerKind)) & 0xfU);
  }
};

// `values` has room for the holder, and then the arguments.
Value run(JNIEnv* env, const Upcall& call, Value* values) {
  values[0].kind = Kind::kHolder;
  values[0].bits = call.handle;
  values[0].cell = find_cell(values[0].handle);

  // Before CoreCLR first sees a Java thread and gives it a smaller one.
  jvm::ensure_signal_stack();
  Value result;
  if (!dispatch(call.callback, values, &result)) {
    throw Error(HEAPBRIDGE_JAVA_FAILURE, "a .NET method threw an exception that could not be passed to Java");
  }
  if (result.kind == Kind::kThrown) env->Throw(static_cast<jthrowable>(result.reference));
  return result;
}

Value run_direct(JNIEnv* env, const Upcall& call) {
  std::array<Value, kDirectParameters + 1> values;
  for (size_t i = 0; i < kDirectParameters && call.parameter_kind(i) != Kind::kVoid; ++i) {
    const Kind kind = call.parameter_kind(i);
    values[i + 1] =
        is_primitive(kind) ? primitive_value(kind, call.primitives[i]) : reference_value(call.references[i]);
  }
  return run(env, call, values.data());
}

Value run_boxed(JNIEnv* env, const Upcall& call) {
  auto* arguments = static_cast<jobjectArray>(call.references[0]);
  const jsize count = env->GetArrayLength(arguments);
  env->EnsureLocalCapacity(count + 16);
  propagate_java_exception(env);
  std::vector<Value> values(1);
  for (jsize i = 0; i < count; ++i) {
    values.push_back(reference_value(own_result(env, env->GetObjectArrayElement(arguments, i)).release()));
  }
  return run(env, call, values.data());
}

// Local references need no care here: the JVM drops them when the native method returns.
jvalue answer(JNIEnv* env, const Upcall& call) noexcept {
  jvalue answered{.j = 0};
  const heapbridge_status status = catch_errors([&] {
    const Value result = call.parameter_kind(0) == Kind::kAny ? run_boxed(env, call) : run_direct(env, call);
    const Kind kind = call.result_kind();
    if (result.kind == Kind::kThrown || kind == Kind::kVoid) return;
    if (kind == Kind::kObject) {
      answered.l = result.kind == Kind::kReference ? result.reference : to_object(env, result).release();
    } else {
      answered.j = to_primitive(env, result, kind);
    }
  });
  if (status != HEAPBRIDGE_OK && env->ExceptionCheck() == JNI_FALSE) {
    env->ThrowNew(java_api().illegal_state_exception, last_error());
  }
  return answered;
}

// The holder's Java half is unused, but as an argument it stays alive until managed code has rescued it.
template <typename Result, Result jvalue::* kMember>
Result JNICALL upcall(JNIEnv* env, jclass /*upcalls*/, jobject /*holder*/, jlong handle, jint callback,
                      jint kinds, jlong p0, jobject r0, jlong p1, jobject r1, jlong p2, jobject r2, jlong p3,
                      jobject r3) {
  return answer(env, {.handle = handle,
                      .callback = callback,
                      .kinds = kinds,
                      .primitives = {p0, p1, p2, p3},
                      .references = {r0, r1, r2, r3}}).*
         kMember;
}

}  // namespace

void register_upcalls(JNIEnv* env, Dispatcher dispatcher) {
  dispatch = dispatcher;

  const char* doing = "registering native methods";
  const jvm::Local upcalls(env, jvm::checked(env, env->FindClass("heapbridge/calls/Upcalls"), doing));
  const auto add = [&](std::string name, const char* result, auto* function) {
    std::string signature = "(Ljava/lang/Object;JII";
    for (size_t i = 0; i < kDirectParameters; ++i) signature += "JLjava/lang/Object;";
    signature.append(")").append(result);
    const JNINativeMethod method{name.data(), signature.data(), reinterpret_cast<void*>(function)};
    if (env->RegisterNatives(upcalls.get(), &method, 1) != JNI_OK) jvm::throw_failure(env, doing);
  };
  add("callForPrimitive", "J", &upcall<jlong, &jvalue::j>);
  add("callForObject", "Ljava/lang/Object;", &upcall<jobject, &jvalue::l>);
}

}  // namespace heapbridge::coreclr
