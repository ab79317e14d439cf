#include "jvm/explicit_collector.h"

#include <utility>

#include "jvm/classes.h"
#include "jvm/references.h"

namespace heapbridge::jvm {

ExplicitCollector::ExplicitCollector(JNIEnv* env) {
  constexpr const char* kDoing = "looking up java.lang.Runtime";
  const Local type = require_class(env, "java/lang/Runtime");
  gc_ = checked(env, env->GetMethodID(type.get(), "gc", "()V"), kDoing);
  jmethodID get_runtime =
      checked(env, env->GetStaticMethodID(type.get(), "getRuntime", "()Ljava/lang/Runtime;"), kDoing);
  const Local runtime(env, env->CallStaticObjectMethodA(type.get(), get_runtime, nullptr));
  check(env, kDoing);
  runtime_ = new_global(env, runtime.get());
  object_class_ = new_global(env, require_class(env, "java/lang/Object").get());
  prepare(env);
}

bool ExplicitCollector::collect(JNIEnv* env) {
  const bool has_canary = canary_ != nullptr && canary_watch_ != nullptr;
  if (has_canary) env->DeleteGlobalRef(std::exchange(canary_, nullptr));
  env->CallVoidMethod(runtime_, gc_);
  check(env, "asking for a Java collection");
  return !has_canary || env->IsSameObject(canary_watch_, nullptr) == JNI_TRUE;
}

void ExplicitCollector::prepare(JNIEnv* env) noexcept {
  if (canary_ == nullptr) {
    if (canary_watch_ != nullptr) env->DeleteWeakGlobalRef(std::exchange(canary_watch_, nullptr));
    const Local object(env, env->AllocObject(object_class_));
    if (object) canary_ = env->NewGlobalRef(object.get());
  }
  if (canary_ != nullptr && canary_watch_ == nullptr) canary_watch_ = env->NewWeakGlobalRef(canary_);
  if (canary_watch_ == nullptr) env->ExceptionClear();
}

}  // namespace heapbridge::jvm
