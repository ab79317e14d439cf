#include "jvm/shutdown.h"

#include <jvmti.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <future>
#include <new>
#include <thread>
#include <utility>

#include "jvm/creation.h"
#include "jvm/references.h"
#include "jvm/threads.h"
#include "support/error.h"

namespace heapbridge::jvm {
namespace {

constexpr std::chrono::seconds kPatience{10};  // For a collection that is under way.

JavaVM* vm_to_stop = nullptr;

// Holds the JVM at a safepoint for good, in the first callback of a heap walk. Runtime.halt() would do it
// too, but waits 300 ms for the threads that are in native code, as the host's always are.
void hold_at_safepoint(std::promise<void>& held) {
  jvmtiHeapCallbacks callbacks{};
  callbacks.heap_reference_callback = [](jvmtiHeapReferenceKind, const jvmtiHeapReferenceInfo*, jlong, jlong,
                                         jlong, jlong*, jlong*, jint, void* promise) -> jint {
    static_cast<std::promise<void>*>(promise)->set_value();
    while (true) pause();
  };
  jvmtiCapabilities capabilities{};
  capabilities.can_tag_objects = 1;
  jvmtiEnv* jvmti = nullptr;
  (void)attach_current_thread(vm_to_stop, "bridge exit");
  if (vm_to_stop->GetEnv(reinterpret_cast<void**>(&jvmti), JVMTI_VERSION_1_2) == JNI_OK &&
      jvmti->AddCapabilities(&capabilities) == JVMTI_ERROR_NONE) {
    jvmti->FollowReferences(0, nullptr, nullptr, &callbacks, &held);
  }
}

// The process ends whether or not this works, so a failure is not reported.
void stop() {
  if (is_ending_the_process()) return;
  (void)catch_errors([] {
    std::promise<void> held;
    const std::future<void> outcome = held.get_future();
    std::thread([held = std::move(held)]() mutable {
      (void)catch_errors([&] { hold_at_safepoint(held); });
    }).detach();
    outcome.wait_for(kPatience);
  });
}

}  // namespace

// What DestroyJavaVM calls, less the wait for Java's other threads.
void run_shutdown_hooks(JavaVM* vm) {
  const char* doing = "running Java's shutdown hooks";
  JNIEnv* env = attach_current_thread(vm, "bridge shutdown");
  const Local shutdown(env, checked(env, env->FindClass("java/lang/Shutdown"), doing));
  jmethodID run = checked(env, env->GetStaticMethodID(shutdown.get(), "shutdown", "()V"), doing);
  env->CallStaticVoidMethod(shutdown.get(), run);
  check(env, doing);
}

void stop_at_exit(JavaVM* vm) {
  vm_to_stop = vm;
  if (std::atexit(stop) != 0) throw std::bad_alloc();
}

}  // namespace heapbridge::jvm
