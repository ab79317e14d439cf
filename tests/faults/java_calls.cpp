// Stands in the JVM's function tables, to count calls and references and to make calls fail.
#include <dlfcn.h>
#include <jvmti.h>

#include <type_traits>
#include <utility>

#include "injector.h"

namespace heapbridge::faults {
namespace {

enum class Failure : std::uint8_t {
  kNever,
  kOnce,      // Needs neither stack nor heap, so only an asynchronous exception can fail it.
  kThrows,    // For as long as stack or heap is short.
  kJustNull,  // Likewise, but with no exception.
};

JNINativeInterface_ real;
jvmtiEnv* jvmti = nullptr;
decltype(jvmtiInterface_1_::ForceGarbageCollection) real_force = nullptr;
jthrowable injected_error = nullptr;
// The JDK's native methods make JNI calls too.
thread_local bool inside_java = false;

template <auto First, auto Second>
constexpr bool kIsSame = false;
template <auto Both>
constexpr bool kIsSame<Both, Both> = true;

bool has_injected_error(JNIEnv* env) {
  jthrowable pending = real.ExceptionOccurred(env);
  if (pending == nullptr) return false;
  real.ExceptionClear(env);
  const bool injected = real.IsSameObject(env, pending, injected_error) == JNI_TRUE;
  real.Throw(env, pending);
  real.DeleteLocalRef(env, pending);
  return injected;
}

void begin_call(const char* function) {
  count(&Outcome::java_calls, 1);
  if (strikes(Fault::kJavaCollection, function, true)) real_force(jvmti);
}

template <auto Entry, Failure How, typename Function = std::remove_reference_t<decltype(real.*Entry)>>
struct Interceptor;

template <auto Entry, Failure How, typename Result, typename... Arguments>
struct Interceptor<Entry, How, Result (*)(JNIEnv*, Arguments...)> {
  static inline const char* name = nullptr;

  static Result call(JNIEnv* env, Arguments... arguments) {
    if (inside_java || !watches_this_thread()) return (real.*Entry)(env, arguments...);
    begin_call(name);
    if (fails(Fault::kBeforeJavaCall)) return fail(env);
    count_deletion(env, arguments...);

    inside_java = true;
    if constexpr (std::is_void_v<Result>) {
      (real.*Entry)(env, arguments...);
      inside_java = false;
      if (fails(Fault::kAfterJavaCall)) fail(env);
    } else {
      Result result = (real.*Entry)(env, arguments...);
      inside_java = false;
      const bool failed = fails(Fault::kAfterJavaCall);
      if constexpr (std::is_convertible_v<Result, jobject>) {
        if (result != nullptr) failed ? discard(env, result) : count(counter_of_result(), 1);
      }
      return failed ? fail(env) : result;
    }
  }

 private:
  template <auto Other>
  static constexpr bool kIs = kIsSame<Entry, Other>;

  static bool fails(Fault fault) {
    return How != Failure::kNever && strikes(fault, name, How != Failure::kOnce);
  }

  static Result fail(JNIEnv* env) {
    if (How != Failure::kJustNull && real.ExceptionCheck(env) == JNI_FALSE) {
      real.Throw(env, injected_error);
      count(&Outcome::pending_exceptions, 1);
    }
    return Result();
  }

  static auto counter_of_result() {
    if (kIs<&JNINativeInterface_::NewGlobalRef>) return &Outcome::globals;
    return kIs<&JNINativeInterface_::NewWeakGlobalRef> ? &Outcome::weak_globals : &Outcome::locals;
  }

  static void discard(JNIEnv* env, jobject result) {
    if (counter_of_result() == &Outcome::globals) real.DeleteGlobalRef(env, result);
    if (counter_of_result() == &Outcome::weak_globals) real.DeleteWeakGlobalRef(env, result);
    if (counter_of_result() == &Outcome::locals) real.DeleteLocalRef(env, result);
  }

