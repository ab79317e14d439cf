// What the C# program needs of JNI. Runtime.cs imports these.
#include "java.h"

#include <heapbridge/heapbridge.h>

#include <cstdint>
#include <cstring>
#include <utility>

#include "art/art.h"
#include "java_vm.h"
#include "jvm/threads.h"

namespace {

constexpr const char* kHeapClass = "fixtures/mono/Heap";

JavaVM* real_vm;
JavaVM* the_vm;
jclass heap_class;

JNIEnv* env() {
  return heapbridge::jvm::attach_current_thread(the_vm);
}

}  // namespace

JavaVM* heapbridge::test::start_java(const std::string& java_home, std::vector<std::string> options) {
  const driver::Jvm real = driver::start_jvm(java_home, std::move(options));
  real_vm = real.vm;
  the_vm = art::wrap(real.vm);
  heap_class = static_cast<jclass>(env()->NewGlobalRef(env()->FindClass(kHeapClass)));
  return the_vm;
}

extern "C" {

HEAPBRIDGE_API JNIEnv* jni_env() {
  return env();
}

HEAPBRIDGE_API int jni_is_attached() {
  void* attached = nullptr;
  return the_vm->GetEnv(&attached, JNI_VERSION_1_6) == JNI_OK ? 1 : 0;
}

HEAPBRIDGE_API jobject jni_promote(jobject local) {
  jobject global = env()->NewGlobalRef(local);
  env()->DeleteLocalRef(local);
  return global;
}

HEAPBRIDGE_API void jni_delete_global(jobject global) {
  env()->DeleteGlobalRef(global);
}

HEAPBRIDGE_API int jni_take_exception() {
  const bool was_pending = env()->ExceptionCheck() == JNI_TRUE;
  env()->ExceptionClear();
  return was_pending ? 1 : 0;
}

HEAPBRIDGE_API void jni_register(const char* name, const char* signature, void* code) {
  const JNINativeMethod method{const_cast<char*>(name), const_cast<char*>(signature), code};
  (void)env();
  JNIEnv* real = heapbridge::jvm::attach_current_thread(real_vm);
  real->RegisterNatives(real->FindClass(kHeapClass), &method, 1);
}

HEAPBRIDGE_API std::int64_t jni_call(const char* name, const char* signature, jlong first, jlong second) {
  jmethodID method = env()->GetStaticMethodID(heap_class, name, signature);
  const jvalue arguments[] = {{.j = first}, {.j = second}};  // A narrower argument is the low end of one.
  std::int64_t result = 0;
  switch (std::strchr(signature, ')')[1]) {
    case 'V':
      env()->CallStaticVoidMethodA(heap_class, method, arguments);
      break;
    case 'I':
      result = env()->CallStaticIntMethodA(heap_class, method, arguments);
      break;
    default:
      result = reinterpret_cast<std::intptr_t>(env()->CallStaticObjectMethodA(heap_class, method, arguments));
  }
  (void)env()->ExceptionCheck();  // It stays pending, so the next call is a violation.
  return result;
}

}  // extern "C"
