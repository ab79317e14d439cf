#include "java_vm.h"

#include <dlfcn.h>

#include <stdexcept>
#include <utility>

namespace heapbridge::driver {
namespace {

void (*jvm_gc)() = nullptr;
std::function<void()> runtime_gc;

}  // namespace

Jvm start_jvm(const std::string& java_home, std::vector<std::string> arguments) {
  void* library = dlopen((java_home + "/lib/server/libjvm.so").c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (library == nullptr) throw std::runtime_error(dlerror());
  jvm_gc = reinterpret_cast<void (*)()>(dlsym(library, "JVM_GC"));

  arguments.emplace_back("-Xlog:jni+resolve=off");  // Or replace_runtime_gc() draws a warning.
  std::vector<JavaVMOption> options;
  options.reserve(arguments.size());
  for (std::string& argument : arguments)
    options.push_back({.optionString = argument.data(), .extraInfo = nullptr});
  JavaVMInitArgs all{.version = JNI_VERSION_1_8,
                     .nOptions = static_cast<jint>(options.size()),
                     .options = options.data(),
                     .ignoreUnrecognized = JNI_FALSE};
  Jvm jvm{};
  auto* create = reinterpret_cast<decltype(&JNI_CreateJavaVM)>(dlsym(library, "JNI_CreateJavaVM"));
  if (create(&jvm.vm, reinterpret_cast<void**>(&jvm.env), &all) != JNI_OK) {
    throw std::runtime_error("the JVM in " + java_home + " did not start");
  }
  return jvm;
}

void replace_runtime_gc(JNIEnv* env, std::function<void()> replacement) {
  runtime_gc = std::move(replacement);
  void (*const entry)(JNIEnv*, jobject) = [](JNIEnv*, jobject) { runtime_gc(); };
  const JNINativeMethod method{.name = const_cast<char*>("gc"),
                               .signature = const_cast<char*>("()V"),
                               .fnPtr = reinterpret_cast<void*>(entry)};
  jclass type = env->FindClass("java/lang/Runtime");
  if (env->RegisterNatives(type, &method, 1) != JNI_OK)
    throw std::runtime_error("Runtime.gc() is not native");
  env->DeleteLocalRef(type);
}

void collect_java() {
  jvm_gc();
}

}  // namespace heapbridge::driver