  static void count_deletion(JNIEnv* env, Arguments... /*arguments*/) {
    if (kIs<&JNINativeInterface_::DeleteLocalRef>) count(&Outcome::locals, -1);
    if (kIs<&JNINativeInterface_::DeleteGlobalRef>) count(&Outcome::globals, -1);
    if (kIs<&JNINativeInterface_::DeleteWeakGlobalRef>) count(&Outcome::weak_globals, -1);
    if (kIs<&JNINativeInterface_::ExceptionClear> && has_injected_error(env)) {
      count(&Outcome::pending_exceptions, -1);
    }
  }
};

template <auto Entry, Failure How>
void intercept(JNINativeInterface_& table, const char* name) {
  Interceptor<Entry, How>::name = name;
  table.*Entry = Interceptor<Entry, How>::call;
}

// jni.h turns each variadic call from C++ into its V form.
void intercept_jni(JNINativeInterface_& table) {
#define INTERCEPT(function, how) intercept<&JNINativeInterface_::function, Failure::how>(table, #function)
  INTERCEPT(AllocObject, kThrows);
  INTERCEPT(CallBooleanMethodV, kThrows);
  INTERCEPT(CallIntMethodA, kThrows);
  INTERCEPT(CallIntMethodV, kThrows);
  INTERCEPT(CallLongMethodV, kThrows);
  INTERCEPT(CallObjectMethodA, kThrows);
  INTERCEPT(CallObjectMethodV, kThrows);
  INTERCEPT(CallStaticObjectMethodV, kThrows);
  INTERCEPT(CallStaticVoidMethodV, kThrows);
  INTERCEPT(CallVoidMethodA, kThrows);
  INTERCEPT(CallVoidMethodV, kThrows);
  INTERCEPT(FindClass, kThrows);
  INTERCEPT(GetMethodID, kThrows);
  INTERCEPT(GetStaticMethodID, kThrows);
  INTERCEPT(NewIntArray, kThrows);
  INTERCEPT(NewObjectArray, kThrows);
  INTERCEPT(NewObjectV, kThrows);
  INTERCEPT(NewWeakGlobalRef, kThrows);
  INTERCEPT(NewGlobalRef, kJustNull);
  INTERCEPT(GetIntArrayRegion, kOnce);
  INTERCEPT(GetObjectArrayElement, kOnce);
  INTERCEPT(SetIntArrayRegion, kOnce);
  INTERCEPT(SetObjectArrayElement, kOnce);
  INTERCEPT(DeleteGlobalRef, kNever);
  INTERCEPT(DeleteLocalRef, kNever);
  INTERCEPT(DeleteWeakGlobalRef, kNever);
  INTERCEPT(ExceptionCheck, kNever);
  INTERCEPT(ExceptionClear, kNever);
  INTERCEPT(ExceptionOccurred, kNever);
  INTERCEPT(GetObjectClass, kNever);
  INTERCEPT(GetSuperclass, kNever);
  INTERCEPT(IsInstanceOf, kNever);
  INTERCEPT(IsSameObject, kNever);
  INTERCEPT(NewLocalRef, kNever);
#undef INTERCEPT
}

jvmtiError force_collection(jvmtiEnv* env) {
  constexpr const char* kName = "ForceGarbageCollection";
  if (!watches_this_thread()) return real_force(env);
  begin_call(kName);
  if (strikes(Fault::kBeforeJavaCall, kName, true)) return JVMTI_ERROR_INTERNAL;
  const jvmtiError error = real_force(env);
  return strikes(Fault::kAfterJavaCall, kName, true) ? JVMTI_ERROR_INTERNAL : error;
}

JavaVM* running_vm() {
  const auto get_created =
      reinterpret_cast<decltype(&JNI_GetCreatedJavaVMs)>(dlsym(RTLD_DEFAULT, "JNI_GetCreatedJavaVMs"));
  JavaVM* vm = nullptr;
  jsize found = 0;
  return get_created != nullptr && get_created(&vm, 1, &found) == JNI_OK && found == 1 ? vm : nullptr;
}

jthrowable new_error(JNIEnv* env) {
  jclass type = env->FindClass("java/lang/OutOfMemoryError");
  jobject error = env->NewObject(type, env->GetMethodID(type, "<init>", "()V"));
  auto* global = static_cast<jthrowable>(env->NewGlobalRef(error));
  env->DeleteLocalRef(error);
  env->DeleteLocalRef(type);
  return global;
}

}  // namespace

bool heapbridge_test_intercept_java() {
  JavaVM* vm = running_vm();
  JNIEnv* env = nullptr;
  JNINativeInterface_* table = nullptr;  // The JVM's own copy, which may be longer than our jni.h knows.
  if (vm == nullptr || vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_8) != JNI_OK ||
      vm->GetEnv(reinterpret_cast<void**>(&jvmti), JVMTI_VERSION_1_2) != JNI_OK ||
      jvmti->GetJNIFunctionTable(&table) != JVMTI_ERROR_NONE) {
    return false;
  }
  injected_error = new_error(env);
  real = *table;
  intercept_jni(*table);
  // JVMTI has no call for this, but all of HotSpot's environments share one writable table.
  auto* shared = const_cast<jvmtiInterface_1_*>(jvmti->functions);
  real_force = std::exchange(shared->ForceGarbageCollection, force_collection);
  return jvmti->SetJNIFunctionTable(table) == JVMTI_ERROR_NONE;
}

}  // namespace heapbridge::faults
