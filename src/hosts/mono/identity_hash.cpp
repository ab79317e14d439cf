#include <heapbridge/monodroid.h>

#include <cstdint>

#include "jvm/references.h"
#include "support/error.h"

namespace {

using namespace heapbridge;

struct SystemClass {
  explicit SystemClass(JNIEnv* env) {
    const char* doing = "looking up System.identityHashCode";
    const jvm::Local local(env, jvm::checked(env, env->FindClass("java/lang/System"), doing));
    identity_hash_code = jvm::checked(
        env, env->GetStaticMethodID(local.get(), "identityHashCode", "(Ljava/lang/Object;)I"), doing);
    type = jvm::new_global(env, local.get());
  }

  jclass type;
  jmethodID identity_hash_code;
};

}  // namespace

void* _monodroid_get_identity_hash_code(JNIEnv* env, void* object) {
  std::intptr_t hash = 0;
  if (env == nullptr) return nullptr;
  (void)catch_errors([&] {
    const jvm::PendingExceptionScope pending(env);
    static const SystemClass system(env);
    const jint result = env->CallStaticIntMethod(system.type, system.identity_hash_code, object);
    jvm::check(env, "System.identityHashCode");
    hash = result;
  });
  return reinterpret_cast<void*>(hash);
}
