// What the C# program needs of JNI. Runtime.cs imports these.
#include "java.h"

#include <dlfcn.h>
#include <heapbridge/heapbridge.h>

#include <cstdint>
#include <cstring>
#include <vector>

#include "jvm/threads.h"

namespace {

JavaVM* the_vm;
jclass heap_class;

JNIEnv* env() {
  return heapbridge::jvm::attach_current_thread(the_vm);
}

}  // namespace

JavaVM* heapbridge::test::start_java(const std::string& java_home, std::span<const std::string> options) {
  void* library = dlopen((java_home + "/lib/server/libjvm.so").c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (library == nullptr) return nullptr;
  std::vector<JavaVMOption> converted;
  for (const std::string& option : options) converted.push_back({const_cast<char*>(option.c_str()), nullptr});
  JavaVMInitArgs arguments{JNI_VERSION_1_8, static_cast<jint>(converted.size()), converted.data(), JNI_FALSE};
  const auto create = reinterpret_cast<decltype(&JNI_CreateJavaVM)>(dlsym(library, "JNI_CreateJavaVM"));
  void* first_env = nullptr;
  if (create(&the_vm, &first_env, &arguments) != JNI_OK) return nullptr;
  heap_class = static_cast<jclass>(env()->NewGlobalRef(env()->FindClass("fixtures/mono/Heap")));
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

HEAPBRIDGE_API void jni_register(char* name, char* signature, void* code) {
  const JNINativeMethod method{name, signature, code};
  env()->RegisterNatives(heap_class, &method, 1);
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
  (void)env()->ExceptionCheck();  // It stays pending, and -Xcheck:jni complains at the next call.
  return result;
}

}  // extern "C"
