#include "hosts/coreclr/calls/target.h"

#include "hosts/coreclr/calls/java_api.h"
#include "jvm/references.h"

namespace heapbridge::coreclr {
namespace {

template <typename T = jobject>
jvm::Local<T> field_of(JNIEnv* env, jobject object, jfieldID field) {
  return {env, static_cast<T>(env->GetObjectField(object, field))};
}

Parameter parameter_of(JNIEnv* env, Kind kind, const jvm::Local<>& type) {
  return {.kind = kind, .type = jvm::checked(env, env->NewWeakGlobalRef(type.get()), "caching a method")};
}

}  // namespace

Target read_target(JNIEnv* env, jobject resolved) {
  const JavaApi& api = java_api();
  const auto kinds_array = field_of<jbyteArray>(env, resolved, api.target_kinds);
  const jsize count = env->GetArrayLength(kinds_array.get());
  std::vector<Kind> kinds(static_cast<size_t>(count));
  env->GetByteArrayRegion(kinds_array.get(), 0, count, reinterpret_cast<jbyte*>(kinds.data()));
  propagate_java_exception(env);

  Target target{};
  target.operation = static_cast<Operation>(env->GetIntField(resolved, api.target_operation));
  target.result = kinds[0];
  target.packs = env->GetBooleanField(resolved, api.target_packs) == JNI_TRUE;

  // These initialize the member's class, so they come before anything that would need to be undone.
  const auto member = field_of(env, resolved, api.target_member);
  if (target.operation <= Operation::kCallInstance) {
    target.method = env->FromReflectedMethod(member.get());
  } else {
    target.field = env->FromReflectedField(member.get());
  }
  propagate_java_exception(env);

  target.owner = parameter_of(env, Kind::kObject, field_of(env, resolved, api.target_owner));
  const auto types = field_of<jobjectArray>(env, resolved, api.target_parameters);
  for (jsize i = 1; i < count; ++i) {
    const auto type = own_result(env, env->GetObjectArrayElement(types.get(), i - 1));
    target.parameters.push_back(parameter_of(env, kinds[static_cast<size_t>(i)], type));
  }
  if (const auto trampoline = field_of<jclass>(env, resolved, api.target_trampoline)) {
    target.trampoline = jvm::new_global(env, trampoline.get());
  }
  return target;
}

}  // namespace heapbridge::coreclr
