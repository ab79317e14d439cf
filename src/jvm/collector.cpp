#include "jvm/collector.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>

#include "jvm/references.h"
#include "refs/callers.h"
#include "support/error.h"

namespace heapbridge::jvm {
namespace {

// A spoiled collection returns at once, so this allows thousands of tries.
constexpr std::chrono::seconds kPatience{2};

void check_jvmti(jvmtiError error, const char* doing) {
  if (error == JVMTI_ERROR_NONE) return;
  // Java is ending the process, and nothing has failed. Wait for that, as any JNI call is about to.
  if (error == JVMTI_ERROR_WRONG_PHASE) {
    while (true) pause();
  }
  throw Error(HEAPBRIDGE_JAVA_FAILURE,
              fmt::format("{} failed: JVMTI error {}", doing, static_cast<int>(error)));
}

}  // namespace

void Collector::open(JNIEnv* env) {
  constexpr const char* kDoing = "looking up java.lang.Runtime";
  const Local type(env, checked(env, env->FindClass("java/lang/Runtime"), kDoing));
  const auto method = [&](const char* name, const char* signature) {
    return checked(env, env->GetMethodID(type.get(), name, signature), kDoing);
  };
  gc_ = method("gc", "()V");
  total_memory_ = method("totalMemory", "()J");
  free_memory_ = method("freeMemory", "()J");
  jmethodID get_runtime =
      checked(env, env->GetStaticMethodID(type.get(), "getRuntime", "()Ljava/lang/Runtime;"), kDoing);
  const Local runtime(env, env->CallStaticObjectMethod(type.get(), get_runtime));
  check(env, kDoing);
  runtime_ = new_global(env, runtime.get());
  heap_limit_ = env->CallLongMethod(runtime_, method("maxMemory", "()J"));
  check(env, kDoing);
  object_class_ = new_global(env, Local(env, env->GetSuperclass(type.get())).get());

  watch_pauses(env);
  force(env);
}

void Collector::watch_pauses(JNIEnv* env) {
  constexpr const char* kDoing = "watching Java's collector";
  JavaVM* vm = nullptr;
  if (env->GetJavaVM(&vm) != JNI_OK ||
      vm->GetEnv(reinterpret_cast<void**>(&jvmti_), JVMTI_VERSION_1_2) != JNI_OK) {
    jvmti_ = nullptr;
    throw Error(HEAPBRIDGE_UNAVAILABLE,
                "this JVM has no JVMTI, which heapbridge needs: use a standard HotSpot");
  }
  jvmtiCapabilities capabilities{};
  capabilities.can_generate_garbage_collection_events = 1;
  check_jvmti(jvmti_->AddCapabilities(&capabilities), kDoing);
  check_jvmti(jvmti_->SetEnvironmentLocalStorage(this), kDoing);
  jvmtiEventCallbacks callbacks{};
  callbacks.GarbageCollectionFinish = on_pause_end;
  check_jvmti(jvmti_->SetEventCallbacks(&callbacks, sizeof callbacks), kDoing);
  check_jvmti(jvmti_->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_GARBAGE_COLLECTION_FINISH, nullptr),
              kDoing);
}

void Collector::on_pause_end(jvmtiEnv* jvmti) {
  void* storage = nullptr;
  if (jvmti->GetEnvironmentLocalStorage(&storage) != JVMTI_ERROR_NONE) return;
  auto& self = *static_cast<Collector*>(storage);
  self.pauses_.fetch_add(1, std::memory_order_relaxed);
  if (self.after_pause_) self.after_pause_();
}

void Collector::close(JNIEnv* env) noexcept {
  if (jvmti_ != nullptr) jvmti_->DisposeEnvironment();
  for (; canary_count_ > 0; --canary_count_) {
    env->DeleteGlobalRef(canaries_[canary_count_ - 1].strong);
    env->DeleteWeakGlobalRef(canaries_[canary_count_ - 1].weak);
  }
  if (runtime_ != nullptr) env->DeleteGlobalRef(runtime_);
  if (object_class_ != nullptr) env->DeleteGlobalRef(object_class_);
}

void Collector::replace_canaries(JNIEnv* env) {
  while (canary_count_ < canaries_.size()) {
    const Local object(env, env->AllocObject(object_class_));
    if (!object) {
      env->ExceptionClear();  // The heap is full, and the spares will do.
      return;
    }
    jobject strong = new_global(env, object.get());
    jweak weak = env->NewWeakGlobalRef(object.get());
    if (weak == nullptr) {
      env->DeleteGlobalRef(strong);
      throw_failure(env, "making a weak reference");
    }
    canaries_[canary_count_++] = {.strong = strong, .weak = weak};
  }
}

void Collector::force_once() {
  check_jvmti(jvmti_->ForceGarbageCollection(), "forcing a Java collection");
}

void Collector::force(JNIEnv* env) {
  const refs::BridgeScope scope;  // An exact round may be waiting for the lock.
  const std::scoped_lock lock(canaries_mutex_);
  replace_canaries(env);
  if (canary_count_ == 0) {
    force_once();
    return;
  }
  const Canary canary = canaries_.front();
  std::ranges::rotate(canaries_, canaries_.begin() + 1);
  --canary_count_;
  env->DeleteGlobalRef(canary.strong);

  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  jvmtiError error = JVMTI_ERROR_NONE;
  bool proven = false;
  do {
    error = jvmti_->ForceGarbageCollection();
    proven = env->IsSameObject(canary.weak, nullptr) == JNI_TRUE;
  } while (!proven && error == JVMTI_ERROR_NONE && std::chrono::steady_clock::now() < deadline);
  env->DeleteWeakGlobalRef(canary.weak);
  check_jvmti(error, "forcing a Java collection");
  if (proven) return;
  throw Error(HEAPBRIDGE_JAVA_FAILURE,
              "Java would not collect on request: a thread stays in a JNI critical region, or the collector "
              "is Epsilon, or Shenandoah with -XX:+DisableExplicitGC");
}

void Collector::request(JNIEnv* env) {
  const std::uint64_t before = pauses();
  env->CallVoidMethod(runtime_, gc_);
  check(env, "asking for a Java collection");
  if (pauses() == before) force_once();  // -XX:+DisableExplicitGC.
}

std::int64_t Collector::used_bytes(JNIEnv* env) const {
  const auto read = [&](jmethodID method) {
    const jlong bytes = env->CallLongMethod(runtime_, method);
    check(env, "reading the Java heap's size");
    return bytes;
  };
  // The heap may be resized between the two calls, which would make nonsense of their difference.
  jlong total = read(total_memory_);
  while (true) {
    const jlong free = read(free_memory_);
    const jlong total_after = read(total_memory_);
    if (total_after == total) return total - free;
    total = total_after;
  }
}

}  // namespace heapbridge::jvm
