#include "jvm/objects.h"

#include <memory>
#include <string_view>

namespace heapbridge::jvm {

std::uint32_t identity_hash(jvmtiEnv* jvmti, jobject object) noexcept {
  jint hash = 0;
  return jvmti->GetObjectHashCode(object, &hash) == JVMTI_ERROR_NONE ? static_cast<std::uint32_t>(hash) : 0;
}

std::string type_name(jvmtiEnv* jvmti, JNIEnv* env, jobject object) {
  // Not a Local: the log's own references stay out of the log.
  jclass type = env->GetObjectClass(object);
  char* signature = nullptr;
  const jvmtiError error = jvmti->GetClassSignature(type, &signature, nullptr);
  env->DeleteLocalRef(type);
  if (error != JVMTI_ERROR_NONE) return {};

  const auto deallocate = [&](char* text) { jvmti->Deallocate(reinterpret_cast<unsigned char*>(text)); };
  const std::unique_ptr<char, decltype(deallocate)> owner(signature, deallocate);
  const std::string_view name = signature;
  return std::string(name.starts_with('L') ? name.substr(1, name.size() - 2) : name);
}

}  // namespace heapbridge::jvm
