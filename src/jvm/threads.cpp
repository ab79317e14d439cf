#include "jvm/threads.h"

#include <fmt/format.h>
#include <pthread.h>

#include <system_error>

#include "jvm/references.h"
#include "jvm/signals.h"
#include "support/error.h"

namespace heapbridge::jvm {
namespace {

constexpr jint kJniVersion = JNI_VERSION_1_6;  // The latest that ART accepts.

// Android's jni.h takes a JNIEnv** here, and the JDK's a void**.
template <typename Env>
jint attach_as_daemon(JavaVM* vm, jint (JavaVM::*attach)(Env**, void*), JNIEnv*& env, const char* name) {
  JavaVMAttachArgs arguments{.version = kJniVersion, .name = const_cast<char*>(name), .group = nullptr};
  Env* attached = nullptr;
  const jint result = (vm->*attach)(&attached, &arguments);
  env = static_cast<JNIEnv*>(attached);
  return result;
}

// A pthread key rather than a thread_local, whose destructor would also run inside exit(), where the JVM
// may already have stopped for good.
void detach_when_thread_ends(JavaVM* vm) {
  static const pthread_key_t key = [] {
    pthread_key_t created{};
    const int error = pthread_key_create(
        &created, [](void* attached_to) { static_cast<JavaVM*>(attached_to)->DetachCurrentThread(); });
    if (error != 0) throw std::system_error(error, std::system_category(), "creating a thread key");
    return created;
  }();
  if (pthread_setspecific(key, vm) != 0) throw std::bad_alloc();
}

// An attached thread starts with none, and then ServiceLoader users such as JDBC find no providers.
void set_context_class_loader(JNIEnv* env) {
  const char* doing = "setting the thread's context class loader";
  const auto call_static = [&](jclass type, const char* name, const char* signature) {
    jmethodID method = checked(env, env->GetStaticMethodID(type, name, signature), doing);
    Local result(env, env->CallStaticObjectMethod(type, method));
    check(env, doing);
    return result;
  };
  const Local loader_class(env, checked(env, env->FindClass("java/lang/ClassLoader"), doing));
  const Local thread_class(env, checked(env, env->FindClass("java/lang/Thread"), doing));
  const Local loader = call_static(loader_class.get(), "getSystemClassLoader", "()Ljava/lang/ClassLoader;");
  const Local thread = call_static(thread_class.get(), "currentThread", "()Ljava/lang/Thread;");
  jmethodID set = env->GetMethodID(thread_class.get(), "setContextClassLoader", "(Ljava/lang/ClassLoader;)V");
  env->CallVoidMethod(thread.get(), checked(env, set, doing), loader.get());
  check(env, doing);
}

}  // namespace

JNIEnv* attach_current_thread(JavaVM* vm, const char* name) {
  void* attached = nullptr;
  if (vm->GetEnv(&attached, kJniVersion) == JNI_OK) return static_cast<JNIEnv*>(attached);

  ensure_signal_stack();
  JNIEnv* env = nullptr;
  if (const jint result = attach_as_daemon(vm, &JavaVM::AttachCurrentThreadAsDaemon, env, name);
      result != JNI_OK) {
    throw Error(HEAPBRIDGE_JAVA_FAILURE,
                fmt::format("the JVM would not attach this thread (JNI error {}): the Java heap is full, or "
                            "the thread has too little stack left",
                            result));
  }
  try {
    set_context_class_loader(env);
    detach_when_thread_ends(vm);
  } catch (...) {
    vm->DetachCurrentThread();
    throw;
  }
  return env;
}

}  // namespace heapbridge::jvm
