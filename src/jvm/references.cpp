#include "jvm/references.h"

#include <fmt/format.h>

#include <string>

#include "support/error.h"

namespace heapbridge::jvm {

std::string class_name(JNIEnv* env, jobject object) {
  const Local type(env, env->GetObjectClass(object));
  const Local class_type(env, env->GetObjectClass(type.get()));
  jmethodID get_name = env->GetMethodID(class_type.get(), "getName", "()Ljava/lang/String;");
  const Local name(env, get_name == nullptr ? nullptr : env->CallObjectMethod(type.get(), get_name));
  if (env->ExceptionCheck() == JNI_TRUE || !name) {
    env->ExceptionClear();
    return "unknown class";
  }
  auto* text = static_cast<jstring>(name.get());
  std::string result(static_cast<size_t>(env->GetStringUTFLength(text)), '\0');
  env->GetStringUTFRegion(text, 0, env->GetStringLength(text), result.data());
  env->ExceptionClear();
  return result;
}

void throw_failure(JNIEnv* env, const char* doing) {
  const Local exception(env, env->ExceptionOccurred());
  env->ExceptionClear();
  const std::string cause = exception ? class_name(env, exception.get()) : "the JVM is out of memory";
  throw Error(HEAPBRIDGE_JAVA_FAILURE, fmt::format("{} failed: {}", doing, cause));
}

}  // namespace heapbridge::jvm
