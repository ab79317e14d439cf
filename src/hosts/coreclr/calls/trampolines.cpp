#include "hosts/coreclr/calls/trampolines.h"

#include <string>

#include "jvm/references.h"

namespace heapbridge::coreclr {
namespace {

jclass JNICALL define(JNIEnv* env, jclass /*trampolines*/, jobject loader, jbyteArray class_file) {
  const jsize size = env->GetArrayLength(class_file);
  jbyte* bytes = env->GetByteArrayElements(class_file, nullptr);
  if (bytes == nullptr) return nullptr;
  jclass defined = env->DefineClass(nullptr, loader, bytes, size);
  env->ReleaseByteArrayElements(class_file, bytes, JNI_ABORT);
  return defined;
}

}  // namespace

void register_trampolines(JNIEnv* env) {
  const char* doing = "registering native methods";
  const jvm::Local type(env, jvm::checked(env, env->FindClass("heapbridge/calls/Trampolines"), doing));
  std::string name = "define";
  std::string signature = "(Ljava/lang/ClassLoader;[B)Ljava/lang/Class;";
  const JNINativeMethod method{name.data(), signature.data(), reinterpret_cast<void*>(&define)};
  if (env->RegisterNatives(type.get(), &method, 1) != JNI_OK) jvm::throw_failure(env, doing);
}

}  // namespace heapbridge::coreclr
